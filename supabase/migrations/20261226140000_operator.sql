-- Maintenance, announcements, erasure, the record of activity, and pruning in batches.

-- For the Data API: the error's `details` is the code that a function would give.
create or replace function madang.enforce(p_denial json) returns void
language plpgsql set search_path = '' as $$
declare
  v_code text := p_denial->>'code';
  v_message text := p_denial->>'message';
begin
  if v_code in ('invalid_message', 'invalid_name', 'name_reserved') then
    raise sqlstate 'PT400' using message = v_message, detail = v_code;
  elsif v_code = 'name_taken' then
    raise sqlstate 'PT409' using message = v_message, detail = v_code;
  elsif v_code in ('too_fast', 'over_budget') then
    raise sqlstate 'PT429' using message = v_message, detail = v_code;
  elsif v_code = 'maintenance' then
    raise sqlstate 'PT503' using message = v_message, detail = v_code;
  elsif v_code is not null then
    raise sqlstate 'PT403' using message = v_message, detail = v_code;
  end if;
end $$;

create or replace function madang.on_name_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  delete from madang.taken_name where player_id = new.id;
  insert into madang.taken_name select key, new.id from madang.keys_held_by(new) key on conflict do nothing;
  return null;
end $$;

-- Has a row while the keys of the players after this one are still to be worked out.
create table madang.name_backlog (
  only_row boolean primary key default true check (only_row),
  after uuid not null
);

-- One batch of the backlog. Returns whether more is left.
create function madang.index_names() returns boolean
language plpgsql set search_path = '' as $$
declare
  c_batch constant integer := 2000;
  v_after uuid := (select after from madang.name_backlog for update);
  v_ids uuid[] := array(select id from public.profiles where id > v_after order by id limit c_batch for key share);
begin
  delete from madang.taken_name where player_id = any (v_ids);
  insert into madang.taken_name
  select key, p.id from public.profiles p, madang.keys_held_by(p) key where p.id = any (v_ids) on conflict do nothing;
  if cardinality(v_ids) < c_batch then
    delete from madang.name_backlog where only_row;
    return false;
  end if;
  update madang.name_backlog set after = v_ids[c_batch] where only_row;
  return true;
end $$;

-- `p_letters` maps each letter to its two looks. If any has changed, so may every key.
create or replace function madang.publish_letters(p_letters jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  if p_letters = (select jsonb_object_agg(letter, array[looks_like, lower_looks_like]) from madang.letter) then
    return;
  end if;
  delete from madang.letter where true;
  insert into madang.letter select key, value->>0, value->>1 from jsonb_each(p_letters);
  analyze madang.letter;
  insert into madang.name_backlog (after) values ('00000000-0000-0000-0000-000000000000')
  on conflict (only_row) do update set after = excluded.after;
  -- The deploy does the other batches, and so does `madang.prune()`.
  perform madang.index_names();
end $$;

-- What was done to a match from outside its rules. No foreign key: a word game's steps come before its row.
create table madang.match_mark (
  match_id uuid,
  mark text check (mark in ('cancelled', 'erased')),
  primary key (match_id, mark)
);

-- The id that a match's steps are under. A room's are those of the game that it is playing, if any.
create function madang.record_id(p_match madang.match) returns uuid
language plpgsql immutable set search_path = '' as $$
begin
  return case p_match.kind when 'room' then (p_match.document#>>'{state,game,id}')::uuid else p_match.id end;
exception when data_exception then
  return null;
end $$;

create function madang.on_matches_delete() returns trigger
language plpgsql set search_path = '' as $$
declare
  v_ids uuid[] := array(select id from deleted union select madang.record_id(d) from deleted d where kind = 'room');
begin
  delete from madang.step where match_id = any (v_ids);
  delete from madang.match_mark where match_id = any (v_ids);
  delete from madang.stream where topic = any (array(select 'room:' || id from deleted));
  return null;
end $$;

-- The core crate's `MatchRow`, or null.
create or replace function madang.match_json(p_match madang.match) returns json
language plpgsql stable set search_path = '' as $$
begin
  return case when p_match.id is not null then json_build_object(
    'id', p_match.id, 'version', p_match.version, 'is_running', p_match.ended_at is null,
    'is_set_aside', madang.is_set_aside(p_match.id, p_match.version), 'document', p_match.document,
    'pauses', madang.pauses_before(p_match.due_at)) end;
end $$;

-- A match goes with its only player if it is a fight. Any other falls due at once, and the rules find them gone.
create or replace function madang.on_profile_delete() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_lone_fight uuid := (
    select m.id from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = old.id and s.slot = 'fight' and m.ended_at is null
      and not exists (select from madang.seat where match_id = m.id and player_id <> old.id));
begin
  delete from madang.match where id = v_lone_fight;
  update madang.match set version = version + 1, due_at = least(due_at, madang.clock())
  where id in (select match_id from madang.seat where player_id = old.id) and ended_at is null;
  return old;
end $$;

-- A fight's events go to each player's own stream. Any other match has one for all who are seated in it.
create or replace function madang.may_follow(p_player uuid, p_topic text) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return coalesce(p_topic in ('player:' || p_player, 'player:all'), false) or exists (
    select from madang.seat where player_id = p_player and slot <> 'fight' and p_topic = 'room:' || match_id);
end $$;

create table madang.maintenance (
  started_at timestamptz primary key,
  -- Null while it lasts.
  ended_at timestamptz,
  message text not null
);

-- Clocks stand still for this much longer, so that a player whose turn was nearly over has time to come back.
create function madang.grace() returns interval
language sql immutable set search_path = '' as $$
  select interval '10 s'
$$;

-- The core crate's `Pause`s that may have come since the last commit of a match with this deadline. Null if it has ended.
create function madang.pauses_before(p_due_at timestamptz) returns json
language plpgsql stable set search_path = '' as $$
begin
  return (
    select json_agg(json_build_object(
      'from', floor(extract(epoch from started_at) * 1000), 'to', floor(extract(epoch from ended_at + madang.grace()) * 1000)))
    from madang.maintenance where coalesce(ended_at, 'infinity') > p_due_at - interval '1 day');
end $$;

create function madang.maintenance_denial() returns json
language plpgsql stable set search_path = '' as $$
begin
  return (select json_build_object('code', 'maintenance', 'message', message) from madang.maintenance where ended_at is null);
end $$;

-- The rules crate's `Maintenance`, or null.
create function madang.maintenance_json() returns json
language sql stable set search_path = '' as $$
  select json_build_object('message', message, 'since', floor(extract(epoch from started_at) * 1000))
  from madang.maintenance where ended_at is null
$$;

-- A message turns it on, and null turns it off. Returns whether that changed anything.
create function madang.set_maintenance(p_message text) returns boolean
language plpgsql set search_path = '' as $$
begin
  perform pg_advisory_xact_lock(hashtextextended('madang.maintenance', 0));
  if p_message is not distinct from madang.maintenance_json()->>'message' then
    return false;
  elsif p_message is null then
    update madang.maintenance set ended_at = madang.clock() where ended_at is null;
  else
    -- Two pauses that overlapped would be counted twice.
    update madang.maintenance set ended_at = null, message = p_message
    where ended_at is null or ended_at + madang.grace() >= madang.clock();
    if not found then
      insert into madang.maintenance values (madang.clock(), null, p_message);
    end if;
  end if;
  perform madang.tell_everyone('maintenance', madang.maintenance_json());
  return true;
end $$;

create table madang.announcement (
  id bigint generated always as identity primary key,
  text text not null,
  until timestamptz not null
);

-- The rules crate's `Announcement`s: the latest few that are still showing.
create function madang.announcements_json() returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(json_build_object('id', id, 'text', text, 'until', floor(extract(epoch from until) * 1000)) order by id), '[]')
  from (select * from madang.announcement where until > (select madang.clock()) order by id desc limit 5) latest
$$;

-- Sends the rules crate's `EveryoneEvent`. The policies of `player:` topics let no player write to this one.
create function madang.tell_everyone(p_type text, p_value json) returns void
language sql set search_path = '' as $$
  select realtime.send(jsonb_build_object('type', p_type, p_type, p_value), p_type, 'player:all', true)
$$;

-- It is also a line in every map's chat, which is all that the existing client can show. Returns when it stops showing.
create function madang.add_announcement(p_text text, p_length interval) returns timestamptz
language plpgsql set search_path = '' as $$
declare
  v_line public.chat_messages;
begin
  v_line.sender_id := '00000000-0000-0000-0000-000000000000';
  v_line.sender_name := '공지';
  v_line.message_type := 'system';
  v_line.content := p_text;
  v_line.created_at := madang.clock();
  insert into madang.announcement (text, until) values (p_text, v_line.created_at + p_length);
  perform madang.tell_everyone('announcements', madang.announcements_json());
  for v_line.map_id in select id from public.maps order by id loop
    v_line.message_id := gen_random_uuid();
    perform madang.tell_map(v_line.map_id, madang.chat_message_json(v_line)::jsonb || '{"type": "chat_message"}');
  end loop;
  return v_line.created_at + p_length;
end $$;

-- Returns whether any was showing.
create function madang.withdraw_announcements() returns boolean
language plpgsql set search_path = '' as $$
begin
  delete from madang.announcement where until > madang.clock();
  if not found then
    return false;
  end if;
  perform madang.tell_everyone('announcements', '[]');
  return true;
end $$;

create table madang.player_day (
  player_id uuid,
  day date,
  experience numeric not null default 0,
  -- The part of it that came through a legacy switch.
  legacy_experience numeric not null default 0,
  primary key (player_id, day)
) with (fillfactor = 85);

create function madang.korean_day(p_time timestamptz) returns date
language sql immutable set search_path = '' as $$
  select (p_time at time zone 'Asia/Seoul')::date
$$;

create function madang.on_hour_of_play() returns trigger
language plpgsql set search_path = '' as $$
begin
  insert into madang.player_day (player_id, day) values (new.player_id, madang.korean_day(madang.clock())) on conflict do nothing;
  return null;
end $$;

-- With what the levels cost, by the mud crate's `experience_to_advance`.
create function madang.total_experience(p_level numeric, p_experience numeric) returns numeric
language sql immutable set search_path = '' as $$
  select 50 * greatest(p_level, 1) * (greatest(p_level, 1) - 1) + p_experience
$$;

create function madang.on_experience_change() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_gain numeric := madang.total_experience(new.level, new.experience) - madang.total_experience(old.level, old.experience);
begin
  insert into madang.player_day as d values (
    new.id, madang.korean_day(madang.clock()), v_gain,
    case when current_setting('madang.reason', true) like 'legacy: %' then v_gain else 0 end)
  on conflict (player_id, day) do update
  set experience = d.experience + excluded.experience, legacy_experience = d.legacy_experience + excluded.legacy_experience;
  return null;
end $$;

-- `p_json` with those names replaced wherever a name can stand. A player may be called "active" or "7", so the same
-- text anywhere else stays.
create function madang.without_names(p_json text, p_names text[]) returns text
language plpgsql immutable set search_path = '' as $$
declare
  c_nobody constant text := '(탈퇴한 사용자)';
  v_text text := p_json;
  v_name text;
  v_place record;
begin
  foreach v_name in array p_names loop
    v_name := left(substr(to_json(v_name)::text, 2), -1);
    continue when strpos(v_text, v_name) = 0;
    -- A field, and the sentences of the games' `wording` modules. Anything looser would also match inside a longer name.
    for v_place in
      select before, '"' as after from unnest(array['name":"', 'name": "', 'Name":"', 'Name": "']) before
      union all
      select * from unnest(array['"', '! ', '플레이어 ', '님이 ']) before, unnest(array['님이 ', '님의 ', '님을 ']) after
    loop
      v_text := replace(v_text, v_place.before || v_name || v_place.after, v_place.before || c_nobody || v_place.after);
    end loop;
    -- The word chain's list of winners, where no name is long.
    if length(v_name) <= 200 and strpos(v_text, '승자: ') > 0 then
      v_text := regexp_replace(v_text,
        '(승자: (?:(?:[^"\\]|\\.)*, )?)' || regexp_replace(v_name, '[$()*+.?[\\\]^{|}]', '\\\&', 'g') || '(?=[,"])', '\1' || c_nobody, 'g');
    end if;
  end loop;
  return v_text;
end $$;

-- The records keep their shape, so a running match goes on. The hashes of one that changed no longer hold, so it is marked for the replay.
create function madang.erase_from_matches(p_player uuid, p_names text[], p_since timestamptz) returns void
language sql set search_path = '' as $$
  with involved as materialized (
    select id, madang.record_id(m) as record_id from madang.match m
    where (ended_at is null or ended_at >= p_since) and (
      strpos(document::text, p_player::text) > 0
      -- A first step also holds the room as it was before the game, or the other open challenges.
      or strpos((select record from madang.step where match_id = madang.record_id(m) and no = 1), p_player::text) > 0)
  ), documents as (
    update madang.match m set version = version + 1,
      document = madang.without_names(document::text, p_names)::json, listing = madang.without_names(listing::text, p_names)::jsonb
    from involved where involved.id = m.id
      and concat(document, listing) <> madang.without_names(concat(document, listing), p_names)
    returning record_id
  ), steps as (
    update madang.step set record = madang.without_names(record, p_names)
    where match_id = any (array(select record_id from involved)) and strpos(record, p_player::text) > 0
      and record <> madang.without_names(record, p_names)
    returning match_id
  )
  insert into madang.match_mark
  select record_id, 'erased' from (table documents union table steps) changed where record_id is not null on conflict do nothing;
$$;

-- Every name in these stands in a row with its player's id. An event is never deleted from another's stream, which has no gaps.
create function madang.erase_from_messages(p_player uuid, p_names text[], p_since timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  v_id text := p_player::text;
begin
  delete from madang.event where topic = 'player:' || v_id;
  delete from madang.stream where topic = 'player:' || v_id;
  update madang.event set payload = madang.without_names(payload::text, p_names)::jsonb
    || case when payload->>'senderId' = v_id then '{"content": "(삭제된 메시지)"}'::jsonb else '{}'::jsonb end
  where created_at >= p_since and payload->>'type' !~ '^(battle|skirmish)_' and strpos(payload::text, v_id) > 0;

  delete from madang.receipt where player_id = p_player;
  update madang.receipt set reply = madang.without_names(reply, p_names) where strpos(reply, v_id) > 0;
  update madang.word_result set result = madang.without_names(result::text, p_names)::jsonb
  where ended_at >= p_since and result->'final_scores' ? v_id;
  update madang.player_report
  set lines = madang.without_names(lines::text, p_names)::json, note = case when reporter_id <> p_player then note end
  where reporter_id = p_player or strpos(lines::text, v_id) > 0;

  -- The existing client once stored a whisper with the name alone.
  update public.chat_messages set recipient_name = '(탈퇴한 사용자)'
  where recipient_id = p_player or (recipient_id is null and lower(recipient_name) = any (select lower(unnest(p_names))));

  begin
    delete from realtime.messages where inserted_at >= p_since at time zone 'UTC' and event !~ '^(battle|skirmish)_'
      and (strpos(payload::text, v_id) > 0 or payload::text <> madang.without_names(payload::text, p_names));
    delete from realtime.messages where inserted_at >= p_since at time zone 'UTC' and topic = 'player:' || v_id;
  exception when insufficient_privilege then
    raise warning 'Realtime keeps its own copies of the messages of % for three days', v_id;
  end;
end $$;

create function madang.on_account_delete() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  -- Nothing older can name them, which makes the removal of a new account quick.
  v_since timestamptz := coalesce(old.created_at - interval '1 hour', '-infinity');
  v_names text[];
begin
  perform madang.lock_writer(old.id);
  -- The word chain shortens a long name.
  select array_agg(distinct spelling) into v_names
  from (
    select unnest(array["character"->>'name', nickname]) from public.profiles where id = old.id
    union select name from madang.word_standing where player_id = old.id
    union select sender_name from public.chat_messages where sender_id = old.id
  ) known (name), unnest(array[name, left(name, 24)]) spelling
  where spelling <> '';

  if v_names is not null or exists (select from madang.usage where player_id = old.id) then
    -- The others in a running match wait from the moment that it is changed, so the long search comes first.
    perform madang.erase_from_messages(old.id, coalesce(v_names, '{}'), v_since);
    perform madang.erase_from_matches(old.id, coalesce(v_names, '{}'), v_since);
    -- What their play stored meanwhile.
    perform madang.erase_from_messages(old.id, coalesce(v_names, '{}'), now() - interval '1 minute');
  end if;
  -- An operator's command and its reason may hold the name, in any spelling.
  update madang.audit
  set command = coalesce(substring(command from '^admin (?:--env[ =]\S+ )?(?:grant [a-z]+|[a-z]+)') || ' ', '') || '(erased)'
  where player_id = old.id;
  update madang.ledger set reason = 'admin: (erased)' where player_id = old.id and reason like 'admin: %';

  -- An adopted table's foreign key may not cascade.
  perform set_config('madang.reason', 'account deleted', true);
  delete from public.chat_messages where sender_id = old.id;
  delete from public.user_locations where user_id = old.id;
  delete from public.inventory where user_id = old.id;
  delete from public.proficiencies where user_id = old.id;
  delete from public.spell_proficiency where user_id = old.id;
  delete from public.profiles where id = old.id;
  return old;
end $$;

-- What few requests ask for. A lookup that was not asked for, or found nothing, is left out.
create or replace function madang.load_lookups(p_request jsonb, p_caller uuid, p_fight uuid, p_now timestamptz) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_topic text := coalesce(p_request#>>'{page,stream}', 'player:' || p_caller);
begin
  return (
    select json_object_agg(name, value) from unnest(
      array[
        'page', 'outcome', 'blocked', 'announcements', 'maintenance', 'opponent_is_fighting', 'unaccepted', 'people', 'fight_log',
        'chat_history', 'display_name'],
      array[
        case when p_request ? 'page' and madang.may_follow(p_caller, v_topic) then
          madang.page_of_events(v_topic, (p_request#>>'{page,after}')::bigint) end,
        case when p_request ? 'outcome_of' then (
          select reply::json from madang.receipt
          where player_id = p_caller and key = p_request->>'outcome_of' and expires_at > p_now) end,
        case when p_request ? 'page' then to_json(madang.blocked_by(p_caller)) end,
        case when p_request ? 'page' then madang.announcements_json() end,
        case when p_request ? 'page' then madang.maintenance_json() end,
        case when p_request ? 'opponent' then to_json(madang.is_fighting((p_request->>'opponent')::uuid)) end,
        case when p_request ? 'opponent' then madang.unaccepted_json(p_caller, (p_request->>'opponent')::uuid) end,
        case when p_request ? 'person' then madang.find_people(p_caller, p_request->'person') end,
        case when p_request ? 'fight_log' and p_fight is not null then madang.fight_log(p_caller, p_fight) end,
        case when p_request ? 'chat_history' then madang.chat_history(p_caller, p_request->'chat_history') end,
        case when not p_request ? 'own_names' and p_request ? 'room' then madang.first_release_display_name(p_caller) end
      ]) lookups (name, value)
    where value is not null);
end $$;

-- `p_request` is a game's `LoadPlan`, with the `caller` and their idempotency `key`.
create or replace function public.madang_load(p_request jsonb) returns json
language plpgsql stable security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_caller uuid := (p_request->>'caller')::uuid;
  v_receipt json;
  v_denial json;
  v_mud record;
  v_word_chain json;
  v_lookups json;
begin
  if p_request ? 'key' then
    select json_build_object('receipt', json_build_object('fingerprint', fingerprint, 'reply', reply)) into v_receipt
    from madang.receipt where player_id = v_caller and key = p_request->>'key' and expires_at > v_now;
    if found then
      return v_receipt;
    end if;
  end if;

  if v_caller is not null then
    -- Only `sync` asks for a page.
    v_denial := coalesce(madang.entry_denial(v_caller), case when not p_request ? 'page' then madang.maintenance_denial() end);
    if v_denial is not null then
      return json_build_object('denied', v_denial);
    end if;
  end if;

  v_mud := madang.load_mud(p_request, v_caller, v_now);
  if p_request ?| array['room', 'report', 'overdue'] then
    v_word_chain := madang.load_word_chain(p_request, v_caller);
  end if;
  if p_request ?| array['page', 'outcome_of', 'opponent', 'person', 'fight_log', 'chat_history']
    or (p_request ? 'room' and not p_request ? 'own_names')
  then
    v_lookups := madang.load_lookups(p_request, v_caller, v_mud.fight_id, v_now);
  end if;

  return json_build_object('snapshot', json_build_object(
    'now', floor(extract(epoch from v_now) * 1000),
    'players', v_mud.players,
    'fight', v_mud.fight,
    'expelled', v_mud.expelled,
    'challenges', v_mud.challenges,
    'world', v_mud.world,
    'word_chain', v_word_chain,
    'social', case when p_request ? 'social' then madang.load_social(v_caller, p_request->'social') end,
    'readings', v_lookups));
end $$;

-- The first step of every direct write: profiles are locked before their child rows.
create or replace function madang.lock_own_profile(p_user_id uuid) returns public.profiles
language plpgsql set search_path = '' as $$
declare
  v_profile public.profiles;
begin
  perform madang.lock_writer(auth.uid());
  select * into v_profile from public.profiles where id = p_user_id and id = auth.uid() for no key update;
  if not found then
    raise sqlstate 'PT403' using message = '본인의 정보만 바꿀 수 있습니다';
  end if;
  perform madang.enforce(coalesce(madang.entry_denial(p_user_id), madang.maintenance_denial(), madang.budget_denial(p_user_id)));
  -- For the triggers that count and bound what this write stores.
  perform set_config('madang.direct_writer', p_user_id::text, true);
  return v_profile;
end $$;

-- Deletes the rows that meet `p_condition` until `p_time` is up. The next run takes the rest.
-- One cursor finds them all: a new search for each batch would step over every row deleted so far.
create function madang.delete_in_batches(p_table regclass, p_condition text, p_batch integer, p_time interval) returns void
language plpgsql set search_path = '' as $$
declare
  v_stop_at timestamptz := clock_timestamp() + p_time;
  -- The condition is checked again, since a receipt's key may have been used anew meanwhile.
  v_delete text := format('delete from %s where ctid = any ($1) and (%s) is true', p_table, p_condition);
  v_rows tid[] := '{}'::tid[];
  v_row tid;
begin
  for v_row in execute format('select ctid from %s where %s', p_table, p_condition) loop
    v_rows := v_rows || v_row;
    continue when cardinality(v_rows) < p_batch;
    execute v_delete using v_rows;
    v_rows := '{}';
    exit when clock_timestamp() >= v_stop_at;
  end loop;
  execute v_delete using v_rows;
end $$;

-- Supabase ends a cron job's statement after two minutes, and would undo all of it. These times add up to 80 s.
-- The ledger and the audit log are kept for good.
create or replace function madang.prune() returns void
language plpgsql set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_settings madang.settings := (select s from madang.settings s);
  v_stop_at timestamptz := clock_timestamp() + interval '5 s';
begin
  while madang.index_names() loop
    exit when clock_timestamp() >= v_stop_at;
  end loop;
  perform madang.prune_histories(v_settings, v_now);
  perform madang.delete_in_batches('madang.event', format('created_at <= %L', v_now - v_settings.keep_events), 5000, '20 s');
  perform madang.delete_in_batches('madang.match', format(
    'ended_at <= %L and id not in (select unnest(match_ids) from madang.player_report where closed_at is null)',
    v_now - v_settings.keep_matches), 200, '25 s');
  perform madang.delete_in_batches('madang.player_day', format('day < %L', madang.korean_day(v_now) - 90), 5000, '5 s');
  perform madang.delete_in_batches('cron.job_run_details', format(
    $condition$start_time <= %L and jobid in (select jobid from cron.job where jobname like 'madang-%%')$condition$,
    v_now - v_settings.keep_cron_history), 5000, '5 s');
  -- A player's write may wait for one of these rows until this commits, so they come last.
  perform madang.delete_in_batches('madang.receipt', format('expires_at <= %L', v_now), 5000, '20 s');
  delete from madang.challenge where expires_at <= v_now - interval '1 hour';
  delete from madang.unaccepted_challenge where ends_at <= v_now - interval '24 hours';
  delete from madang.player_report where closed_at <= v_now - interval '90 days';
  delete from madang.announcement where until <= v_now;
  delete from madang.maintenance where ended_at <= v_now - interval '90 days';
end $$;

-- The matches that `sweep` should settle, the longest overdue first.
-- Those that it has failed to settle come after all others, and take turns. They come in a random order, so that
-- one which ends the Worker's run is not always ahead of the same others.
create or replace function public.madang_overdue(p_limit integer) returns json
language sql security definer set search_path = '' as $$
  select madang.note_delivery('sweep');
  with taken as (
    select m.id, m.due_at, failed.swept_at from madang.match m
    left join madang.swept_match failed on failed.match_id = m.id and failed.swept_at >= m.due_at
    where m.due_minute <= (select madang.clock()) and m.due_at <= (select madang.clock())
      and (select madang.maintenance_json() is null)
    order by failed.swept_at nulls first, m.due_at limit p_limit
    for no key update of m skip locked
  ), noted as (
    insert into madang.swept_match select id, (select madang.clock()) from taken
    on conflict (match_id) do update set swept_at = excluded.swept_at
  )
  select json_build_object('matches', array(select id from taken order by swept_at nulls first, case when swept_at is not null then random() end, due_at));
$$;

-- The grants that were made with a key, so that a repeat pays nothing.
create table madang.keyed_grant (
  player_id uuid,
  key text,
  -- Such as `500 gold`.
  gift text not null,
  created_at timestamptz not null default now(),
  primary key (player_id, key)
);

-- Ends a running match with no result, and without asking its rules, so that it works on one that they cannot read.
-- Its document and its steps stay as they are. Returns its players, or null if it was not running.
create function madang.cancel_match(p_match uuid) returns uuid[]
language plpgsql set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_players uuid[];
  v_player uuid;
begin
  update madang.match set version = version + 1, due_at = null, ended_at = v_now, listing = null
  where id = p_match and ended_at is null;
  if not found then
    return null;
  end if;
  insert into madang.match_mark values (p_match, 'cancelled');
  v_players := array(select player_id from madang.seat where match_id = p_match order by player_id);
  delete from madang.seat where match_id = p_match;
  foreach v_player in array v_players loop
    perform madang.announce('player:' || v_player, jsonb_build_object(
      'type', 'match_cancelled', 'matchId', p_match, 'message', '운영자가 승패 없이 게임을 끝냈습니다'), v_now);
  end loop;
  return v_players;
end $$;

create or replace function madang.restore_access() returns void
language plpgsql set search_path = '' as $$
declare
  v_statement text;
begin
  revoke all on schema madang from public, anon, authenticated, service_role;
  revoke all on all tables in schema madang from public, anon, authenticated, service_role;
  revoke all on all sequences in schema madang from public, anon, authenticated, service_role;
  revoke all on all functions in schema madang from public, anon, authenticated, service_role;
  -- Policies call these. Without USAGE on the schema, nobody can call them by name.
  grant execute on function madang.caller_may_follow, madang.caller_may_enter to anon, authenticated;
  grant execute on function madang.blocked_by_caller to authenticated;

  revoke all on
    public.profiles, public.inventory, public.proficiencies, public.spell_proficiency,
    public.maps, public.game_settings, public.chat_messages, public.user_locations
  from public, anon, authenticated, service_role;
  grant select, insert, update, delete on
    public.profiles, public.inventory, public.proficiencies, public.spell_proficiency,
    public.maps, public.game_settings, public.chat_messages, public.user_locations
  to service_role;
  grant select on public.maps, public.game_settings to anon, authenticated;
  grant select on
    public.profiles, public.inventory, public.proficiencies, public.spell_proficiency,
    public.chat_messages, public.user_locations
  to authenticated;

  -- Every one of these is behind a guard in the triggers.
  grant update (current_map_id, level, experience, gold, current_hp, current_mp, stamina, stamina_updated_at, injuries, traits)
    on public.profiles to authenticated;
  grant insert (user_id, item_id, item_type, quantity, acquired_at), update (quantity, slot_index), delete
    on public.inventory to authenticated;
  grant insert (user_id, weapon, magic, crafting, medical, knowledge),
    update (weapon, magic, crafting, medical, knowledge, updated_at)
    on public.proficiencies to authenticated;
  grant insert (map_id, sender_id, sender_name, message_type, recipient_name, content)
    on public.chat_messages to authenticated;

  for v_statement in
    select format('revoke all on function public.%1$I from public, anon, authenticated, service_role; '
                  'grant execute on function public.%1$I to %2$s', name, roles)
    from (values
      ('service_role', array[
        'madang_load', 'madang_commit', 'madang_recover_stamina', 'madang_overdue', 'madang_status', 'batch_recover_stamina']),
      ('authenticated, service_role', array[
        'calculate_max_stamina_from_con', 'get_main_character_con', 'get_user_max_stamina', 'get_recent_messages',
        'get_spell_proficiencies']),
      ('authenticated', array[
        'save_character', 'consume_stamina', 'upsert_user_location', 'consume_whisper_charge', 'heal_injury_with_gold',
        'increase_proficiency', 'update_karma', 'add_injury', 'restore_stamina', 'use_crystal', 'increase_spell_proficiency'])
    ) as rights (roles, names), unnest(names) name
    union all
    -- This shuts every player out of the table until the commit, even if it changes nothing. A grant does not.
    select format('alter table public.%I enable row level security', relname) from pg_class
    where relnamespace = 'public'::regnamespace and not relrowsecurity and relname in (
      'profiles', 'inventory', 'proficiencies', 'spell_proficiency', 'maps', 'game_settings', 'chat_messages', 'user_locations')
  loop
    execute v_statement;
  end loop;
end $$;

select madang.restore_access();

-- These lock tables that players write. So they come last, and in the order in which sign-ups and commits take them.
create trigger madang_erase before delete on auth.users
for each row execute function madang.on_account_delete();

create trigger madang_delete_records after delete on madang.match referencing old table as deleted
execute function madang.on_matches_delete();

alter table madang.player_day add foreign key (player_id) references public.profiles on delete cascade;
alter table madang.keyed_grant add foreign key (player_id) references public.profiles on delete cascade;

-- Once an hour, so that an action pays nothing for it.
create trigger madang_first_hour after insert on madang.usage
for each row execute function madang.on_hour_of_play();

create trigger madang_next_hour after update on madang.usage
for each row when (old.hour_ends_at <> new.hour_ends_at) execute function madang.on_hour_of_play();

create trigger madang_experience after update of level, experience on public.profiles
for each row when ((old.level, old.experience) <> (new.level, new.experience)) execute function madang.on_experience_change();
