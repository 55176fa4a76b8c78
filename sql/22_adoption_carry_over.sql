-- Adopting the client's live database, part two: give its rows what the rules rely on.
-- No character is validated again.

-- Skirmishes are easy to farm, so a running economy starts without their rewards.
update madang.settings set skirmish_rewards = not exists (select from public.profiles) where only_row;

insert into public.profiles (id) select id from auth.users on conflict (id) do nothing;
insert into public.proficiencies (user_id)
select id from public.profiles p where not exists (select from public.proficiencies where user_id = p.id);

update public.profiles set
  level = coalesce(level, 1), experience = coalesce(experience, 0), gold = coalesce(gold, 0),
  stamina = coalesce(stamina, 100), stamina_updated_at = coalesce(stamina_updated_at, now()),
  max_stamina = madang.max_stamina("character"), current_map_id = coalesce(current_map_id, 'starting_village'),
  injuries = coalesce(injuries, '[]'), karma = coalesce(karma, 0), whisper_charges = coalesce(whisper_charges, 0)
where num_nulls(level, experience, gold, stamina, stamina_updated_at, current_map_id, injuries, karma, whisper_charges) > 0
   or max_stamina is distinct from madang.max_stamina("character");

alter table public.profiles
  alter level set default 1, alter level set not null,
  alter experience set default 0, alter experience set not null,
  alter gold set default 0, alter gold set not null,
  alter stamina set default 100, alter stamina set not null,
  alter max_stamina set default 100, alter max_stamina set not null,
  alter stamina_updated_at set default now(), alter stamina_updated_at set not null,
  alter injuries set default '[]', alter injuries set not null,
  alter karma set default 0, alter karma set not null,
  alter whisper_charges set default 0, alter whisper_charges set not null,
  alter current_map_id set not null;

update public.inventory set quantity = 1 where quantity is null;
alter table public.inventory alter quantity set default 1, alter quantity set not null;

-- An older table has one column for each proficiency. They stay, and their values are copied.
update public.proficiencies p
set weapon = coalesce(flat.weapon, '{}') || coalesce(p.weapon, '{}'),
    magic = coalesce(flat.magic, '{}') || coalesce(p.magic, '{}')
from (
  select old.user_id,
    jsonb_object_agg(case key when 'sword' then 'medium_sword' else key end, value)
      filter (where key in ('sword', 'axe', 'mace', 'dagger', 'spear', 'bow', 'crossbow', 'staff')) as weapon,
    jsonb_object_agg(key, value) filter (where key in ('fire', 'ice', 'lightning', 'earth', 'holy', 'dark')) as magic
  from public.proficiencies old, jsonb_each(to_jsonb(old))
  where jsonb_typeof(value) = 'number'
  group by old.user_id
) flat
where flat.user_id = p.user_id;
