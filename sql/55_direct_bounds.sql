-- Bounds on what the existing client's writes can grow, whichever switches are open. What is already past a bound
-- stays, and may shrink.

-- Its arguments are a number of bytes, and then the columns that share them.
create function madang.bound_columns() returns trigger
language plpgsql set search_path = '' as $$
declare
  v_was bigint;
  v_is bigint;
begin
  select sum(octet_length(to_jsonb(old)->>name)), sum(octet_length(to_jsonb(new)->>name))
  into v_was, v_is from unnest(tg_argv[1:]) name;
  if v_is > greatest(tg_argv[0]::integer, v_was) then
    raise sqlstate 'PT400' using message = '저장할 내용이 너무 큽니다', detail = 'too_large';
  end if;
  return new;
end $$;

create trigger madang_bound before update of injuries, traits on public.profiles
for each row when (current_setting('madang.direct_writer', true) <> '')
execute function madang.bound_columns(16000, 'injuries', 'traits');

-- Each cure adds to this list, until a function next stores the player's injuries.
create trigger madang_bound_cures before update of cured_injuries on public.profiles
for each row when (current_setting('madang.direct_writer', true) <> '')
execute function madang.bound_columns(32000, 'cured_injuries');

create trigger madang_bound before insert or update on public.proficiencies
for each row when (current_setting('madang.direct_writer', true) <> '')
execute function madang.bound_columns(4000, 'weapon', 'magic', 'crafting', 'medical', 'knowledge');

create trigger madang_bound before insert on public.inventory
for each row when (current_setting('madang.direct_writer', true) <> '')
execute function madang.bound_columns(128, 'item_id', 'item_type');

create function madang.bound_rows() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  -- The mud crate's `MAX_STACKS`, and far more than there are spells.
  c_most constant integer := 200;
begin
  if tg_table_name = 'inventory' and (select count(*) from public.inventory where user_id = new.user_id) >= c_most then
    raise sqlstate 'PT400' using message = '가방이 가득 찼습니다', detail = 'bag_full';
  elsif tg_table_name = 'spell_proficiency' and (
    select count(*) from public.spell_proficiency where user_id = new.user_id and spell_id <> to_jsonb(new)->>'spell_id'
  ) >= c_most then
    raise sqlstate 'PT400' using message = '저장할 내용이 너무 큽니다', detail = 'too_large';
  end if;
  return new;
end $$;

create trigger madang_bound_rows before insert on public.inventory
for each row when (current_setting('madang.direct_writer', true) <> '') execute function madang.bound_rows();

create trigger madang_bound_rows before insert on public.spell_proficiency
for each row when (current_setting('madang.direct_writer', true) <> '') execute function madang.bound_rows();
