-- Chat history with one id for each line, a fight's whole log, and the rest of the profile.
-- Workers of the previous release keep working on this schema.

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

revoke all on function madang.chat_message_json, madang.chat_history, madang.fight_log from public, anon, authenticated, service_role;
