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
language plpgsql set search_path = '' as $$
begin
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

  insert into madang.catalog (content) values (p_catalog - 'letters')
  on conflict (only_row) do update set content = excluded.content, published_at = now();

  -- An older release brings none.
  if p_catalog ? 'letters' then
    perform madang.publish_letters(p_catalog->'letters');
  end if;
end $$;
