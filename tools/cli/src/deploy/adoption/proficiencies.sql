-- What sql/22_adoption_carry_over.sql does to the proficiencies of the players with ids in ($1, $2].
with missing as (
  insert into public.proficiencies (user_id)
  select id from auth.users u
  where id > $1 and id <= $2 and not exists (select from public.proficiencies where user_id = u.id)
), flat as (
  select old.user_id,
    jsonb_object_agg(case key when 'sword' then 'medium_sword' else key end, value)
      filter (where key in ('sword', 'axe', 'mace', 'dagger', 'spear', 'bow', 'crossbow', 'staff')) as weapon,
    jsonb_object_agg(key, value) filter (where key in ('fire', 'ice', 'lightning', 'earth', 'holy', 'dark')) as magic
  from public.proficiencies old, jsonb_each(to_jsonb(old))
  where jsonb_typeof(value) = 'number' and old.user_id > $1 and old.user_id <= $2
  group by old.user_id
)
update public.proficiencies p
set weapon = coalesce(flat.weapon, '{}') || coalesce(p.weapon, '{}'),
    magic = coalesce(flat.magic, '{}') || coalesce(p.magic, '{}')
from flat where flat.user_id = p.user_id and p.user_id > $1 and p.user_id <= $2
