-- Chat history with one id for each line, a fight's whole log, the outcome of a request, and the
-- rest of the profile. Workers of the previous release keep working on this schema.

alter table public.chat_messages add column message_id uuid;
create index chat_whispers_sent on public.chat_messages (sender_id, id) where message_type = 'whisper';

create or replace function madang.write_chat(p_message jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.chat_messages (
    message_id, map_id, sender_id, sender_name, message_type, recipient_id, recipient_name, content, created_at)
  select message_id, map_id, sender_id, sender_name, message_type, recipient_id, recipient_name, content, created_at
  from jsonb_populate_record(null::public.chat_messages, p_message);
end $$;

create function madang.chat_message_json(p_line public.chat_messages) returns json
language sql stable set search_path = '' as $$
  select json_strip_nulls(json_build_object(
    'id', coalesce(p_line.message_id::text, p_line.id::text),
    'mapId', p_line.map_id,
    'senderId', p_line.sender_id,
    'senderName', p_line.sender_name,
    'messageType', p_line.message_type,
    'recipientId', p_line.recipient_id,
    'recipientName', p_line.recipient_name,
    'content', p_line.content,
    'createdAt', coalesce(
      to_char(p_line.created_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), '1970-01-01T00:00:00.000Z')))
$$;

create function madang.chat_history(p_caller uuid, p_query jsonb) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_limit integer := (p_query->>'limit')::integer;
  v_before bigint := coalesce((p_query->>'before')::bigint, 9223372036854775807);
  v_map text := coalesce(p_query->>'map_id', (select current_map_id from public.profiles where id = p_caller));
  v_wants_map boolean := p_query->>'only' is distinct from 'whispers';
  v_wants_whispers boolean := p_query->>'only' is distinct from 'map';
  -- Newest first, and one more than the page, to tell whether another follows.
  v_ids bigint[] := array(
    (select id from public.chat_messages
     where v_wants_map and message_type = 'normal' and map_id = v_map and id < v_before
     order by id desc limit v_limit + 1)
    union
    (select id from public.chat_messages
     where v_wants_whispers and message_type = 'whisper' and sender_id = p_caller and id < v_before
     order by id desc limit v_limit + 1)
    union
    (select id from public.chat_messages
     where v_wants_whispers and message_type = 'whisper' and recipient_id = p_caller and id < v_before
     order by id desc limit v_limit + 1)
    order by id desc limit v_limit + 1);
begin
  return json_build_object(
    'messages', (
      select coalesce(json_agg(madang.chat_message_json(line) order by id), '[]')
      from public.chat_messages line where id = any (v_ids[:v_limit])),
    'nextBefore', case when cardinality(v_ids) > v_limit then v_ids[v_limit] end);
end $$;

create or replace function madang.player_json(p_id uuid) returns json
language plpgsql stable set search_path = '' as $$
begin
  return (
    select json_build_object('version', p.version, 'player', json_build_object(
      'id', p.id,
      'profile', (
        select row_to_json(profile) from (
          select
            case when jsonb_typeof(p."character") <> 'null'
              then json_build_object('name', p."character"->>'name', 'stats', p."character"->'stats')
            end as "character",
            p.level, p.experience, p.gold, p.stamina, p.stamina_updated_at, p.current_hp, p.current_mp,
            p.current_map_id, p.injuries || p.cured_injuries as injuries, p.religion, p.karma, p.whisper_charges, p.crystal_tier,
            p.rest_since, p.rest_minutes, p.daily_casts
        ) profile),
      'inventory', (
        select coalesce(json_agg(stack), '[]') from (
          select id, item_id, coalesce(item_type, 'misc') as item_type, quantity, acquired_at, slot_index, equipped_slot
          from public.inventory where user_id = p.id and quantity > 0
        ) stack),
      'proficiencies', coalesce((
        select row_to_json(categories) from (
          select weapon, magic, crafting, medical, knowledge from public.proficiencies where user_id = p.id limit 1
        ) categories), '{}'),
      'spells', (
        select coalesce(json_object_agg(spell_id, json_build_object(
          'experience', experience, 'cast_count', coalesce(cast_count, 0), 'last_cast_at', last_cast_at)), '{}')
        from public.spell_proficiency where user_id = p.id),
      'account', json_build_object(
        'character', p."character", 'gems', p.gems, 'traits', p.traits,
        'isPremium', p.is_premium, 'premiumUntil', p.premium_until)))
    from public.profiles p where p.id = p_id);
end $$;

create function madang.fight_log(p_caller uuid, p_fight uuid) returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(entry order by seq, place), '[]')
  from (select seq, payload from madang.event where topic = 'player:' || p_caller order by seq desc limit 2000) latest,
    jsonb_array_elements(coalesce(
      payload->'entries', payload#>'{duelState,battleLog}', jsonb_build_array((payload->'action') || (payload->'heading'))
    )) with ordinality as entries (entry, place)
  where coalesce(payload->>'battleId', payload#>>'{action,duelId}', payload#>>'{duelState,duelId}') = p_fight::text
$$;

create or replace function public.madang_load(p_request jsonb) returns json
language plpgsql stable security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_caller uuid := (p_request->>'caller')::uuid;
  v_opponent uuid := (p_request->>'opponent')::uuid;
  v_receipt json;
  v_fight madang.match;
  v_room madang.match;
  v_room_id uuid;
  v_fighters uuid[];
  v_players json[] := array[]::json[];
  v_id uuid;
  v_topic text;
  v_world json;
  v_challenges json;
  v_revision bigint;
  v_edits json;
  v_word_chain json;
  -- The rarer readings, as names and values.
  v_names text[] := array[]::text[];
  v_values json[] := array[]::json[];
begin
  if p_request ? 'key' then
    select json_build_object('receipt', json_build_object('fingerprint', fingerprint, 'reply', reply)) into v_receipt
    from madang.receipt where player_id = v_caller and key = p_request->>'key' and expires_at > v_now;
    if found then
      return v_receipt;
    end if;
  end if;

  if p_request ? 'overdue' then
    v_room_id := (p_request->>'overdue')::uuid;
    select * into v_fight from madang.match where id = v_room_id and kind in ('battle', 'duel', 'skirmish');
  elsif (p_request->'mud')::boolean then
    select m.* into v_fight from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = v_caller and s.slot = 'fight';
    v_fighters := array[v_caller];
  end if;
  if v_fight.due_at is not null and (v_fight.kind = 'duel' or v_caller is null) then
    v_fighters := array(select player_id from madang.seat where match_id = v_fight.id);
  end if;
  if v_opponent <> all (v_fighters) then
    v_fighters := v_fighters || v_opponent;
    v_names := v_names || 'opponent_is_fighting'::text;
    v_values := v_values || to_json(madang.is_fighting(v_opponent));
  end if;

  if v_fighters is not null then
    foreach v_id in array v_fighters loop
      v_players := v_players || madang.player_json(v_id);
    end loop;
    select json_build_object(
      'skirmish_rewards', s.skirmish_rewards,
      'calendar', json_build_object(
        'day', json_build_object(
          'epoch', coalesce(floor(extract(epoch from g.game_epoch) * 1000), 0),
          'length_ms', (coalesce(g.day_cycle_hours, 2)::float8 * 3600000)::bigint),
        'weather', json_build_object(
          'epoch', coalesce(floor(extract(epoch from g.weather_epoch) * 1000), 0),
          'length_ms', (coalesce(g.weather_cycle_hours, 1)::float8 * 3600000)::bigint)))
    into v_world
    from madang.settings s left join public.game_settings g on g.id = 'global';
  end if;
  if p_request ? 'challenges' then
    select json_agg(request order by challenger_id) into v_challenges from madang.challenge
    where expires_at > v_now and (challenger_id = any (v_fighters) or target_id = any (v_fighters));
  end if;

  if p_request ? 'room' then
    v_room_id := madang.find_room(v_caller, p_request->'room');
    if p_request#>>'{room,by}' <> 'id' then
      v_names := v_names || 'display_name'::text;
      v_values := v_values || (
        select to_json(left(coalesce("character"->>'name', nickname, ''), 24)) from public.profiles where id = v_caller);
    end if;
  end if;
  if v_room_id is not null then
    select * into v_room from madang.match where id = v_room_id and kind = 'room' and ended_at is null;
    select word_edits_revision into v_revision from madang.settings;
    if v_revision is distinct from (p_request->>'edits_revision')::bigint then
      select json_build_object('revision', v_revision, 'words', coalesce(json_object_agg(word, listing), '{}'))
      into v_edits from madang.word_edit;
    end if;
    v_word_chain := json_build_object(
      'room', case when v_room.id is not null then json_build_object('version', v_room.version, 'document', v_room.document) end,
      'edits', v_edits);
  end if;

  if p_request ? 'person' then
    v_names := v_names || 'people'::text;
    v_values := v_values || madang.find_people(v_caller, p_request->'person');
  end if;
  if p_request ? 'report' then
    v_word_chain := json_build_object('report', json_build_object(p_request->>'report', madang.report(v_caller, p_request->>'report')));
  end if;
  if p_request ? 'page' then
    v_topic := coalesce(p_request#>>'{page,stream}', 'player:' || v_caller);
    if madang.may_follow(v_caller, v_topic) then
      v_names := v_names || 'page'::text;
      v_values := v_values || madang.page_of_events(v_topic, (p_request#>>'{page,after}')::bigint);
    end if;
  end if;

  if p_request ? 'fight_log' and v_fight.kind in ('battle', 'duel') then
    v_names := v_names || 'fight_log'::text;
    v_values := v_values || madang.fight_log(v_caller, v_fight.id);
  end if;
  if p_request ? 'outcome_of' then
    v_names := v_names || 'outcome'::text;
    v_values := v_values || (
      select reply::json from madang.receipt where player_id = v_caller and key = p_request->>'outcome_of' and expires_at > v_now);
  end if;
  if p_request ? 'chat_history' then
    v_names := v_names || 'chat_history'::text;
    v_values := v_values || madang.chat_history(v_caller, p_request->'chat_history');
  end if;

  return json_build_object('snapshot', json_build_object(
    'now', floor(extract(epoch from v_now) * 1000),
    'players', v_players,
    'fight', case when v_fight.id is not null then json_build_object('version', v_fight.version, 'document', v_fight.document) end,
    'challenges', v_challenges,
    'word_chain', v_word_chain,
    'world', v_world,
    'readings', case when v_names <> '{}' then (select json_object_agg(name, value) from unnest(v_names, v_values) r (name, value)) end));
end $$;

revoke all on function madang.chat_message_json, madang.chat_history, madang.fight_log from public, anon, authenticated, service_role;
