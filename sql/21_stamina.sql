-- Stamina is a function of the stored value and its timestamp: 1 for each full minute since.
-- The mud crate holds the same formulas, and a test shows that they agree.

create function public.calculate_max_stamina_from_con(p_con integer) returns integer
language sql immutable set search_path = '' as $$
  select 50 + 5 * p_con
$$;

create function public.get_main_character_con(p_character jsonb) returns integer
language sql immutable set search_path = '' as $$
  select case when jsonb_typeof(p_character#>'{stats,con}') = 'number'
    then least(greatest(floor((p_character#>>'{stats,con}')::numeric), 0), 100000)::integer
    else 10 end
$$;

create function madang.max_stamina(p_character jsonb) returns integer
language sql immutable set search_path = '' as $$
  select public.calculate_max_stamina_from_con(public.get_main_character_con(p_character))
$$;

-- Leftover seconds carry over, except at the maximum.
create function madang.stamina_at(
  p_stored integer, p_since timestamptz, p_max integer, p_now timestamptz,
  out stamina integer, out updated_at timestamptz)
language plpgsql immutable set search_path = '' as $$
declare
  v_since timestamptz := least(p_since, p_now);
  v_minutes float8 := floor((date_part('epoch', p_now) - date_part('epoch', v_since)) / 60 + 1e-8);
begin
  stamina := least(greatest(p_stored, 0) + v_minutes, p_max);
  updated_at := case when stamina = p_max then p_now else v_since + make_interval(mins => v_minutes::integer) end;
end $$;

-- Writes down what has accrued on some pages of `profiles`. That changes nobody's stamina, so no
-- version rises and a row that is busy can be skipped. Going by page reads the table in order, and
-- needs no index on stamina, which every action would have to update.
create function madang.accrue_stamina(p_first_page bigint, p_pages bigint) returns integer
language plpgsql set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_from tid := format('(%s,0)', p_first_page)::tid;
  v_to tid := format('(%s,0)', least(p_first_page + p_pages, 4294967295))::tid;
  v_recovered integer;
begin
  perform set_config('madang.keeps_versions', 'on', true);
  update public.profiles p
  set (stamina, stamina_updated_at) = (select * from madang.stamina_at(p.stamina, p.stamina_updated_at, p.max_stamina, v_now))
  where p.id = any (array(
    select id from public.profiles
    where ctid >= v_from and ctid < v_to
      and stamina < max_stamina and stamina_updated_at <= v_now - interval '1 minute'
    for no key update skip locked));
  get diagnostics v_recovered = row_count;
  perform set_config('madang.keeps_versions', '', true);
  return v_recovered;
end $$;

-- For schedulers that call it by the design's name. Time decides what accrues, whatever the amount.
create function public.batch_recover_stamina(p_amount integer default 10) returns integer
language sql security definer set search_path = '' as $$
  select madang.accrue_stamina(0, 4294967295)
$$;
