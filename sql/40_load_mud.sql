-- The MUD's part of the load. Its request and its answer are in the mud crate's `load.rs`.

-- This is the one list in SQL of the profile's columns that the rules use.
create function madang.player_json(p_id uuid) returns json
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
            p.rest_since, p.rest_minutes, p.daily_casts, p.fed_until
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

create function madang.find_people(p_caller uuid, p_query jsonb) returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(json_build_object('id', id, 'name', coalesce("character"->>'name', ''))), '[]')
  from (
    select id, "character" from madang.named(p_query->>'name')
    union all
    select id, "character" from public.profiles
    where "character" is not null and id = case p_query->>'by'
      when 'id' then (p_query->>'id')::uuid
      when 'last_whisper' then (
        select sender_id from public.chat_messages
        where recipient_id = p_caller and sender_id <> all (madang.blocked_by(p_caller)) order by id desc limit 1)
    end
  ) people
$$;

-- The mud crate's `Unaccepted`, or null.
create function madang.unaccepted_json(p_challenger uuid, p_target uuid) returns json
language sql stable set search_path = '' as $$
  select json_build_object('count', count, 'ends_at', floor(extract(epoch from ends_at) * 1000), 'was_declined', was_declined)
  from madang.unaccepted_challenge where challenger_id = p_challenger and target_id = p_target
$$;

-- A fight's document keeps only the end of its log. The player's events hold all of it.
create function madang.fight_log(p_caller uuid, p_fight uuid) returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(entry order by seq, place), '[]')
  from (select seq, payload from madang.event where topic = 'player:' || p_caller order by seq desc limit 2000) latest,
    jsonb_array_elements(coalesce(
      payload->'entries', payload#>'{duelState,battleLog}', jsonb_build_array((payload->'action') || (payload->'heading'))
    )) with ordinality as entries (entry, place)
  where coalesce(payload->>'battleId', payload#>>'{action,duelId}', payload#>>'{duelState,duelId}') = p_fight::text
$$;

create function madang.world_json() returns json
language plpgsql stable set search_path = '' as $$
begin
  return (
    select json_build_object(
      'skirmish_rewards', s.skirmish_rewards,
      'calendar', json_build_object(
        'day', json_build_object(
          'epoch', coalesce(floor(extract(epoch from g.game_epoch) * 1000), 0),
          'length_ms', (coalesce(g.day_cycle_hours, 2)::float8 * 3600000)::bigint),
        'weather', json_build_object(
          'epoch', coalesce(floor(extract(epoch from g.weather_epoch) * 1000), 0),
          'length_ms', (coalesce(g.weather_cycle_hours, 1)::float8 * 3600000)::bigint)))
    from madang.settings s left join public.game_settings g on g.id = 'global');
end $$;

create function madang.load_mud(
  p_request jsonb, p_caller uuid, p_now timestamptz,
  out fight_id uuid, out fight json, out players json[], out expelled uuid[], out challenges json, out world json)
language plpgsql stable set search_path = '' as $$
declare
  v_opponent uuid := (p_request->>'opponent')::uuid;
  v_fight madang.match;
  v_player_ids uuid[];
  v_id uuid;
begin
  players := '{}';
  if p_request ? 'overdue' then
    select * into v_fight from madang.match
    where id = (p_request->>'overdue')::uuid and kind in ('battle', 'duel', 'skirmish');
  elsif (p_request->'mud')::boolean then
    select m.* into v_fight from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = p_caller and s.slot = 'fight';
    v_player_ids := array[p_caller];
  end if;
  if v_fight.due_at is not null and (v_fight.kind = 'duel' or p_caller is null) then
    v_player_ids := array(select player_id from madang.seat where match_id = v_fight.id);
  end if;
  if v_player_ids is null then
    return;
  end if;
  if v_opponent <> all (v_player_ids) then
    v_player_ids := v_player_ids || v_opponent;
  end if;

  fight_id := v_fight.id;
  fight := madang.match_json(v_fight);
  world := madang.world_json();
  if v_fight.due_at <= p_now then
    expelled := array(select player_id from madang.seat where match_id = v_fight.id and is_expelled order by player_id);
  end if;
  foreach v_id in array v_player_ids loop
    players := players || madang.player_json(v_id);
  end loop;
  if p_request ? 'challenges' then
    select json_agg(request order by challenger_id) into challenges from madang.challenge
    where expires_at > p_now and (challenger_id = any (v_player_ids) or target_id = any (v_player_ids))
      -- Its challenger sees it lapse like any other.
      and not (target_id = p_caller and challenger_id = any (madang.blocked_by(p_caller)));
  end if;
end $$;
