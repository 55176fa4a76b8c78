-- The client's database as its owner has it: its own tables, open policies, functions, sign-up trigger and job.

create table public.profiles (
  id uuid primary key references auth.users on delete cascade,
  nickname text, avatar_url text, "character" jsonb,
  level integer default 1, experience integer default 0, gold integer default 0, gems integer default 0,
  stamina integer default 100, max_stamina integer default 100, stamina_updated_at timestamptz default now(),
  current_hp integer, current_mp integer, current_map_id text, injuries jsonb default '[]', religion jsonb,
  karma integer default 0, whisper_charges integer default 0, crystal_tier text, buffs jsonb default '[]',
  is_premium boolean default false, premium_until timestamptz,
  last_login_at timestamptz, created_at timestamptz default now(), updated_at timestamptz default now()
);
create table public.inventory (
  id uuid primary key default gen_random_uuid(), user_id uuid not null references public.profiles on delete cascade,
  item_id text not null, item_type text not null, quantity integer default 1, acquired_at timestamptz default now()
);
create table public.proficiencies (
  id uuid primary key default gen_random_uuid(), user_id uuid not null unique references auth.users on delete cascade,
  sword integer default 0, axe integer default 0, mace integer default 0, dagger integer default 0,
  spear integer default 0, bow integer default 0, crossbow integer default 0, staff integer default 0,
  fire integer default 0, ice integer default 0, lightning integer default 0, earth integer default 0,
  holy integer default 0, dark integer default 0, updated_at timestamptz default now()
);
create table public.maps (
  id text primary key, name_ko text not null, name_en text not null, description_ko text, description_en text, icon text,
  min_level integer default 1, max_players integer default 100, is_pvp boolean default false,
  is_safe_zone boolean default true, connected_maps text[], created_at timestamptz default now()
);
create table public.game_settings (
  id text primary key, game_epoch timestamptz not null, weather_epoch timestamptz not null,
  day_cycle_hours numeric default 2, weather_cycle_hours numeric default 1, current_weather text
);
create table public.chat_messages (
  id bigserial primary key, map_id text not null references public.maps, sender_id uuid not null references public.profiles,
  sender_name text not null, message_type text default 'normal', recipient_id uuid, recipient_name text,
  content text not null, created_at timestamptz default now()
);
create table public.user_locations (
  user_id uuid primary key references public.profiles, character_name text not null, map_id text not null references public.maps,
  last_seen_at timestamptz default now(), created_at timestamptz default now()
);
create table public.shop_products (id text primary key, price_krw integer not null);
create table public.purchases (
  id bigserial primary key, user_id uuid not null references public.profiles, product_id text references public.shop_products
);

do $$
declare
  name text;
begin
  for name in select tablename from pg_tables where schemaname = 'public' loop
    execute format('alter table public.%I enable row level security', name);
    execute format('create policy "Anyone may do anything" on public.%I using (true)', name);
  end loop;
end $$;

create function public.handle_new_user() returns trigger language plpgsql security definer as $$
begin
  insert into public.profiles (id) values (new.id);
  insert into public.proficiencies (user_id) values (new.id);
  return new;
end $$;
create trigger on_auth_user_created after insert on auth.users for each row execute function public.handle_new_user();

create function public.consume_stamina(p_user_id uuid, p_amount integer) returns table (success boolean, remaining integer)
language sql security definer as $$
  update public.profiles set stamina = stamina - p_amount where id = p_user_id returning true, stamina
$$;
create function public.increase_proficiency(p_user_id uuid, p_type text, p_amount integer) returns integer
language sql security definer as $$ select p_amount $$;
create function public.batch_recover_stamina(p_amount integer) returns void language sql security definer as $$
  update public.profiles set stamina = least(stamina + p_amount, max_stamina) where stamina < max_stamina
$$;
create function public.calculate_stamina(p_stored integer, p_minutes integer) returns integer
language sql as $$ select p_stored + p_minutes $$;
create function public.cleanup_old_chat_messages() returns void language sql as $$
  delete from public.chat_messages where created_at < now() - interval '1000 days'
$$;
select cron.schedule('recover-stamina', '0 0 1 1 *', 'select public.batch_recover_stamina(10)');
select cron.schedule('tidy-chat', '0 0 1 1 *', 'select public.cleanup_old_chat_messages()');

insert into public.game_settings values ('global', '2025-03-01T01:02:03Z', '2025-04-05T06:07:08Z', 2, 1, 'rainy');
insert into public.maps (id, name_ko, name_en, description_ko, connected_maps) values
  ('starting_village', '첫 마을', 'First Village', '주인이 쓴 설명', '{forest_entrance,market_square,training_ground}'),
  ('event_island', '행사 섬', 'Event Island', null, '{starting_village}');
insert into public.shop_products values ('gems_100', 1100);

-- A thousand players. Names repeat and hold spaces, stats are forged, and some have no character.
insert into auth.users (id) select md5(n::text)::uuid from generate_series(1, 1000) n;
update public.profiles p set
  "character" = case when n % 10 <> 0 then jsonb_build_object(
    'name', case when n <= 2 then '용 사' when n <= 4 then '쌍둥이' else '모험가' || n end,
    'stats', jsonb_build_object('str', 99, 'dex', 12, 'con', 10 + n % 5, 'int', 10, 'wis', 10, 'cha', 10, 'lck', 10)) end,
  level = 1 + n % 20, gold = n * 3, gems = n % 7, avatar_url = 'avatar-' || n, whisper_charges = 5, crystal_tier = 'basic',
  current_map_id = case when n = 5 then 'town_square' when n % 2 = 0 then 'starting_village' end
from generate_series(1, 1000) n where p.id = md5(n::text)::uuid;
update public.proficiencies set sword = 42, fire = 7 where true;
insert into public.inventory (user_id, item_id, item_type, quantity)
select id, item, kind, quantity from public.profiles,
  (values ('acorn', 'material', 250), ('health_potion_small', 'consumable', 45), ('retired_item', 'relic', 1)) as held (item, kind, quantity);
insert into public.purchases (user_id, product_id) select id, 'gems_100' from public.profiles where gems = 6;
insert into public.chat_messages (map_id, sender_id, sender_name, content) values ('starting_village', md5('1')::uuid, '용 사', '옛날 이야기');
insert into public.user_locations (user_id, character_name, map_id) values (md5('1')::uuid, '용 사', 'starting_village');

-- What a player could once write into their own row.
update public.profiles set
  level = 900, experience = -5, gold = -40, stamina = 99999, current_hp = -3, current_mp = 99999, karma = 777,
  injuries = '[7, {"type": "cursed"}, {"type": "light", "naturalHealAt": "soon"}]', religion = '"none"', crystal_tier = 'gold',
  "character" = '{"name": "해커", "stats": {"str": "many", "con": 1e40}}', stamina_updated_at = 'infinity'
where id = md5('6')::uuid;
insert into public.inventory (user_id, item_id, item_type, quantity, acquired_at)
values (md5('6')::uuid, 'bone', 'material', -2, null), (md5('6')::uuid, 'bone', 'material', null, '-infinity');
