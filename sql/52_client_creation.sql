-- The existing client's character creation. The mud crate holds the same checks, and a test shows
-- that they agree.

create function madang.whole_number(p_value jsonb) returns integer
language sql immutable set search_path = '' as $$
  select case when jsonb_typeof(p_value) = 'number' then
    case when p_value::numeric % 1 = 0 and abs(p_value::numeric) <= 1000 then p_value::numeric::integer end
  end
$$;

-- Why a character is not allowed, its name apart; null if it is.
create function madang.character_fault(p_character jsonb) returns text
language sql immutable set search_path = '' as $$
  with race as (
    select * from (values
      ('human', 0, 3, '{"cha": 2}'::jsonb), ('elf', 4, 5, '{"dex": 1, "int": 1}'),
      ('orc', 6, 7, '{"str": 2, "con": 1, "cha": -1}'), ('dwarf', 8, 9, '{"con": 2, "wis": 1, "dex": -1}'),
      ('darkelf', 10, 11, '{"dex": 2, "int": 1, "cha": -1}'), ('goblin', 12, 13, '{"dex": 2, "cha": -1}')
    ) as races (name, first_body, last_body, bonus)
    where name = p_character->>'race'
  ), preset as (
    select * from (values
      ('warrior', '{"str": 2, "con": 1}'::jsonb), ('mage', '{"int": 2, "wis": 1}'), ('priest', '{"wis": 2, "cha": 1}'),
      ('thief', '{"dex": 2, "cha": 1}'), ('archer', '{"dex": 2, "con": 1}'), ('none', '{}')
    ) as presets (name, bonus)
    where name = coalesce(p_character->>'preset', 'none')
  ), chosen as (
    select 5 as least, madang.whole_number(p_character->'stats'->stat)
      - coalesce((race.bonus->stat)::integer, 0) - coalesce((preset.bonus->stat)::integer, 0) as points
    from race, preset, unnest(array['str', 'dex', 'con', 'int', 'wis', 'cha', 'lck']) stat
    union all
    select 0, madang.whole_number(coalesce(p_character->'stats'->stat, '0'))
    from unnest(array['ambushChance', 'ambushDamage']) stat
  )
  select case
    when length(p_character::text) > 16384 or coalesce(p_character->>'gender', '') not in ('male', 'female')
      or not exists (select from race, preset)
      then '캐릭터 정보가 올바르지 않습니다'
    when not exists (select from race where madang.whole_number(p_character->'bodyType') between first_body and last_body)
      then '종족에 맞지 않는 체형입니다'
    when (select count(*) < 9 or sum(points) > 80 from chosen where points between chosen.least and 20)
      then '능력치 배분이 올바르지 않습니다'
  end
$$;

create function public.save_character(p_user_id uuid, p_character jsonb) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  v_profile public.profiles := madang.lock_own_profile(p_user_id);
  v_name text := madang.tidy_name(p_character->'name');
  v_fault text := madang.character_fault(p_character);
  v_denial json := coalesce(madang.mute_denial(p_user_id), madang.name_denial(p_user_id, v_name));
begin
  if jsonb_typeof(v_profile."character") <> 'null' then
    raise sqlstate 'PT409' using message = '이미 캐릭터가 있습니다';
  elsif v_fault is not null and v_denial->>'code' is distinct from 'invalid_name' then
    raise sqlstate 'PT400' using message = v_fault;
  end if;
  perform madang.enforce(v_denial);
  update public.profiles
  set "character" = p_character || jsonb_build_object('name', v_name), current_hp = null, current_mp = null,
      stamina = madang.max_stamina(p_character), stamina_updated_at = madang.clock()
  where id = p_user_id
  returning * into v_profile;
  return jsonb_build_object('success', true, 'character', v_profile."character");
end $$;
