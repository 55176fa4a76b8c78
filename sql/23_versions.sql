-- Any write that changes a player, by any route, raises their version, so that a Worker which decided
-- on the old state must decide again. A transaction that sets `madang.keeps_versions` sees to this itself.

create function madang.on_profile_update() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
begin
  -- Otherwise a player could repeat an empty write until their opponent's commit gave up.
  if to_jsonb(new) - 'updated_at' = to_jsonb(old) - 'updated_at' then
    return new;
  end if;
  new.version := old.version + 1;
  if new."character" is distinct from old."character" then
    new.max_stamina := madang.max_stamina(new."character");
  end if;
  if old.rest_since is null then
    return new;
  end if;
  if (new.current_hp, new.current_mp) is distinct from (old.current_hp, old.current_mp) then
    -- The writer has said what HP and MP are now, so earlier rest must not be added to it.
    new.rest_since := v_now;
    new.rest_minutes := 0;
    new.cured_injuries := '[]';
  elsif new.current_map_id <> old.current_map_id then
    new.rest_since := v_now;
    if (select is_safe_zone from public.maps where id = old.current_map_id) then
      new.rest_minutes := old.rest_minutes + greatest(0, floor(date_part('epoch', v_now - old.rest_since) / 60));
    end if;
  end if;
  return new;
end $$;

-- Triggers fire in the order of their names: this one comes after the guards.
create trigger madang_version before update on public.profiles
for each row when (current_setting('madang.keeps_versions', true) is distinct from 'on')
execute function madang.on_profile_update();

create function madang.on_belongings_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.profiles set version = version + 1 where id in (old.user_id, new.user_id);
  return null;
end $$;

create trigger madang_version after insert or update or delete on public.inventory
for each row when (current_setting('madang.keeps_versions', true) is distinct from 'on')
execute function madang.on_belongings_change();

create trigger madang_version after insert or update or delete on public.proficiencies
for each row when (current_setting('madang.keeps_versions', true) is distinct from 'on')
execute function madang.on_belongings_change();

create trigger madang_version after insert or update or delete on public.spell_proficiency
for each row when (current_setting('madang.keeps_versions', true) is distinct from 'on')
execute function madang.on_belongings_change();
