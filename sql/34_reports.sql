-- Players' reports of each other. The evidence is the server's own record, never the reporter's word.

create table madang.player_report (
  id bigint generated always as identity primary key,
  created_at timestamptz not null,
  reporter_id uuid references public.profiles on delete set null,
  accused_id uuid not null references public.profiles on delete cascade,
  reason text not null,
  note text,
  -- Copies of the accused's latest lines, oldest first.
  lines json not null,
  -- Not pruned while the report is open.
  match_ids uuid[] not null,
  closed_at timestamptz,
  resolution text
);
create index player_report_by_reporter on madang.player_report (reporter_id, created_at);
create index player_report_by_accused on madang.player_report (accused_id);

-- The named match if both played it. With none named, the fight and the room that they share or last
-- shared, unless both have moved on, and their latest word game.
create function madang.shared_matches(p_reporter uuid, p_accused uuid, p_named uuid) returns uuid[]
language sql stable set search_path = '' as $$
  with candidates (id) as (
    select p_named
    union
    select match_id from madang.seat where p_named is null and player_id in (p_reporter, p_accused)
    union
    (select game_id from madang.word_result own join madang.word_result other using (ended_at, game_id)
     where p_named is null and own.player_id = p_reporter and other.player_id = p_accused
     order by ended_at desc limit 1)
    union
    -- Only its room's document knows of a word game until it ends.
    select m.id from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = p_reporter and s.slot = 'room' and m.document#>>'{state,game,id}' = p_named::text
  )
  select array(
    select coalesce((m.document#>>'{state,game,id}')::uuid, m.id) from candidates join madang.match m using (id)
    -- Seats hold only the latest match, but every document names its players.
    where strpos(m.document::text, p_reporter::text) > 0 and strpos(m.document::text, p_accused::text) > 0
    order by 1)
$$;

-- `p_write` is the rules crate's `ReportWrite`.
create function madang.report_denial(p_caller uuid, p_write jsonb) returns json
language sql stable set search_path = '' as $$
  select case
    when p_write ? 'match' and madang.shared_matches(p_caller, accused, (p_write->>'match')::uuid) = '{}'
      then madang.denial('unknown_match')
    when exists (select from madang.player_report where reporter_id = p_caller and accused_id = accused and closed_at is null)
      then madang.denial('already_reported')
    else (
      select madang.denial('too_many_reports', created_at + interval '24 hours') from madang.player_report
      where reporter_id = p_caller and created_at > madang.clock() - interval '24 hours'
      order by created_at desc offset 9 limit 1)
  end
  from cast(p_write->>'player' as uuid) accused
$$;

-- What the accused whispered to anyone else stays private.
create function madang.write_report(p_caller uuid, p_write jsonb) returns void
language sql set search_path = '' as $$
  insert into madang.player_report (created_at, reporter_id, accused_id, reason, note, lines, match_ids)
  select madang.clock(), p_caller, accused.id, p_write->>'reason', p_write->>'note',
    (select coalesce(json_agg(madang.chat_message_json(line) order by line.id), '[]') from public.chat_messages line
     where line.id in (
       (select id from public.chat_messages where sender_id = accused.id and message_type = 'normal'
        order by created_at desc limit 30)
       union all
       (select id from public.chat_messages where sender_id = accused.id and recipient_id = p_caller
        order by id desc limit 20))),
    madang.shared_matches(p_caller, accused.id, (p_write->>'match')::uuid)
  from public.profiles accused where accused.id = (p_write->>'player')::uuid;
  select madang.charge(p_caller, madang.row_bytes() + pg_column_size(latest.*))
  from (select * from madang.player_report where reporter_id = p_caller order by id desc limit 1) latest;
$$;
