-- The existing client's reads and harmless writes. It depends on each argument's name, and on whether
-- the result is an object or an array.

create function public.get_user_max_stamina(p_user_id uuid) returns integer
language sql stable set search_path = '' as $$
  -- Row security hides every profile but the caller's.
  select public.calculate_max_stamina_from_con(public.get_main_character_con("character"))
  from public.profiles where id = p_user_id
$$;

create function public.consume_stamina(p_user_id uuid, p_amount integer) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  v_profile public.profiles := madang.lock_own_profile(p_user_id);
  v_stamina integer;
  v_updated_at timestamptz;
begin
  if p_amount is null or p_amount < 1 then
    raise sqlstate 'PT400' using message = '소모량은 1 이상이어야 합니다';
  end if;
  select * into v_stamina, v_updated_at
  from madang.stamina_at(v_profile.stamina, v_profile.stamina_updated_at, v_profile.max_stamina, madang.clock());
  if v_stamina < p_amount then
    return jsonb_build_object(
      'success', false, 'remaining', v_stamina, 'consumed', 0, 'max', v_profile.max_stamina, 'message', '피로도가 부족합니다');
  end if;
  update public.profiles set stamina = v_stamina - p_amount, stamina_updated_at = v_updated_at where id = p_user_id;
  return jsonb_build_object('success', true, 'remaining', v_stamina - p_amount, 'consumed', p_amount, 'max', v_profile.max_stamina);
end $$;

-- It comes before or after the move itself, so it accepts any map that the move would, and charges nothing.
-- The name is the character's own, whatever was sent.
create function public.upsert_user_location(p_user_id uuid, p_character_name text, p_map_id text) returns void
language sql security definer set search_path = '' as $$
  select madang.check_move(madang.lock_own_profile(p_user_id), p_map_id);
  insert into public.user_locations (user_id, character_name, map_id, last_seen_at)
  select id, coalesce("character"->>'name', ''), p_map_id, now() from public.profiles where id = p_user_id
  on conflict (user_id) do update
  set character_name = excluded.character_name, map_id = excluded.map_id, last_seen_at = excluded.last_seen_at;
$$;

create function public.get_recent_messages(p_map_id text, p_limit integer default 50) returns setof public.chat_messages
language sql stable set search_path = '' as $$
  select * from public.chat_messages
  where map_id = p_map_id and message_type = 'normal'
  order by id desc
  limit least(greatest(coalesce(p_limit, 50), 0), 200)
$$;

create function public.get_spell_proficiencies(p_user_id uuid)
returns table (spell_id text, experience integer, cast_count integer, last_cast_at timestamptz)
language sql stable set search_path = '' as $$
  select spell_id::text, experience::integer, cast_count::integer, last_cast_at
  from public.spell_proficiency where user_id = p_user_id order by spell_id
$$;

create function public.consume_whisper_charge(p_user_id uuid)
returns table (success boolean, remaining_charges integer, crystal_tier text)
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.lock_own_profile(p_user_id);
  success := madang.spend_whisper_charge(p_user_id);
  return query select success, p.whisper_charges::integer, p.crystal_tier::text from public.profiles p where p.id = p_user_id;
end $$;

-- Players could once write anything here. A time that cannot be read never comes.
create function madang.has_healed(p_injury jsonb) returns boolean
language plpgsql set search_path = '' as $$
begin
  return coalesce(p_injury->>'naturalHealAt' ~ '^\d{4}-\d\d-\d\d[T ]' and (p_injury->>'naturalHealAt')::timestamptz <= madang.clock(), false);
exception when data_exception then
  return false;
end $$;

create function madang.visit_healer(p_user_id uuid, p_index integer) returns jsonb
language plpgsql set search_path = '' as $$
declare
  v_profile public.profiles := madang.lock_own_profile(p_user_id);
  v_open jsonb := (
    select coalesce(jsonb_agg(injury), '[]') from jsonb_path_query(v_profile.injuries, '$[*]') injury
    where injury->>'type' in ('light', 'medium', 'critical') and not madang.has_healed(injury));
  v_injury jsonb := case when p_index >= 0 then v_open->p_index end;
  v_price integer := (
    select (to_jsonb(healer)->>(v_injury->>'type'))::integer from madang.healer where map_id = v_profile.current_map_id);
  v_refusal text := case
    when madang.is_fighting(p_user_id) then '전투 중에는 할 수 없습니다'
    when v_injury is null then '그런 부상은 없습니다'
    when v_price is null then '이 지역에는 치료사가 없습니다'
    when v_profile.gold < v_price then '골드가 부족합니다'
  end;
begin
  if v_refusal is not null then
    return jsonb_build_object('success', false, 'remaining_gold', v_profile.gold, 'removed_injury', null, 'message', v_refusal);
  end if;
  perform set_config('madang.reason', 'healer', true);
  update public.profiles
  set gold = gold - v_price, injuries = v_open - p_index,
    cured_injuries = cured_injuries || (v_injury || jsonb_build_object('naturalHealAt', madang.clock())) || (
      select coalesce(jsonb_agg(injury), '[]') from jsonb_path_query(injuries, '$[*]') injury where madang.has_healed(injury))
  where id = p_user_id;
  return jsonb_build_object('success', true, 'remaining_gold', v_profile.gold - v_price, 'removed_injury', v_injury);
end $$;

-- The price is the local healer's, whatever was sent.
create function public.heal_injury_with_gold(p_user_id uuid, p_injury_index integer, p_gold_cost integer) returns jsonb
language sql security definer set search_path = '' as $$
  select madang.visit_healer(p_user_id, p_injury_index)
$$;
