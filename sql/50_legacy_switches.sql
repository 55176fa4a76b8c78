-- The existing client settles some things itself. Each feature's forgeable writes stay closed unless
-- the operator opens them. No switch widens row security, so none lets one player touch another.

create table madang.legacy_feature (
  name text primary key,
  is_open boolean not null default false,
  hooks text not null,
  allows text not null
);

insert into madang.legacy_feature (name, hooks, allows) values
  ('travel', 'useUpdateLocation', 'moving to a linked map within level, where only the 5 stamina can be skipped'),
  ('battle', 'useStartBattle, useAttack, useCastSpell, useEndBattle, useAddItem',
   'writing level, experience, gold, HP, MP, drops, proficiency gains, karma, new injuries and the respawn'),
  ('spells', 'useSpellCast', 'raising the experience of a spell'),
  ('stamina', 'restoreStamina', 'writing and restoring stamina'),
  ('crystals', 'useUseCrystal', 'adding whisper charges'),
  ('whispers', 'the chat box''s /w', 'storing whispers without a charge'),
  ('injuries', 'the profile''s pruning of healed injuries', 'rewriting the list of injuries'),
  ('proficiency', 'the proficiency setters', 'creating and overwriting proficiencies'),
  ('traits', 'the trait setters', 'writing traits'),
  ('broadcast', 'useRealtimeChat', 'hearing the server on the public map:{id} topics, where anyone can forge a line');

-- `p_features` is `all`, or names with commas between them.
create function madang.set_legacy(p_features text, p_open boolean) returns void
language plpgsql set search_path = '' as $$
declare
  v_names text[] := string_to_array(replace(p_features, ' ', ''), ',');
  v_unknown text := (
    select string_agg(wanted, ', ') from unnest(v_names) wanted
    where wanted <> 'all' and wanted not in (select name from madang.legacy_feature));
begin
  if v_unknown is not null then
    raise sqlstate 'PT400' using message = format('unknown legacy feature: %s (there are: all, %s)',
      v_unknown, (select string_agg(name, ', ' order by name) from madang.legacy_feature));
  end if;
  update madang.legacy_feature set is_open = p_open where v_names && array[name, 'all'];
end $$;

-- A deploy leaves its choice in Vault beforehand, so that the switches open in the same transaction
-- that closes the old grants, and no victory falls in between.
select madang.set_legacy(concat_ws(',', 'travel,broadcast', (
  select nullif(decrypted_secret, 'none') from vault.decrypted_secrets where name = 'madang_legacy_at_adoption')), true);

create function madang.is_open(p_feature text) returns boolean
language sql stable set search_path = '' as $$
  select is_open from madang.legacy_feature where name = p_feature
$$;

create function madang.require_open(p_feature text) returns void
language plpgsql set search_path = '' as $$
begin
  if not madang.is_open(p_feature) then
    raise sqlstate 'PT403' using
      message = '서버에서만 바꿀 수 있는 값입니다',
      hint = format('Call the function for it, or run: ./x admin legacy %s on', p_feature);
  end if;
  perform set_config('madang.reason', 'legacy: ' || p_feature, true);
end $$;

create function madang.require_peace(p_player uuid) returns void
language plpgsql set search_path = '' as $$
begin
  if madang.is_fighting(p_player) then
    raise sqlstate 'PT409' using message = '전투 중에는 할 수 없습니다';
  end if;
end $$;

-- The first step of every direct write: profiles are locked before their child rows.
create function madang.lock_own_profile(p_user_id uuid) returns public.profiles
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

-- The mud crate's `travel`, less its stamina.
create function madang.check_move(p_profile public.profiles, p_map_id text) returns void
language plpgsql set search_path = '' as $$
declare
  v_min_level integer;
begin
  select coalesce(min_level, 1) into v_min_level from public.maps where id = p_map_id;
  if not found then
    raise sqlstate 'PT400' using message = '존재하지 않는 지역입니다';
  elsif p_map_id = p_profile.current_map_id then
    return;
  end if;
  perform madang.require_open('travel'), madang.require_peace(p_profile.id);
  if not coalesce(
    (select p_map_id = any (coalesce(connected_maps, '{}')) from public.maps where id = p_profile.current_map_id),
    p_map_id = 'starting_village')
  then
    raise sqlstate 'PT403' using message = '여기서는 갈 수 없는 지역입니다';
  elsif p_profile.level < v_min_level then
    raise sqlstate 'PT403' using message = format('레벨 %s 이상이어야 합니다', v_min_level);
  end if;
end $$;
