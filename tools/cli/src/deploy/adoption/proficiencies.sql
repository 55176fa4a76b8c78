-- What sql/22_adoption_carry_over.sql does to the proficiencies of the players with ids in ($1, $2].
-- The planner takes a narrow range of uuids for one row, and would run a join of two such ranges in quadratic time.
with missing as (
  insert into public.proficiencies (user_id)
  select id from auth.users u
  where id > $1 and id <= $2 and not exists (select from public.proficiencies where user_id = u.id)
)
update public.proficiencies p set (weapon, magic) = (
  select
    coalesce(jsonb_object_agg(case key when 'sword' then 'medium_sword' else key end, value)
      filter (where key in ('sword', 'axe', 'mace', 'dagger', 'spear', 'bow', 'crossbow', 'staff')), '{}') || coalesce(p.weapon, '{}'),
    coalesce(jsonb_object_agg(key, value)
      filter (where key in ('fire', 'ice', 'lightning', 'earth', 'holy', 'dark')), '{}') || coalesce(p.magic, '{}')
  from jsonb_each(to_jsonb(p)) where jsonb_typeof(value) = 'number')
where user_id > $1 and user_id <= $2 and jsonb_path_exists(to_jsonb(p), 'strict $.* ? (@.type() == "number")')
