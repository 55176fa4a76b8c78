-- What sql/22_adoption_carry_over.sql does to the profiles with ids in ($1, $2], before Madang's functions exist.
-- As in proficiencies.sql, the range is not joined to itself.
with missing as (
  insert into public.profiles (id, current_map_id)
  select id, 'starting_village' from auth.users u
  where id > $1 and id <= $2 and not exists (select from public.profiles where id = u.id)
  on conflict (id) do nothing
)
update public.profiles set
  level = coalesce(level, 1), experience = coalesce(experience, 0), gold = coalesce(gold, 0),
  stamina = coalesce(stamina, 100), stamina_updated_at = coalesce(stamina_updated_at, now()),
  max_stamina = MAX_STAMINA,
  current_map_id = coalesce(current_map_id, 'starting_village'),
  injuries = coalesce(injuries, '[]'), karma = coalesce(karma, 0), whisper_charges = coalesce(whisper_charges, 0)
where id > $1 and id <= $2 and (
  num_nulls(level, experience, gold, stamina, stamina_updated_at, current_map_id, injuries, karma, whisper_charges) > 0
  or max_stamina is distinct from MAX_STAMINA)
