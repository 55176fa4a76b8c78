alter table public.profiles
  add column if not exists "character" jsonb,
  add column if not exists level integer default 1,
  add column if not exists experience integer default 0,
  add column if not exists gold integer default 0,
  add column if not exists stamina integer default 100,
  add column if not exists max_stamina integer default 100,
  add column if not exists stamina_updated_at timestamptz default now(),
  add column if not exists current_map_id text,
  add column if not exists injuries jsonb default '[]',
  add column if not exists karma integer default 0,
  add column if not exists whisper_charges integer default 0
