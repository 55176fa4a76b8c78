do $$
begin
  alter table public.proficiencies
    add column if not exists weapon jsonb default '{}',
    add column if not exists magic jsonb default '{}';

  -- The existing client goes on raising the old columns, so their copies follow them until the baseline drops this.
  create or replace function public.madang_follow_proficiencies() returns trigger
  language plpgsql set search_path = '' as $function$
  declare
    v_change record;
  begin
    for v_change in
      select case key when 'sword' then 'medium_sword' else key end as key, nullif(earlier.value, 'null') as was, later.value as becomes
      from jsonb_each(to_jsonb(old)) earlier join jsonb_each(to_jsonb(new)) later using (key)
      where jsonb_typeof(later.value) = 'number' and later.value <> earlier.value and new.weapon <> '{}'
    loop
      if v_change.key in ('medium_sword', 'axe', 'mace', 'dagger', 'spear', 'bow', 'crossbow', 'staff')
        and new.weapon->v_change.key is not distinct from v_change.was then
        new.weapon := new.weapon || jsonb_build_object(v_change.key, v_change.becomes);
      elsif v_change.key in ('fire', 'ice', 'lightning', 'earth', 'holy', 'dark')
        and new.magic->v_change.key is not distinct from v_change.was then
        new.magic := new.magic || jsonb_build_object(v_change.key, v_change.becomes);
      end if;
    end loop;
    return new;
  end $function$;

  create or replace trigger madang_follow before update on public.proficiencies
  for each row when (old.weapon = new.weapon and old.magic = new.magic) execute function public.madang_follow_proficiencies();
end $$
