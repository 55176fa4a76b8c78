-- The existing client's calls in which the caller names their own gain. Each needs its switch.

create function madang.begin_legacy_call(p_user_id uuid, p_feature text, p_amount integer default 0) returns public.profiles
language plpgsql set search_path = '' as $$
declare
  v_profile public.profiles := madang.lock_own_profile(p_user_id);
begin
  perform madang.require_open(p_feature), madang.require_peace(p_user_id);
  if p_amount is null or p_amount not between 0 and 1000000 then
    raise sqlstate 'PT400' using message = '올바르지 않은 수치입니다';
  end if;
  return v_profile;
end $$;

create function public.increase_proficiency(p_user_id uuid, p_category text, p_type text, p_amount integer) returns integer
language plpgsql security definer set search_path = '' as $$
declare
  v_old jsonb;
  v_value integer;
begin
  perform madang.begin_legacy_call(p_user_id, 'battle', p_amount);
  if (p_category in ('weapon', 'magic', 'crafting', 'medical', 'knowledge') and p_type ~ '^[a-z_]{1,30}$') is not true then
    raise sqlstate 'PT400' using message = '존재하지 않는 숙련도입니다';
  end if;
  select to_jsonb(p)->p_category into v_old from public.proficiencies p where user_id = p_user_id;
  if not found then
    insert into public.proficiencies (user_id) values (p_user_id);
  end if;
  v_old := case when jsonb_typeof(v_old) = 'object' then v_old else '{}' end;
  v_value := least(coalesce(madang.whole_number(v_old->p_type), 0) + p_amount, 100);
  update public.proficiencies p
  set updated_at = now(), (weapon, magic, crafting, medical, knowledge) = (
    select weapon, magic, crafting, medical, knowledge
    from jsonb_populate_record(p, jsonb_build_object(p_category, v_old || jsonb_build_object(p_type, v_value))))
  where user_id = p_user_id;
  return v_value;
end $$;

create function public.update_karma(p_user_id uuid, p_change integer, p_reason text default null)
returns table (new_karma integer, karma_rank text)
language sql security definer set search_path = '' as $$
  select madang.begin_legacy_call(p_user_id, 'battle');
  update public.profiles set karma = least(greatest(karma::bigint + coalesce(p_change, 0), -100), 100)
  where id = p_user_id
  returning karma::integer,
    (array['abyssal', 'evil', 'wicked', 'neutral', 'virtuous', 'holy', 'saintly'])[1 + width_bucket(karma::integer, array[-79, -49, -19, 20, 50, 80])];
$$;

create function public.add_injury(p_user_id uuid, p_injury jsonb) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.begin_legacy_call(p_user_id, 'battle');
  if (p_injury->>'type' in ('light', 'medium', 'critical') and length(p_injury::text) <= 1000) is not true then
    raise sqlstate 'PT400' using message = '올바르지 않은 부상입니다';
  end if;
  update public.profiles set injuries = injuries || jsonb_build_array(p_injury) where id = p_user_id;
end $$;

create function public.restore_stamina(p_user_id uuid, p_amount integer) returns integer
language sql security definer set search_path = '' as $$
  select madang.begin_legacy_call(p_user_id, 'stamina', p_amount);
  update public.profiles p
  set (stamina, stamina_updated_at) = (
    select * from madang.stamina_at(least(p.stamina, p.max_stamina)::integer + p_amount, p.stamina_updated_at, p.max_stamina::integer, madang.clock()))
  where id = p_user_id
  returning stamina::integer;
$$;

create function public.use_crystal(p_user_id uuid, p_crystal_tier text, p_charges integer) returns integer
language plpgsql security definer set search_path = '' as $$
declare
  c_tiers constant text[] := array['basic', 'advanced', 'superior'];
  v_profile public.profiles := madang.begin_legacy_call(p_user_id, 'crystals', p_charges);
  v_tier integer := array_position(c_tiers, p_crystal_tier);
begin
  if v_tier is null then
    raise sqlstate 'PT400' using message = '존재하지 않는 크리스탈입니다';
  end if;
  update public.profiles
  set whisper_charges = least(whisper_charges::bigint + p_charges, 2147483647),
      crystal_tier = c_tiers[greatest(v_tier, case when whisper_charges > 0 then array_position(c_tiers, crystal_tier::text) end)]
  where id = p_user_id
  returning * into v_profile;
  return v_profile.whisper_charges;
end $$;

create function public.increase_spell_proficiency(p_user_id uuid, p_spell_id text, p_amount integer default 1)
returns table (new_experience integer, new_cast_count integer)
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.begin_legacy_call(p_user_id, 'spells', p_amount);
  if coalesce(length(p_spell_id), 0) not between 1 and 64 then
    raise sqlstate 'PT400' using message = '존재하지 않는 주문입니다';
  end if;
  return query
  insert into public.spell_proficiency as s (user_id, spell_id, experience, cast_count, last_cast_at)
  values (p_user_id, p_spell_id, least(p_amount, 100), 1, now())
  on conflict (user_id, spell_id) do update
  set experience = least(s.experience + p_amount, 100), cast_count = s.cast_count + 1, last_cast_at = now()
  returning s.experience::integer, s.cast_count::integer;
end $$;
