-- Deleting an account, by `./x admin erase` or in Supabase's dashboard, takes its names and lines out of every table.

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
  delete from madang.reply_base where player_id = p_player;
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
    union select name from madang.rating where player_id = old.id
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

create trigger madang_erase before delete on auth.users
for each row execute function madang.on_account_delete();
