-- The private schema, the clock and the operator's settings.
-- The Data API exposes `public` alone, so nothing here can be reached through it.

create schema madang;

do $$
begin
  if to_regnamespace('cron') is null then
    create extension pg_cron with schema pg_catalog;
  end if;
  if to_regnamespace('net') is null then
    create extension pg_net with schema extensions;
  end if;
end $$;

-- All game time comes from here: a deployed Worker's own clock stands still between I/O.
create function madang.clock() returns timestamptz
language plpgsql set search_path = '' as $$
begin
  return date_trunc('milliseconds', clock_timestamp());
end $$;

create table madang.settings (
  only_row boolean primary key default true check (only_row),
  skirmish_rewards boolean not null default true,
  keep_receipts interval not null default '1 hour' check (keep_receipts > '0'),
  keep_events interval not null default '1 day' check (keep_events > '0'),
  keep_matches interval not null default '7 days' check (keep_matches > '0'),
  keep_cron_history interval not null default '3 days' check (keep_cron_history > '0'),
  -- Rises with every edit of the dictionary, so that Workers can cache the edits.
  word_edits_revision bigint not null default 0
);
insert into madang.settings default values;

-- Adopting the client's live database, part one: remove what would collide with ours or stay open.
-- On an empty project this finds nothing.

do $$
declare
  v_statement text;
begin
  -- Every overload goes: a return type cannot be replaced, and two overloads confuse the Data API.
  for v_statement in
    select format('drop function %s', p.oid::regprocedure)
    from pg_proc p
    where p.pronamespace = 'public'::regnamespace
      and p.proname in (
        'save_character', 'consume_stamina', 'upsert_user_location', 'get_recent_messages',
        'increase_proficiency', 'update_karma', 'add_injury', 'heal_injury_with_gold', 'restore_stamina',
        'use_crystal', 'consume_whisper_charge', 'get_spell_proficiencies', 'increase_spell_proficiency',
        'calculate_max_stamina_from_con', 'get_main_character_con', 'get_user_max_stamina',
        'batch_recover_stamina')
    union all
    -- The old sign-up trigger goes with its function, since we do not own auth.users.
    select distinct format('drop function %s cascade', p.oid::regprocedure)
    from pg_trigger t
    join pg_proc p on p.oid = t.tgfoid
    where t.tgrelid = 'auth.users'::regclass
      and p.prosrc ~* 'insert\s+into\s+("?public"?\.)?"?(profiles|proficiencies)\M'
    union all
    select format('drop policy %I on public.%I', policyname, tablename)
    from pg_policies
    where schemaname = 'public'
      and tablename in ('profiles', 'inventory', 'proficiencies', 'spell_proficiency', 'maps',
                        'game_settings', 'chat_messages', 'user_locations')
  loop
    execute v_statement;
  end loop;

  -- The old job adds stamina without moving its timestamp, which would count each minute twice.
  perform cron.unschedule(jobid) from cron.job where concat(jobname, ' ', command) ~* 'stamina';
end $$;

-- Maps and the two cycles, as the client reads them, and the few catalog facts that SQL needs.
-- The client's tables are written so that they also apply over a database that has them.

create table if not exists public.maps (id text primary key);
alter table public.maps
  add column if not exists name_ko text not null,
  add column if not exists name_en text not null,
  add column if not exists description_ko text,
  add column if not exists description_en text,
  add column if not exists icon text,
  add column if not exists min_level integer default 1,
  add column if not exists max_players integer default 100,
  add column if not exists is_pvp boolean default false,
  add column if not exists is_safe_zone boolean default true,
  add column if not exists connected_maps text[] default '{}';

insert into public.maps (id, name_ko, name_en, min_level, max_players, is_pvp, is_safe_zone, connected_maps)
values
  ('starting_village', '시작 마을', 'Starting Village', 1, 100, false, true, '{forest_entrance,market_square,training_ground}'),
  ('training_ground', '수련장', 'Training Ground', 1, 50, false, true, '{starting_village,forest_entrance}'),
  ('market_square', '시장 광장', 'Market Square', 1, 100, false, true, '{starting_village,arena}'),
  ('forest_entrance', '숲 입구', 'Forest Entrance', 1, 100, false, false, '{starting_village,deep_forest,training_ground}'),
  ('deep_forest', '깊은 숲', 'Deep Forest', 5, 100, false, false, '{forest_entrance,ancient_ruins}'),
  ('ancient_ruins', '고대 유적', 'Ancient Ruins', 10, 100, false, false, '{deep_forest}'),
  ('arena', '투기장', 'Arena', 10, 100, true, false, '{market_square}')
on conflict (id) do nothing;

create table if not exists public.game_settings (id text primary key);
alter table public.game_settings
  add column if not exists game_epoch timestamptz not null default '2026-01-01T00:00:00Z',
  add column if not exists weather_epoch timestamptz not null default '2026-01-01T00:00:00Z',
  add column if not exists day_cycle_hours integer default 2,
  add column if not exists weather_cycle_hours integer default 1,
  add column if not exists current_weather text,
  add column if not exists current_period text,
  add column if not exists current_game_hour integer,
  add column if not exists updated_at timestamptz default now();

insert into public.game_settings (id, game_epoch, weather_epoch)
values ('global', '2026-01-01T00:00:00Z', '2026-01-01T00:00:00Z')
on conflict (id) do nothing;

create table madang.healer (
  map_id text primary key,
  light integer not null,
  medium integer not null,
  critical integer not null
);
insert into madang.healer values
  ('starting_village', 50, 200, 500), ('market_square', 45, 180, 450), ('deep_forest', 40, 160, 400),
  ('arena', 60, 250, 600), ('ancient_ruins', 30, 120, 300);

create table madang.altar (religion_id text primary key, map_id text not null);
insert into madang.altar values
  ('solara', 'starting_village'), ('nocturn', 'starting_village'), ('lunaris', 'market_square'),
  ('tempestus', 'arena'), ('verdantis', 'deep_forest'), ('nethros', 'ancient_ruins');

-- The catalog that the Workers were last deployed with.
create table madang.catalog (
  only_row boolean primary key default true check (only_row),
  content jsonb not null,
  published_at timestamptz not null default now()
);

-- Keeps SQL's copy of maps, healers and altars in step with the Workers'. It deletes no map.
create function madang.publish_catalog(p_catalog jsonb) returns void
language sql set search_path = '' as $$
  with published as (
    select m.*, coalesce(not (select content->'maps' @> jsonb_build_array(entry) from madang.catalog), false) as edited
    from jsonb_array_elements(p_catalog->'maps') entry,
      jsonb_to_record(entry) as m(
        id text, "nameKo" text, "nameEn" text, "descriptionKo" text, "descriptionEn" text, icon text,
        "minLevel" integer, "maxPlayers" integer, "isPvp" boolean, "isSafeZone" boolean, "connectedMaps" text[])
  ), added as (
    insert into public.maps (id, name_ko, name_en, description_ko, description_en, icon, min_level,
                             max_players, is_pvp, is_safe_zone, connected_maps)
    select id, "nameKo", "nameEn", "descriptionKo", "descriptionEn", icon, "minLevel",
           coalesce("maxPlayers", 100), "isPvp", "isSafeZone", "connectedMaps"
    from published
    on conflict (id) do nothing
  )
  update public.maps m set
    min_level = p."minLevel", is_safe_zone = p."isSafeZone", connected_maps = p."connectedMaps",
    -- What the owner wrote into the table stays, until they edit that map in the catalog.
    name_ko = case when p.edited then p."nameKo" else m.name_ko end,
    name_en = case when p.edited then p."nameEn" else m.name_en end,
    is_pvp = case when p.edited then p."isPvp" else m.is_pvp end,
    max_players = case when p.edited then coalesce(p."maxPlayers", 100) else m.max_players end,
    description_ko = case when p.edited then p."descriptionKo" else coalesce(m.description_ko, p."descriptionKo") end,
    description_en = case when p.edited then p."descriptionEn" else coalesce(m.description_en, p."descriptionEn") end,
    icon = case when p.edited then p.icon else coalesce(m.icon, p.icon) end
  from published p
  where p.id = m.id;

  delete from madang.healer where true;
  insert into madang.healer
  select * from jsonb_to_recordset(p_catalog->'healers') as h("mapId" text, light integer, medium integer, critical integer);

  delete from madang.altar where true;
  insert into madang.altar
  select * from jsonb_to_recordset(p_catalog->'religions') as r(id text, "altarMapId" text);

  insert into madang.catalog (content) values (p_catalog)
  on conflict (only_row) do update set content = excluded.content, published_at = now();
$$;

-- The client's tables for a player, and the sign-up that fills them.

create table if not exists public.profiles (id uuid primary key references auth.users on delete cascade);
alter table public.profiles
  add column if not exists nickname text,
  add column if not exists "character" jsonb,
  add column if not exists level integer default 1,
  add column if not exists experience integer default 0,
  add column if not exists gold integer default 0,
  add column if not exists stamina integer default 100,
  add column if not exists max_stamina integer default 100,
  add column if not exists stamina_updated_at timestamptz default now(),
  add column if not exists current_hp integer,
  add column if not exists current_mp integer,
  add column if not exists current_map_id text,
  add column if not exists injuries jsonb default '[]',
  add column if not exists religion jsonb,
  add column if not exists karma integer default 0,
  add column if not exists whisper_charges integer default 0,
  add column if not exists crystal_tier text,
  add column if not exists traits jsonb default '[]',
  add column if not exists gems integer default 0,
  add column if not exists buffs jsonb default '[]',
  add column if not exists is_premium boolean default false,
  add column if not exists premium_until timestamptz,
  -- Rises with every change to the player's effective state, in this table or another.
  add column version bigint not null default 1,
  -- Null while a battle or a skirmish stops the rest clock.
  add column rest_since timestamptz default now(),
  -- Rest earned before a direct change of map, for the next Worker to turn into HP and MP.
  add column rest_minutes integer not null default 0,
  -- Cured by the healer's RPC, and kept for the next Worker: each still caps the rest taken before its cure.
  add column cured_injuries jsonb not null default '[]',
  add column daily_casts jsonb not null default '{}',
  alter column current_map_id set default 'starting_village',
  -- Room on the page lets the update of every action skip the indexes.
  set (fillfactor = 85);

-- Not unique: characters from before the rule may share a name.
create index profiles_character_name on public.profiles (lower("character"->>'name'));

create table if not exists public.inventory (
  id uuid primary key default gen_random_uuid(),
  user_id uuid not null references public.profiles on delete cascade,
  item_id text not null
);
alter table public.inventory
  add column if not exists item_type text,
  add column if not exists quantity integer default 1,
  add column if not exists acquired_at timestamptz default now(),
  add column if not exists slot_index integer,
  add column equipped_slot text check (equipped_slot in (
    'mainHand', 'offHand', 'helmet', 'armor', 'cloth', 'pants',
    'ring1', 'ring2', 'necklace', 'earring1', 'earring2', 'bracelet'));
create index inventory_by_owner on public.inventory (user_id, item_id);

create table if not exists public.proficiencies (user_id uuid primary key references public.profiles on delete cascade);
alter table public.proficiencies
  add column if not exists weapon jsonb default '{}',
  add column if not exists magic jsonb default '{}',
  add column if not exists crafting jsonb default '{}',
  add column if not exists medical jsonb default '{}',
  add column if not exists knowledge jsonb default '{}',
  add column if not exists updated_at timestamptz default now();

create table if not exists public.spell_proficiency (
  user_id uuid references public.profiles on delete cascade,
  spell_id text,
  experience integer not null default 0,
  cast_count integer not null default 0,
  last_cast_at timestamptz,
  primary key (user_id, spell_id)
);

create table if not exists public.user_locations (
  user_id uuid primary key references public.profiles on delete cascade,
  character_name text not null,
  map_id text not null,
  last_seen_at timestamptz not null default now()
);

create table if not exists public.chat_messages (
  id bigint generated by default as identity primary key,
  map_id text not null,
  sender_id uuid not null references public.profiles on delete cascade,
  sender_name text not null,
  message_type text not null default 'normal' check (message_type in ('normal', 'whisper', 'system')),
  recipient_id uuid,
  recipient_name text,
  content text not null,
  created_at timestamptz not null default now()
);
create index chat_history on public.chat_messages (map_id, id) where message_type = 'normal';
create index chat_whispers on public.chat_messages (recipient_id, id) where recipient_id is not null;
create index chat_by_sender on public.chat_messages (sender_id, created_at);

create function madang.on_sign_up() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  -- The nickname names a player who has no character in a word room.
  insert into public.profiles (id, nickname)
  values (new.id, nullif(left(btrim(regexp_replace(new.raw_user_meta_data->>'nickname', '[[:cntrl:]]', '', 'g')), 12), ''))
  on conflict (id) do nothing;
  insert into public.proficiencies (user_id)
  select new.id where not exists (select from public.proficiencies where user_id = new.id);
  return null;
end $$;

create trigger madang_sign_up after insert on auth.users
for each row execute function madang.on_sign_up();

-- Holds the name until the transaction ends, so that two players cannot both take it.
create function madang.claim_name(p_name text) returns boolean
language plpgsql set search_path = '' as $$
begin
  perform pg_advisory_xact_lock(hashtextextended('madang.name:' || lower(p_name), 0));
  return not exists (select from public.profiles where lower("character"->>'name') = lower(p_name));
end $$;

-- Two are enough to tell that a name is shared.
create function madang.named(p_name text) returns setof public.profiles
language sql stable set search_path = '' as $$
  select * from public.profiles where lower("character"->>'name') = lower(p_name) limit 2
$$;

-- Stamina is a function of the stored value and its timestamp: 1 for each full minute since.
-- The rules crate holds the same formulas, and a test shows that they agree.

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

-- Every change of gold or items. Triggers are the only writer, so no route can miss it.
-- A route names its reason in the transaction's `madang.reason`.

create table madang.ledger (
  id bigint generated always as identity primary key,
  -- No foreign key: a deleted player's entries stay, and add up to nothing.
  player_id uuid not null,
  -- Null for gold.
  item_id text,
  change bigint not null,
  reason text not null,
  created_at timestamptz not null default now()
);
create index ledger_by_player on madang.ledger (player_id, id);

insert into madang.ledger (player_id, item_id, change, reason)
select id, null, gold, 'opening balance' from public.profiles where gold <> 0
union all
select user_id, item_id, sum(quantity), 'opening balance' from public.inventory
group by user_id, item_id having sum(quantity) <> 0;

create function madang.book(p_player uuid, p_item text, p_change bigint) returns void
language plpgsql set search_path = '' as $$
begin
  if p_change <> 0 then
    insert into madang.ledger (player_id, item_id, change, reason)
    values (p_player, p_item, p_change, coalesce(
      nullif(current_setting('madang.reason', true), ''),
      'direct: ' || coalesce(nullif(current_setting('role'), 'none'), session_user)));
  end if;
end $$;

create function madang.on_gold_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  -- The rules check this too. Money is worth checking twice.
  if new.gold < least(coalesce(old.gold, 0), 0) then
    raise sqlstate 'PT400' using message = '골드는 0보다 적을 수 없습니다';
  end if;
  perform madang.book(coalesce(new.id, old.id), null, coalesce(new.gold, 0)::bigint - coalesce(old.gold, 0));
  return null;
end $$;

create trigger madang_ledger after insert or delete on public.profiles
for each row execute function madang.on_gold_change();

create trigger madang_ledger_update after update on public.profiles
for each row when (old.gold <> new.gold) execute function madang.on_gold_change();

create function madang.on_items_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.quantity < 1 and new.quantity is distinct from old.quantity then
    raise sqlstate 'PT400' using message = '수량은 1 이상이어야 합니다';
  end if;
  if (old.user_id, old.item_id) = (new.user_id, new.item_id) then
    perform madang.book(new.user_id, new.item_id, new.quantity::bigint - old.quantity);
  else
    perform madang.book(old.user_id, old.item_id, -old.quantity::bigint);
    perform madang.book(new.user_id, new.item_id, new.quantity);
  end if;
  return null;
end $$;

create trigger madang_ledger after insert or update or delete on public.inventory
for each row execute function madang.on_items_change();

create function madang.refuse_truncate() returns trigger
language plpgsql set search_path = '' as $$
begin
  raise sqlstate 'PT403' using message = 'TRUNCATE would bypass the ledger', hint = 'Use DELETE.';
end $$;

create trigger madang_no_truncate before truncate on public.profiles execute function madang.refuse_truncate();
create trigger madang_no_truncate before truncate on public.inventory execute function madang.refuse_truncate();

-- Empty while every balance is the sum of its entries.
create view madang.ledger_mismatch with (security_invoker) as
select player_id, item_id, sum(held) as held, sum(booked) as booked
from (
  select id, null, gold::bigint, 0 from public.profiles
  union all select user_id, item_id, quantity, 0 from public.inventory
  union all select player_id, item_id, 0, change from madang.ledger
) as amounts (player_id, item_id, held, booked)
group by player_id, item_id
having sum(held) <> sum(booked);

-- Fights, word rooms and their records. The documents are the rules crate's; SQL reads only a seed from them.

create table madang.match (
  id uuid primary key,
  -- A `room` outlives its games. Each finished game gets a row of its own, of kind `word`.
  kind text not null check (kind in ('battle', 'duel', 'skirmish', 'room', 'word')),
  version bigint not null default 1,
  -- Null once it has ended.
  due_at timestamptz,
  -- Indexing this, and not `due_at`, lets most actions leave every index alone.
  due_minute timestamptz generated always as (date_bin('1 minute', due_at, '2000-01-01T00:00:00Z')) stored,
  -- When the sweep last took it up.
  swept_at timestamptz,
  ended_at timestamptz,
  seed_hash text,
  -- Set while a room can be joined.
  listing jsonb,
  -- `json`, because `jsonb` would take it apart on every write and put it together on every read.
  document json compression lz4 not null,
  check ((due_at is null) <> (ended_at is null))
) with (fillfactor = 70);
alter table madang.match alter document set storage main;
create index match_by_due on madang.match (due_minute);
create index match_by_end on madang.match (ended_at);
create index match_open on madang.match (id) where listing is not null;

-- The key is the rule: one fight and one room for each player.
-- The fight seat stays on an ended fight until the next, so that its result can still be shown.
create table madang.seat (
  player_id uuid references public.profiles on delete cascade,
  slot text check (slot in ('fight', 'room')),
  match_id uuid not null references madang.match on delete cascade,
  primary key (player_id, slot)
);
create index seat_by_match on madang.seat (match_id);

-- No foreign key: a word game's steps come before its row.
create table madang.step (
  match_id uuid,
  no integer,
  record text compression lz4 not null,
  primary key (match_id, no)
);

create table madang.challenge (
  challenger_id uuid primary key references public.profiles on delete cascade,
  target_id uuid not null references public.profiles on delete cascade,
  expires_at timestamptz not null,
  request jsonb not null
);
create index challenge_by_target on madang.challenge (target_id);

-- The reply to each committed request that carried an Idempotency-Key.
create table madang.receipt (
  player_id uuid,
  key text,
  fingerprint text not null,
  expires_at timestamptz not null,
  reply text compression lz4 not null,
  primary key (player_id, key)
);
alter table madang.receipt alter reply set storage main;

create function madang.is_fighting(p_player uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return exists (
    select from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = p_player and s.slot = 'fight' and m.ended_at is null);
end $$;

-- A fight cannot be settled without its players, and would hold a duel's other side for ever.
create function madang.on_profile_delete() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_fight madang.match;
begin
  select m.* into v_fight from madang.seat s join madang.match m on m.id = s.match_id
  where s.player_id = old.id and s.slot = 'fight' and m.ended_at is null;
  perform madang.announce('player:' || player_id, jsonb_build_object('type', 'duel_end', 'result', jsonb_build_object(
    'duelId', match_id, 'winnerId', player_id, 'loserId', old.id, 'reason', 'disconnect',
    'seed', v_fight.document#>>'{state,dice,seed}')), madang.clock())
  from madang.seat where match_id = v_fight.id and player_id <> old.id;
  delete from madang.match where id = v_fight.id;
  delete from madang.step where match_id = v_fight.id;
  return old;
end $$;

create trigger madang_leave_fight before delete on public.profiles
for each row execute function madang.on_profile_delete();

-- Realtime may lose a message, so every event of a private stream is also a row with a gap-free number.

create table madang.stream (
  topic text primary key,
  seq bigint not null
) with (fillfactor = 70);

create table madang.event (
  topic text,
  seq bigint,
  created_at timestamptz not null,
  payload jsonb compression lz4 not null,
  primary key (topic, seq)
);
create index event_by_age on madang.event using brin (created_at);

-- The stream's row stays locked until commit, so numbers rise in the order of commits.
create function madang.announce(p_topic text, p_payload jsonb, p_now timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  v_seq bigint;
  v_payload jsonb;
begin
  insert into madang.stream as s values (p_topic, 1)
  on conflict (topic) do update set seq = s.seq + 1
  returning seq into v_seq;
  v_payload := p_payload || jsonb_build_object('seq', v_seq);
  insert into madang.event values (p_topic, v_seq, p_now, v_payload);
  perform realtime.send(v_payload, p_payload->>'type', p_topic, true);
end $$;

create function madang.may_follow(p_player uuid, p_topic text) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return coalesce(p_topic = 'player:' || p_player, false) or exists (
    select from madang.seat where player_id = p_player and slot = 'room' and p_topic = 'room:' || match_id);
end $$;

create function madang.page_of_events(p_topic text, p_after bigint) returns json
language plpgsql stable set search_path = '' as $$
declare
  c_page_size constant integer := 200;
  v_seq bigint := coalesce((select seq from madang.stream where topic = p_topic), 0);
  v_after bigint := coalesce(p_after, v_seq);
  v_reset boolean := v_after <> v_seq
    and not exists (select from madang.event where topic = p_topic and seq = v_after + 1);
begin
  return json_build_object(
    'seq', v_seq,
    'reset', v_reset,
    'more', not v_reset and v_after + c_page_size < v_seq,
    'events', (
      select coalesce(json_agg(payload order by seq), '[]') from madang.event
      where not v_reset and topic = p_topic and seq > v_after and seq <= v_after + c_page_size));
end $$;

create function madang.caller_may_follow(p_topic text) returns boolean
language sql stable security definer set search_path = '' as $$
  select madang.may_follow(auth.uid(), p_topic)
$$;

create policy madang_follow_own_streams on realtime.messages for select to authenticated
using (extension = 'broadcast' and (select madang.caller_may_follow(realtime.topic())));

-- Restrictive, so that a broad policy of the project's own cannot open our streams.
create policy madang_streams_are_private on realtime.messages as restrictive for all to anon, authenticated
using (topic !~ '^(player|room):' or madang.caller_may_follow(topic))
with check (topic !~ '^(player|room):');

-- The word chain's results, its leaderboard, and the operator's edits of the dictionary.

-- Each overrides the dictionary that is compiled into the Workers, at once.
create table madang.word_edit (
  word text primary key check (word ~ '^[\uAC00-\uD7A3]{2,50}$'),
  listing text not null check (listing in ('common', 'normal', 'rare', 'absent', 'prohibited')),
  edited_at timestamptz not null default now()
);

create function madang.on_word_edit() returns trigger
language plpgsql set search_path = '' as $$
begin
  -- From the clock, so that a restored backup cannot repeat a number that a Worker has cached.
  update madang.settings
  set word_edits_revision = greatest(word_edits_revision + 1, floor(extract(epoch from clock_timestamp()) * 1000))
  where only_row;
  return null;
end $$;

create trigger madang_revision after insert or update or delete or truncate on madang.word_edit
execute function madang.on_word_edit();

-- These outlive the match's own row.
create table madang.word_result (
  player_id uuid references public.profiles on delete cascade,
  ended_at timestamptz,
  game_id uuid,
  result jsonb compression lz4 not null,
  primary key (player_id, ended_at, game_id)
);

create table madang.word_standing (
  player_id uuid references public.profiles on delete cascade,
  -- A week's Monday, or -infinity for all time.
  week date,
  name text not null,
  score bigint not null,
  games integer not null,
  wins integer not null,
  primary key (player_id, week)
);
create index word_standing_by_score on madang.word_standing (week, score desc, wins desc);

create function madang.korean_week(p_time timestamptz) returns date
language sql immutable set search_path = '' as $$
  select date_trunc('week', p_time at time zone 'Asia/Seoul')::date
$$;

create function madang.store_word_result(p_result jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_ended_at timestamptz := to_timestamp((p_result->>'ended_at')::float8 / 1000);
begin
  with humans as (
    select p.id, seat.value as seat
    from jsonb_each(p_result->'final_scores') seat
    join public.profiles p on p.id = seat.key::uuid
  ), remembered as (
    insert into madang.word_result select id, v_ended_at, (p_result->>'game_id')::uuid, p_result from humans
  )
  insert into madang.word_standing as s
  select id, week, seat->>'name', (seat->>'score')::bigint, 1, (seat->>'rank' = '1')::integer
  from humans, unnest(array['-infinity'::date, madang.korean_week(v_ended_at)]) week
  order by id, week
  on conflict (player_id, week) do update
  set name = excluded.name, score = s.score + excluded.score, games = s.games + 1, wins = s.wins + excluded.wins;
end $$;

create function madang.leaderboard(p_week date) returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(ranked order by rank, name), '[]')
  from (
    select rank() over (order by score desc, wins desc), player_id, name, score, games, wins
    from (select * from madang.word_standing where week = p_week order by score desc, wins desc limit 50) top
  ) ranked
$$;

-- The fullest first. A room with something due is left out until it has been settled.
create function madang.open_rooms(p_preset text) returns table (id uuid, listing jsonb)
language sql stable set search_path = '' as $$
  select id, listing from madang.match
  where listing is not null and due_at > (select madang.clock()) and listing->>'preset' = coalesce(p_preset, listing->>'preset')
  order by listing->'member_count' desc, due_at
  limit 50
$$;

-- The one read of an action. STABLE, so all that it returns is from one snapshot.

create function madang.player_json(p_id uuid) returns json
language plpgsql stable set search_path = '' as $$
begin
  return (
    select json_build_object('version', p.version, 'player', json_build_object(
      'id', p.id,
      'profile', (
        select row_to_json(profile) from (
          select
            case when jsonb_typeof(p."character") <> 'null'
              then json_build_object('name', p."character"->>'name', 'stats', p."character"->'stats')
            end as "character",
            p.level, p.experience, p.gold, p.stamina, p.stamina_updated_at, p.current_hp, p.current_mp,
            p.current_map_id, p.injuries || p.cured_injuries as injuries, p.religion, p.karma, p.whisper_charges, p.crystal_tier,
            p.rest_since, p.rest_minutes, p.daily_casts
        ) profile),
      'inventory', (
        select coalesce(json_agg(stack), '[]') from (
          select id, item_id, coalesce(item_type, 'misc') as item_type, quantity, acquired_at, slot_index, equipped_slot
          from public.inventory where user_id = p.id and quantity > 0
        ) stack),
      'proficiencies', coalesce((
        select row_to_json(categories) from (
          select weapon, magic, crafting, medical, knowledge from public.proficiencies where user_id = p.id limit 1
        ) categories), '{}'),
      'spells', (
        select coalesce(json_object_agg(spell_id, json_build_object(
          'experience', experience, 'cast_count', coalesce(cast_count, 0), 'last_cast_at', last_cast_at)), '{}')
        from public.spell_proficiency where user_id = p.id)))
    from public.profiles p where p.id = p_id);
end $$;

create function madang.find_people(p_caller uuid, p_query jsonb) returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(json_build_object('id', id, 'name', coalesce("character"->>'name', ''))), '[]')
  from (
    select id, "character" from madang.named(p_query->>'name')
    union all
    select id, "character" from public.profiles
    where "character" is not null and id = case p_query->>'by'
      when 'id' then (p_query->>'id')::uuid
      when 'last_whisper' then (
        select sender_id from public.chat_messages where recipient_id = p_caller order by id desc limit 1)
    end
  ) people
$$;

create function madang.find_room(p_caller uuid, p_query jsonb) returns uuid
language plpgsql stable set search_path = '' as $$
declare
  v_id uuid;
begin
  if p_query->>'by' <> 'id' then
    select match_id into v_id from madang.seat where player_id = p_caller and slot = 'room';
  end if;
  if v_id is null and p_query->>'by' = 'own_else_open' then
    select id into v_id from madang.open_rooms(p_query->>'preset') limit 1;
  end if;
  return coalesce(v_id, (p_query->>'id')::uuid);
end $$;

create function madang.report(p_caller uuid, p_name text) returns json
language sql stable set search_path = '' as $$
  select case p_name
    when 'rooms' then (select coalesce(json_agg(listing), '[]') from madang.open_rooms(null))
    when 'leaderboard' then json_build_object(
      'all_time', madang.leaderboard('-infinity'),
      'this_week', madang.leaderboard(madang.korean_week(madang.clock())))
    when 'history' then (
      select coalesce(json_agg(result), '[]')
      from (select result from madang.word_result where player_id = p_caller order by ended_at desc limit 20) latest)
  end
$$;

-- `p_request` is the rules crate's `Needs`, with `caller`, `key` and the `edits_revision` that the Worker has.
create function public.madang_load(p_request jsonb) returns json
language plpgsql stable security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_caller uuid := (p_request->>'caller')::uuid;
  v_opponent uuid := (p_request->>'opponent')::uuid;
  v_receipt json;
  v_fight madang.match;
  v_room madang.match;
  v_room_id uuid;
  v_fighters uuid[];
  v_players json[] := array[]::json[];
  v_id uuid;
  v_topic text;
  v_world json;
  v_challenges json;
  v_revision bigint;
  v_edits json;
  v_word_chain json;
  -- The rarer readings, as names and values.
  v_names text[] := array[]::text[];
  v_values json[] := array[]::json[];
begin
  if p_request ? 'key' then
    select json_build_object('receipt', json_build_object('fingerprint', fingerprint, 'reply', reply)) into v_receipt
    from madang.receipt where player_id = v_caller and key = p_request->>'key' and expires_at > v_now;
    if found then
      return v_receipt;
    end if;
  end if;

  if p_request ? 'overdue' then
    v_room_id := (p_request->>'overdue')::uuid;
    select * into v_fight from madang.match where id = v_room_id and kind in ('battle', 'duel', 'skirmish');
  elsif (p_request->'mud')::boolean then
    select m.* into v_fight from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = v_caller and s.slot = 'fight';
    v_fighters := array[v_caller];
  end if;
  if v_fight.due_at is not null and (v_fight.kind = 'duel' or v_caller is null) then
    v_fighters := array(select player_id from madang.seat where match_id = v_fight.id);
  end if;
  if v_opponent <> all (v_fighters) then
    v_fighters := v_fighters || v_opponent;
    v_names := v_names || 'opponent_is_fighting'::text;
    v_values := v_values || to_json(madang.is_fighting(v_opponent));
  end if;

  if v_fighters is not null then
    foreach v_id in array v_fighters loop
      v_players := v_players || madang.player_json(v_id);
    end loop;
    select json_build_object(
      'skirmish_rewards', s.skirmish_rewards,
      'calendar', json_build_object(
        'day', json_build_object(
          'epoch', coalesce(floor(extract(epoch from g.game_epoch) * 1000), 0),
          'length_ms', (coalesce(g.day_cycle_hours, 2)::float8 * 3600000)::bigint),
        'weather', json_build_object(
          'epoch', coalesce(floor(extract(epoch from g.weather_epoch) * 1000), 0),
          'length_ms', (coalesce(g.weather_cycle_hours, 1)::float8 * 3600000)::bigint)))
    into v_world
    from madang.settings s left join public.game_settings g on g.id = 'global';
  end if;
  if p_request ? 'challenges' then
    select json_agg(request order by challenger_id) into v_challenges from madang.challenge
    where expires_at > v_now and (challenger_id = any (v_fighters) or target_id = any (v_fighters));
  end if;

  if p_request ? 'room' then
    v_room_id := madang.find_room(v_caller, p_request->'room');
    if p_request#>>'{room,by}' <> 'id' then
      v_names := v_names || 'display_name'::text;
      v_values := v_values || (
        select to_json(left(coalesce("character"->>'name', nickname, ''), 24)) from public.profiles where id = v_caller);
    end if;
  end if;
  if v_room_id is not null then
    select * into v_room from madang.match where id = v_room_id and kind = 'room' and ended_at is null;
    select word_edits_revision into v_revision from madang.settings;
    if v_revision is distinct from (p_request->>'edits_revision')::bigint then
      select json_build_object('revision', v_revision, 'words', coalesce(json_object_agg(word, listing), '{}'))
      into v_edits from madang.word_edit;
    end if;
    v_word_chain := json_build_object(
      'room', case when v_room.id is not null then json_build_object('version', v_room.version, 'document', v_room.document) end,
      'edits', v_edits);
  end if;

  if p_request ? 'person' then
    v_names := v_names || 'people'::text;
    v_values := v_values || madang.find_people(v_caller, p_request->'person');
  end if;
  if p_request ? 'report' then
    v_word_chain := json_build_object('report', json_build_object(p_request->>'report', madang.report(v_caller, p_request->>'report')));
  end if;
  if p_request ? 'page' then
    v_topic := coalesce(p_request#>>'{page,stream}', 'player:' || v_caller);
    if madang.may_follow(v_caller, v_topic) then
      v_names := v_names || 'page'::text;
      v_values := v_values || madang.page_of_events(v_topic, (p_request#>>'{page,after}')::bigint);
    end if;
  end if;

  return json_build_object('snapshot', json_build_object(
    'now', floor(extract(epoch from v_now) * 1000),
    'players', v_players,
    'fight', case when v_fight.id is not null then json_build_object('version', v_fight.version, 'document', v_fight.document) end,
    'challenges', v_challenges,
    'word_chain', v_word_chain,
    'world', v_world,
    'readings', case when v_names <> '{}' then (select json_object_agg(name, value) from unnest(v_names, v_values) r (name, value)) end));
end $$;

-- The one write of an action. Locks are taken in one order: the request's key, matches, profiles by id,
-- their child rows, then streams by topic. Whatever finds its snapshot out of date raises PT409.

create function madang.write_match(p_match jsonb, p_now timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  v_id uuid := (p_match->>'id')::uuid;
  v_due_at timestamptz := to_timestamp((p_match->>'due_at')::float8 / 1000);
  v_ended_at timestamptz := case when v_due_at is null then p_now end;
begin
  if p_match ? 'version' then
    update madang.match
    set version = version + 1, due_at = v_due_at, ended_at = v_ended_at,
        listing = p_match->'listing', document = (p_match->>'document')::json
    where id = v_id and version = (p_match->>'version')::bigint;
  else
    insert into madang.match (id, kind, due_at, ended_at, seed_hash, listing, document)
    values (v_id, p_match->>'kind', v_due_at, v_ended_at, p_match->>'seed_hash', p_match->'listing', (p_match->>'document')::json)
    on conflict (id) do nothing;
  end if;
  if not found then
    raise sqlstate 'PT409';
  end if;
  if p_match ? 'step' then
    insert into madang.step
    values ((p_match#>>'{step,match_id}')::uuid, (p_match#>>'{step,no}')::integer, p_match#>>'{step,record}');
  end if;
end $$;

create function madang.write_seats(p_match jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_id uuid := (p_match->>'id')::uuid;
  v_slot text := case p_match->>'kind' when 'room' then 'room' else 'fight' end;
  v_players uuid[] := array(select jsonb_array_elements_text(p_match->'seats')::uuid);
begin
  delete from madang.seat where match_id = v_id and player_id <> all (v_players);
  insert into madang.seat as s
  select id, v_slot, v_id from public.profiles where id = any (v_players) order by id
  on conflict (player_id, slot) do update set match_id = v_id
  where exists (select from madang.match where id = s.match_id and ended_at is not null);
  if exists (select from madang.seat where player_id = any (v_players) and slot = v_slot and match_id <> v_id) then
    raise sqlstate 'PT409';
  end if;
end $$;

-- `profile` holds only the columns that changed.
create function madang.write_profile(p_player jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_patch jsonb := p_player->'profile';
begin
  if v_patch - array['stamina', 'stamina_updated_at', 'current_hp', 'current_mp'] = '{}' then
    -- A round of a fight changes no more than this, and need not build a whole row from JSON.
    update public.profiles p
    set version = p.version + 1,
      stamina = coalesce((v_patch->'stamina')::integer, stamina),
      stamina_updated_at = coalesce((v_patch->>'stamina_updated_at')::timestamptz, stamina_updated_at),
      current_hp = case when v_patch ? 'current_hp' then (v_patch->>'current_hp')::integer else current_hp end,
      current_mp = case when v_patch ? 'current_mp' then (v_patch->>'current_mp')::integer else current_mp end
    where p.id = (p_player->>'id')::uuid and p.version = (p_player->>'version')::bigint;
  elsif v_patch ? 'character' and not madang.claim_name(v_patch#>>'{character,name}') then
    raise sqlstate 'PT409';
  else
    update public.profiles p
    set version = p.version + 1,
      cured_injuries = case when v_patch ? 'injuries' then '[]' else p.cured_injuries end,
      (level, experience, gold, stamina, max_stamina, stamina_updated_at, current_hp, current_mp, current_map_id,
       "character", injuries, religion, karma, whisper_charges, crystal_tier, rest_since, rest_minutes, daily_casts) = (
        select level, experience, gold, stamina, max_stamina, stamina_updated_at, current_hp, current_mp, current_map_id,
          "character", injuries, religion, karma, whisper_charges, crystal_tier, rest_since, rest_minutes, daily_casts
        from jsonb_populate_record(p, v_patch))
    where p.id = (p_player->>'id')::uuid and p.version = (p_player->>'version')::bigint;
  end if;
  if not found then
    raise sqlstate 'PT409';
  end if;
end $$;

create function madang.write_belongings(p_player jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_id uuid := (p_player->>'id')::uuid;
begin
  if p_player ? 'emptied' then
    delete from public.inventory
    where user_id = v_id and id in (select jsonb_array_elements_text(p_player->'emptied')::uuid);
  end if;
  if p_player ? 'stacks' then
    insert into public.inventory (id, user_id, item_id, item_type, quantity, acquired_at, slot_index, equipped_slot)
    select id, v_id, item_id, item_type, quantity, acquired_at, slot_index, equipped_slot
    from jsonb_populate_recordset(null::public.inventory, p_player->'stacks')
    on conflict (id) do update
    set quantity = excluded.quantity, slot_index = excluded.slot_index, equipped_slot = excluded.equipped_slot;
  end if;
  if p_player ? 'proficiencies' then
    insert into public.proficiencies (user_id)
    select v_id where not exists (select from public.proficiencies where user_id = v_id);
    update public.proficiencies p
    set updated_at = now(),
      (weapon, magic, medical) = (select weapon, magic, medical from jsonb_populate_record(p, p_player->'proficiencies'))
    where user_id = v_id;
  end if;
  if p_player ? 'spells' then
    insert into public.spell_proficiency (user_id, spell_id, experience, cast_count, last_cast_at)
    select v_id, key, (value->>'experience')::integer, (value->>'cast_count')::integer, (value->>'last_cast_at')::timestamptz
    from jsonb_each(p_player->'spells')
    on conflict (user_id, spell_id) do update
    set experience = excluded.experience, cast_count = excluded.cast_count, last_cast_at = excluded.last_cast_at;
  end if;
end $$;

create function madang.write_challenges(p_challenges jsonb) returns void
language sql set search_path = '' as $$
  delete from madang.challenge where request in (select jsonb_array_elements(p_challenges->'withdrawn'))
    and challenger_id = any (array(select (jsonb_array_elements(p_challenges->'withdrawn')->>'challengerId')::uuid));
  insert into madang.challenge
  select (made->>'challengerId')::uuid, (made->>'targetId')::uuid, to_timestamp((made->>'expiresAt')::float8 / 1000), made
  from jsonb_array_elements(p_challenges->'made') made
  on conflict (challenger_id) do update
  set target_id = excluded.target_id, expires_at = excluded.expires_at, request = excluded.request;
$$;

create function madang.write_chat(p_message jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.chat_messages (map_id, sender_id, sender_name, message_type, recipient_id, recipient_name, content, created_at)
  select map_id, sender_id, sender_name, message_type, recipient_id, recipient_name, content, created_at
  from jsonb_populate_record(null::public.chat_messages, p_message);
end $$;

-- `p_change` is the edge crate's `Change`. It arrives with its players and events already in lock order.
create function public.madang_commit(p_change jsonb) returns json
language plpgsql security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_receipt jsonb := p_change->'receipt';
  v_matches jsonb := p_change->'matches';
  v_players jsonb := p_change->'players';
  v_events jsonb := p_change->'events';
begin
  if v_receipt is not null then
    -- A racing copy of the request waits here, and then finds the key taken.
    insert into madang.receipt as r
    select (v_receipt->>'player')::uuid, v_receipt->>'key', v_receipt->>'fingerprint', v_now + keep_receipts, v_receipt->>'reply'
    from madang.settings
    on conflict (player_id, key) do update
    set fingerprint = excluded.fingerprint, expires_at = excluded.expires_at, reply = excluded.reply
    where r.expires_at <= v_now;
    if not found then
      return (
        select json_build_object('repeat', json_build_object('fingerprint', fingerprint, 'reply', reply))
        from madang.receipt where player_id = (v_receipt->>'player')::uuid and key = v_receipt->>'key');
    end if;
  end if;

  if p_change ? 'found_no_room' then
    -- Two quick matches at once should meet, and not wait in a room each.
    perform pg_advisory_xact_lock(hashtextextended('madang.quick_match', 0));
    if exists (select from madang.open_rooms(p_change#>>'{found_no_room,preset}')) then
      raise sqlstate 'PT409';
    end if;
  end if;

  perform set_config('madang.keeps_versions', 'on', true), set_config('madang.reason', p_change->>'reason', true);
  for i in 0 .. jsonb_array_length(v_matches) - 1 loop
    perform madang.write_match(v_matches->i, v_now);
  end loop;
  for i in 0 .. jsonb_array_length(v_players) - 1 loop
    perform madang.write_profile(v_players->i);
  end loop;
  for i in 0 .. jsonb_array_length(v_players) - 1 loop
    if v_players->i ?| array['emptied', 'stacks', 'proficiencies', 'spells'] then
      perform madang.write_belongings(v_players->i);
    end if;
  end loop;
  for i in 0 .. jsonb_array_length(v_matches) - 1 loop
    if v_matches->i ? 'seats' then
      perform madang.write_seats(v_matches->i);
    end if;
  end loop;
  if p_change ? 'challenges' then
    perform madang.write_challenges(p_change->'challenges');
  end if;
  if p_change ? 'word_result' then
    perform madang.store_word_result(p_change->'word_result');
  end if;
  for i in 0 .. coalesce(jsonb_array_length(p_change->'chat'), 0) - 1 loop
    perform madang.write_chat(p_change->'chat'->i);
  end loop;

  for i in 0 .. jsonb_array_length(v_events) - 1 loop
    if v_events->i->>'topic' like 'map:%' then
      perform realtime.send(v_events->i->'payload', v_events->i#>>'{payload,type}', v_events->i->>'topic', false);
    else
      perform madang.announce(v_events->i->>'topic', v_events->i->'payload', v_now);
    end if;
  end loop;
  return '{"committed":{}}'::json;
exception
  -- An answer and not an error: conflicts are routine, and some versions of PostgREST retry class 40 for ever.
  when sqlstate 'PT409' or deadlock_detected then
    return '{"stale":{}}'::json;
end $$;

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
  ('traits', 'the trait setters', 'writing traits');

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
select madang.set_legacy(concat_ws(',', 'travel', (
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
  select * into v_profile from public.profiles where id = p_user_id and id = auth.uid() for no key update;
  if not found then
    raise sqlstate 'PT403' using message = '본인의 정보만 바꿀 수 있습니다';
  end if;
  return v_profile;
end $$;

-- The rules crate's `travel`, less its stamina.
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

-- Guards on the tables that the existing client writes through the Data API. They judge the role
-- `authenticated` alone: inside our own functions the current user is their owner.

-- Its argument, if any, is the feature that must be open.
create function madang.guard_statement() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if tg_nargs > 0 then
    perform madang.require_open(tg_argv[0]);
  end if;
  perform madang.lock_own_profile(auth.uid());
  perform madang.require_peace(auth.uid());
  return null;
end $$;

create trigger madang_guard_battle before update of level, experience, gold, current_hp, current_mp on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('battle');

create trigger madang_guard_stamina before update of stamina, stamina_updated_at on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('stamina');

create trigger madang_guard_injuries before update of injuries on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('injuries');

create trigger madang_guard_traits before update of traits on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('traits');

create trigger madang_guard before insert or update on public.proficiencies
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('proficiency');

create trigger madang_guard_drops before insert on public.inventory
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('battle');

create trigger madang_guard before update or delete on public.inventory
for each statement when (current_user = 'authenticated') execute function madang.guard_statement();

create function madang.guard_growth() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.require_open('battle');
  return new;
end $$;

create trigger madang_guard_growth before update on public.inventory
for each row when (current_user = 'authenticated' and new.quantity > old.quantity)
execute function madang.guard_growth();

create function madang.guard_move() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_altar text := coalesce((select map_id from madang.altar where religion_id = old.religion->>'id'), 'starting_village');
begin
  -- The client's own defeat: 1 HP, at the altar, whatever the links and the level.
  if madang.is_open('battle') and new.current_hp = 1 and new.current_map_id = v_altar then
    perform madang.require_peace(old.id);
  else
    perform madang.check_move(old, new.current_map_id);
  end if;
  return new;
end $$;

create trigger madang_guard_move before update on public.profiles
for each row when (current_user = 'authenticated' and new.current_map_id is distinct from old.current_map_id)
execute function madang.guard_move();

-- Whether there was one to spend.
create function madang.spend_whisper_charge(p_player uuid) returns boolean
language plpgsql set search_path = '' as $$
begin
  update public.profiles
  set whisper_charges = whisper_charges - 1, crystal_tier = case when whisper_charges > 1 then crystal_tier end
  where id = p_player and whisper_charges > 0;
  return found;
end $$;

create function madang.guard_chat() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_sender public.profiles := madang.lock_own_profile(new.sender_id);
begin
  new.sender_name := v_sender."character"->>'name';
  new.message_type := coalesce(new.message_type, 'normal');
  if new.sender_name is null then
    raise sqlstate 'PT403' using message = '캐릭터를 먼저 만들어주세요';
  elsif new.map_id is distinct from v_sender.current_map_id then
    raise sqlstate 'PT403' using message = '지금 있는 지역에서만 말할 수 있습니다';
  elsif coalesce(length(new.content), 0) not between 1 and 200 or new.content ~ '[[:cntrl:]]' then
    raise sqlstate 'PT400' using message = '메시지는 한 줄로 1~200자여야 합니다';
  -- The functions' rate limit. One request may hold thousands of rows, and this sees its earlier ones.
  elsif (select count(*) from public.chat_messages where sender_id = new.sender_id and created_at > now() - interval '10 s') >= 100 then
    raise sqlstate 'PT429' using message = '요청이 너무 잦습니다. 잠시 후 다시 시도해주세요';
  elsif new.message_type = 'normal' then
    new.recipient_name := null;
  elsif new.message_type <> 'whisper' then
    raise sqlstate 'PT403' using message = '보낼 수 없는 종류의 메시지입니다';
  elsif not madang.is_open('whispers') then
    if not madang.spend_whisper_charge(v_sender.id) then
      raise sqlstate 'PT403' using message = '통신용 크리스탈이 필요합니다';
    end if;
  end if;
  new.recipient_name := left(new.recipient_name, 50);
  new.recipient_id := (select (array_agg(id))[1] from madang.named(new.recipient_name) having count(*) = 1);
  return new;
end $$;

create trigger madang_guard before insert on public.chat_messages
for each row when (current_user = 'authenticated') execute function madang.guard_chat();

-- The existing client's character creation. The rules crate holds the same checks, and a test shows
-- that they agree.

create function madang.whole_number(p_value jsonb) returns integer
language sql immutable set search_path = '' as $$
  select case when jsonb_typeof(p_value) = 'number' then
    case when p_value::numeric % 1 = 0 and abs(p_value::numeric) <= 1000 then p_value::numeric::integer end
  end
$$;

-- Null if the name is not allowed.
create function madang.tidy_name(p_name jsonb) returns text
language sql immutable set search_path = '' as $$
  select name
  from (values ('\u0009-\u000D\u0020\u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000',
                '\u0001-\u001F\u007F-\u009F\u00AD\u115F\u1160\u200B-\u200F\u202A-\u202E\u2060-\u206F\u3164\uFEFF\uFFA0'))
    as classes (space, invisible),
    lateral (select normalize(regexp_replace(p_name#>>'{}', '^[' || space || ']+|[' || space || ']+$', '', 'g'), nfc)) as tidy (name)
  where jsonb_typeof(p_name) = 'string' and name ~ ('^[^' || space || invisible || ']{1,12}$')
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
begin
  if jsonb_typeof(v_profile."character") <> 'null' then
    raise sqlstate 'PT409' using message = '이미 캐릭터가 있습니다';
  elsif v_name is null then
    raise sqlstate 'PT400' using message = '이름은 공백 없이 1~12자여야 합니다';
  elsif v_fault is not null then
    raise sqlstate 'PT400' using message = v_fault;
  elsif not madang.claim_name(v_name) then
    raise sqlstate 'PT409' using message = '이미 사용 중인 이름입니다';
  end if;
  update public.profiles
  set "character" = p_character || jsonb_build_object('name', v_name), current_hp = null, current_mp = null,
      stamina = madang.max_stamina(p_character), stamina_updated_at = madang.clock()
  where id = p_user_id
  returning * into v_profile;
  return jsonb_build_object('success', true, 'character', v_profile."character");
end $$;

-- The existing client's reads and harmless writes. It depends on each argument's name, and on whether
-- the result is an object or an array.

create function public.get_user_max_stamina(p_user_id uuid) returns integer
language sql stable set search_path = '' as $$
  -- Row security hides every profile but the caller's.
  select public.calculate_max_stamina_from_con(public.get_main_character_con("character"))
  from public.profiles where id = p_user_id
$$;

create function public.consume_stamina(p_user_id uuid, p_amount integer) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  v_profile public.profiles := madang.lock_own_profile(p_user_id);
  v_stamina integer;
  v_updated_at timestamptz;
begin
  if p_amount is null or p_amount < 1 then
    raise sqlstate 'PT400' using message = '소모량은 1 이상이어야 합니다';
  end if;
  select * into v_stamina, v_updated_at
  from madang.stamina_at(v_profile.stamina, v_profile.stamina_updated_at, v_profile.max_stamina, madang.clock());
  if v_stamina < p_amount then
    return jsonb_build_object(
      'success', false, 'remaining', v_stamina, 'consumed', 0, 'max', v_profile.max_stamina, 'message', '피로도가 부족합니다');
  end if;
  update public.profiles set stamina = v_stamina - p_amount, stamina_updated_at = v_updated_at where id = p_user_id;
  return jsonb_build_object('success', true, 'remaining', v_stamina - p_amount, 'consumed', p_amount, 'max', v_profile.max_stamina);
end $$;

-- It comes before or after the move itself, so it accepts any map that the move would, and charges nothing.
-- The name is the character's own, whatever was sent.
create function public.upsert_user_location(p_user_id uuid, p_character_name text, p_map_id text) returns void
language sql security definer set search_path = '' as $$
  select madang.check_move(madang.lock_own_profile(p_user_id), p_map_id);
  insert into public.user_locations (user_id, character_name, map_id, last_seen_at)
  select id, coalesce("character"->>'name', ''), p_map_id, now() from public.profiles where id = p_user_id
  on conflict (user_id) do update
  set character_name = excluded.character_name, map_id = excluded.map_id, last_seen_at = excluded.last_seen_at;
$$;

create function public.get_recent_messages(p_map_id text, p_limit integer default 50) returns setof public.chat_messages
language sql stable set search_path = '' as $$
  select * from public.chat_messages
  where map_id = p_map_id and message_type = 'normal'
  order by id desc
  limit least(greatest(coalesce(p_limit, 50), 0), 200)
$$;

create function public.get_spell_proficiencies(p_user_id uuid)
returns table (spell_id text, experience integer, cast_count integer, last_cast_at timestamptz)
language sql stable set search_path = '' as $$
  select spell_id::text, experience::integer, cast_count::integer, last_cast_at
  from public.spell_proficiency where user_id = p_user_id order by spell_id
$$;

create function public.consume_whisper_charge(p_user_id uuid)
returns table (success boolean, remaining_charges integer, crystal_tier text)
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.lock_own_profile(p_user_id);
  success := madang.spend_whisper_charge(p_user_id);
  return query select success, p.whisper_charges::integer, p.crystal_tier::text from public.profiles p where p.id = p_user_id;
end $$;

-- Players could once write anything here. A time that cannot be read never comes.
create function madang.has_healed(p_injury jsonb) returns boolean
language plpgsql set search_path = '' as $$
begin
  return coalesce(p_injury->>'naturalHealAt' ~ '^\d{4}-\d\d-\d\d[T ]' and (p_injury->>'naturalHealAt')::timestamptz <= madang.clock(), false);
exception when data_exception then
  return false;
end $$;

create function madang.visit_healer(p_user_id uuid, p_index integer) returns jsonb
language plpgsql set search_path = '' as $$
declare
  v_profile public.profiles := madang.lock_own_profile(p_user_id);
  v_open jsonb := (
    select coalesce(jsonb_agg(injury), '[]') from jsonb_path_query(v_profile.injuries, '$[*]') injury
    where injury->>'type' in ('light', 'medium', 'critical') and not madang.has_healed(injury));
  v_injury jsonb := case when p_index >= 0 then v_open->p_index end;
  v_price integer := (
    select (to_jsonb(healer)->>(v_injury->>'type'))::integer from madang.healer where map_id = v_profile.current_map_id);
  v_refusal text := case
    when madang.is_fighting(p_user_id) then '전투 중에는 할 수 없습니다'
    when v_injury is null then '그런 부상은 없습니다'
    when v_price is null then '이 지역에는 치료사가 없습니다'
    when v_profile.gold < v_price then '골드가 부족합니다'
  end;
begin
  if v_refusal is not null then
    return jsonb_build_object('success', false, 'remaining_gold', v_profile.gold, 'removed_injury', null, 'message', v_refusal);
  end if;
  perform set_config('madang.reason', 'healer', true);
  update public.profiles
  set gold = gold - v_price, injuries = v_open - p_index,
    cured_injuries = cured_injuries || (v_injury || jsonb_build_object('naturalHealAt', madang.clock())) || (
      select coalesce(jsonb_agg(injury), '[]') from jsonb_path_query(injuries, '$[*]') injury where madang.has_healed(injury))
  where id = p_user_id;
  return jsonb_build_object('success', true, 'remaining_gold', v_profile.gold - v_price, 'removed_injury', v_injury);
end $$;

-- The price is the local healer's, whatever was sent.
create function public.heal_injury_with_gold(p_user_id uuid, p_injury_index integer, p_gold_cost integer) returns jsonb
language sql security definer set search_path = '' as $$
  select madang.visit_healer(p_user_id, p_injury_index)
$$;

-- The existing client's calls in which the caller names their own gain. Each needs its switch.

create function madang.begin_legacy_call(p_user_id uuid, p_feature text, p_amount integer default 0) returns public.profiles
language plpgsql set search_path = '' as $$
declare
  v_profile public.profiles := madang.lock_own_profile(p_user_id);
begin
  perform madang.require_open(p_feature), madang.require_peace(p_user_id);
  if p_amount is null or p_amount not between 0 and 1000000 then
    raise sqlstate 'PT400' using message = '올바르지 않은 수치입니다';
  end if;
  return v_profile;
end $$;

create function public.increase_proficiency(p_user_id uuid, p_category text, p_type text, p_amount integer) returns integer
language plpgsql security definer set search_path = '' as $$
declare
  v_old jsonb;
  v_value integer;
begin
  perform madang.begin_legacy_call(p_user_id, 'battle', p_amount);
  if (p_category in ('weapon', 'magic', 'crafting', 'medical', 'knowledge') and p_type ~ '^[a-z_]{1,30}$') is not true then
    raise sqlstate 'PT400' using message = '존재하지 않는 숙련도입니다';
  end if;
  select to_jsonb(p)->p_category into v_old from public.proficiencies p where user_id = p_user_id;
  if not found then
    insert into public.proficiencies (user_id) values (p_user_id);
  end if;
  v_old := case when jsonb_typeof(v_old) = 'object' then v_old else '{}' end;
  v_value := least(coalesce(madang.whole_number(v_old->p_type), 0) + p_amount, 100);
  update public.proficiencies p
  set updated_at = now(), (weapon, magic, crafting, medical, knowledge) = (
    select weapon, magic, crafting, medical, knowledge
    from jsonb_populate_record(p, jsonb_build_object(p_category, v_old || jsonb_build_object(p_type, v_value))))
  where user_id = p_user_id;
  return v_value;
end $$;

create function public.update_karma(p_user_id uuid, p_change integer, p_reason text default null)
returns table (new_karma integer, karma_rank text)
language sql security definer set search_path = '' as $$
  select madang.begin_legacy_call(p_user_id, 'battle');
  update public.profiles set karma = least(greatest(karma::bigint + coalesce(p_change, 0), -100), 100)
  where id = p_user_id
  returning karma::integer,
    (array['abyssal', 'evil', 'wicked', 'neutral', 'virtuous', 'holy', 'saintly'])[1 + width_bucket(karma::integer, array[-79, -49, -19, 20, 50, 80])];
$$;

create function public.add_injury(p_user_id uuid, p_injury jsonb) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.begin_legacy_call(p_user_id, 'battle');
  if (p_injury->>'type' in ('light', 'medium', 'critical') and length(p_injury::text) <= 1000) is not true then
    raise sqlstate 'PT400' using message = '올바르지 않은 부상입니다';
  end if;
  update public.profiles set injuries = injuries || jsonb_build_array(p_injury) where id = p_user_id;
end $$;

create function public.restore_stamina(p_user_id uuid, p_amount integer) returns integer
language sql security definer set search_path = '' as $$
  select madang.begin_legacy_call(p_user_id, 'stamina', p_amount);
  update public.profiles p
  set (stamina, stamina_updated_at) = (
    select * from madang.stamina_at(least(p.stamina, p.max_stamina)::integer + p_amount, p.stamina_updated_at, p.max_stamina::integer, madang.clock()))
  where id = p_user_id
  returning stamina::integer;
$$;

create function public.use_crystal(p_user_id uuid, p_crystal_tier text, p_charges integer) returns integer
language plpgsql security definer set search_path = '' as $$
declare
  c_tiers constant text[] := array['basic', 'advanced', 'superior'];
  v_profile public.profiles := madang.begin_legacy_call(p_user_id, 'crystals', p_charges);
  v_tier integer := array_position(c_tiers, p_crystal_tier);
begin
  if v_tier is null then
    raise sqlstate 'PT400' using message = '존재하지 않는 크리스탈입니다';
  end if;
  update public.profiles
  set whisper_charges = least(whisper_charges::bigint + p_charges, 2147483647),
      crystal_tier = c_tiers[greatest(v_tier, case when whisper_charges > 0 then array_position(c_tiers, crystal_tier::text) end)]
  where id = p_user_id
  returning * into v_profile;
  return v_profile.whisper_charges;
end $$;

create function public.increase_spell_proficiency(p_user_id uuid, p_spell_id text, p_amount integer default 1)
returns table (new_experience integer, new_cast_count integer)
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.begin_legacy_call(p_user_id, 'spells', p_amount);
  if coalesce(length(p_spell_id), 0) not between 1 and 64 then
    raise sqlstate 'PT400' using message = '존재하지 않는 주문입니다';
  end if;
  return query
  insert into public.spell_proficiency as s (user_id, spell_id, experience, cast_count, last_cast_at)
  values (p_user_id, p_spell_id, least(p_amount, 100), 1, now())
  on conflict (user_id, spell_id) do update
  set experience = least(s.experience + p_amount, 100), cast_count = s.cast_count + 1, last_cast_at = now()
  returning s.experience::integer, s.cast_count::integer;
end $$;

-- The scheduled jobs, and what the two functions that they call ask of the database.

-- pg_cron reports success once a request is queued. This records that one arrived.
create table madang.delivery (
  function text primary key,
  arrived_at timestamptz not null
);

create function madang.note_delivery(p_function text) returns void
language sql set search_path = '' as $$
  insert into madang.delivery values (p_function, now())
  on conflict (function) do update set arrived_at = excluded.arrived_at
$$;

-- One batch of `recover-stamina`. `next_page` is null after the last.
create function public.madang_recover_stamina(p_page bigint) returns json
language plpgsql security definer set search_path = '' as $$
declare
  c_pages constant integer := 3000;
  v_recovered integer := madang.accrue_stamina(p_page, c_pages);
  v_more boolean := p_page + c_pages < pg_relation_size('public.profiles') / current_setting('block_size')::integer;
begin
  if p_page = 0 then
    perform madang.note_delivery('recover-stamina');
  end if;
  return json_build_object('recovered', v_recovered, 'next_page', case when v_more then p_page + c_pages end);
end $$;

-- The matches that `sweep` should settle, the longest overdue first.
-- Each goes to the back of the queue, so that those which cannot be settled hold up no others.
create function public.madang_overdue(p_limit integer) returns json
language sql security definer set search_path = '' as $$
  select madang.note_delivery('sweep');
  with taken as (
    update madang.match set swept_at = (select madang.clock())
    where id = any (array(
      select id from madang.match
      where due_minute <= (select madang.clock()) and due_at <= (select madang.clock())
      order by greatest(due_at, swept_at) limit p_limit
      for no key update skip locked))
    returning id, due_at
  )
  select json_build_object('matches', array(select id from taken order by due_at));
$$;

-- Lets a Worker show that it reaches this database.
create function public.madang_status() returns json
language sql stable security definer set search_path = '' as $$
  select json_build_object('catalog', (select content->>'hash' from madang.catalog))
$$;

-- Both secrets are read on every run, so rotating them needs no new job.
create function madang.call_function(p_name text) returns bigint
language plpgsql set search_path = '' as $$
declare
  v_url text := (select decrypted_secret from vault.decrypted_secrets where name = 'madang_functions_url');
  v_secret text := (select decrypted_secret from vault.decrypted_secrets where name = 'madang_cron_secret');
begin
  if v_url is null or v_secret is null then
    raise sqlstate 'PT400' using message = 'Vault lacks madang_functions_url or madang_cron_secret', hint = 'Run ./x deploy.';
  end if;
  return net.http_post(
    url => v_url || '/' || p_name,
    body => '{}'::jsonb,
    headers => jsonb_build_object('Content-Type', 'application/json', 'Authorization', 'Bearer ' || v_secret),
    timeout_milliseconds => 60000);
end $$;

-- The ledger, chat history and word results are kept for good.
create function madang.prune() returns void
language plpgsql set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_settings madang.settings := (select s from madang.settings s);
begin
  delete from madang.receipt where expires_at <= v_now;
  delete from madang.challenge where expires_at <= v_now - interval '1 hour';
  delete from madang.event where created_at <= v_now - v_settings.keep_events;
  with pruned as (
    delete from madang.match where ended_at <= v_now - v_settings.keep_matches returning id
  ), closed_streams as (
    delete from madang.stream where topic in (select 'room:' || id from pruned)
  )
  delete from madang.step where match_id in (select id from pruned);
  delete from cron.job_run_details
  where start_time <= v_now - v_settings.keep_cron_history
    and jobid in (select jobid from cron.job where jobname like 'madang-%');
end $$;

-- Scheduling a name again replaces its job, so a deploy can restore them.
create function madang.schedule_jobs() returns void
language sql set search_path = '' as $$
  select cron.schedule('madang-recover-stamina', '*/10 * * * *', $job$select madang.call_function('recover-stamina')$job$);
  select cron.schedule('madang-sweep', '* * * * *', $job$select madang.call_function('sweep')$job$);
  select cron.schedule('madang-prune', '5-59/10 * * * *', $job$select madang.prune()$job$);
$$;

select madang.schedule_jobs();

-- What `./x admin` and `./x deploy` call. Grants go through the tables, so the ledger books them.

create function madang.grant_gold(p_player uuid, p_amount integer, p_reason text) returns integer
language sql set search_path = '' as $$
  select set_config('madang.reason', 'admin: ' || p_reason, true);
  update public.profiles set gold = gold + p_amount where id = p_player returning gold::integer;
$$;

-- In new stacks, whatever the player's load. Returns how many they now hold.
create function madang.grant_item(
  p_player uuid, p_item text, p_type text, p_stack_size integer, p_quantity integer, p_reason text) returns bigint
language sql set search_path = '' as $$
  select set_config('madang.reason', 'admin: ' || p_reason, true) from public.profiles where id = p_player for no key update;
  insert into public.inventory (user_id, item_id, item_type, quantity)
  select p_player, p_item, p_type, least(p_stack_size, p_quantity - given)
  from generate_series(0, p_quantity - 1, p_stack_size) given;
  select sum(quantity)::bigint from public.inventory where user_id = p_player and item_id = p_item;
$$;

-- Who may do what. Projects differ in their default grants, so all are revoked before any is given.
-- tools/cli/src/doctor/allowed.txt lists the result, and `./x doctor` compares the two.

create function madang.restore_access() returns void
language plpgsql set search_path = '' as $$
declare
  v_statement text;
begin
  revoke all on schema madang from public, anon, authenticated, service_role;
  revoke all on all tables in schema madang from public, anon, authenticated, service_role;
  revoke all on all sequences in schema madang from public, anon, authenticated, service_role;
  revoke all on all functions in schema madang from public, anon, authenticated, service_role;
  -- Realtime's policies call it. Without USAGE on the schema, nobody can call it by name.
  grant execute on function madang.caller_may_follow to anon, authenticated;

  revoke all on
    public.profiles, public.inventory, public.proficiencies, public.spell_proficiency,
    public.maps, public.game_settings, public.chat_messages, public.user_locations
  from public, anon, authenticated, service_role;
  grant select, insert, update, delete on
    public.profiles, public.inventory, public.proficiencies, public.spell_proficiency,
    public.maps, public.game_settings, public.chat_messages, public.user_locations
  to service_role;
  grant select on public.maps, public.game_settings to anon, authenticated;
  grant select on
    public.profiles, public.inventory, public.proficiencies, public.spell_proficiency,
    public.chat_messages, public.user_locations
  to authenticated;

  -- Every one of these is behind a guard in the triggers.
  grant update (current_map_id, level, experience, gold, current_hp, current_mp, stamina, stamina_updated_at, injuries, traits)
    on public.profiles to authenticated;
  grant insert (user_id, item_id, item_type, quantity, acquired_at), update (quantity, slot_index), delete
    on public.inventory to authenticated;
  grant insert (user_id, weapon, magic, crafting, medical, knowledge),
    update (weapon, magic, crafting, medical, knowledge, updated_at)
    on public.proficiencies to authenticated;
  grant insert (map_id, sender_id, sender_name, message_type, recipient_name, content)
    on public.chat_messages to authenticated;

  for v_statement in
    select format('revoke all on function public.%1$I from public, anon, authenticated, service_role; '
                  'grant execute on function public.%1$I to %2$s', name, roles)
    from (values
      ('service_role', array[
        'madang_load', 'madang_commit', 'madang_recover_stamina', 'madang_overdue', 'madang_status', 'batch_recover_stamina']),
      ('authenticated, service_role', array[
        'calculate_max_stamina_from_con', 'get_main_character_con', 'get_user_max_stamina', 'get_recent_messages',
        'get_spell_proficiencies']),
      ('authenticated', array[
        'save_character', 'consume_stamina', 'upsert_user_location', 'consume_whisper_charge', 'heal_injury_with_gold',
        'increase_proficiency', 'update_karma', 'add_injury', 'restore_stamina', 'use_crystal', 'increase_spell_proficiency'])
    ) as rights (roles, names), unnest(names) name
    union all
    select format('alter table public.%I enable row level security', name)
    from unnest(array['profiles', 'inventory', 'proficiencies', 'spell_proficiency', 'maps', 'game_settings',
                      'chat_messages', 'user_locations']) name
  loop
    execute v_statement;
  end loop;
end $$;

select madang.restore_access();

create policy madang_read on public.maps for select to anon, authenticated using (true);
create policy madang_read on public.game_settings for select to anon, authenticated using (true);

create policy madang_own on public.profiles to authenticated using (id = (select auth.uid()));
create policy madang_own on public.inventory to authenticated using (user_id = (select auth.uid()));
create policy madang_own on public.proficiencies to authenticated using (user_id = (select auth.uid()));
create policy madang_own on public.spell_proficiency to authenticated using (user_id = (select auth.uid()));
create policy madang_own on public.user_locations to authenticated using (user_id = (select auth.uid()));

create policy madang_read on public.chat_messages for select to authenticated
using (message_type = 'normal' or (select auth.uid()) in (sender_id, recipient_id));
create policy madang_say on public.chat_messages for insert to authenticated
with check (sender_id = (select auth.uid()));
