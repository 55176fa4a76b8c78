-- Who played on each day, and the experience that they gained, for `./x admin stats` and `suspects`.

create table madang.player_day (
  player_id uuid references public.profiles on delete cascade,
  day date,
  experience numeric not null default 0,
  -- The part of it that came through a legacy switch.
  legacy_experience numeric not null default 0,
  primary key (player_id, day)
) with (fillfactor = 85);

create function madang.korean_day(p_time timestamptz) returns date
language sql immutable set search_path = '' as $$
  select (p_time at time zone 'Asia/Seoul')::date
$$;

create function madang.on_hour_of_play() returns trigger
language plpgsql set search_path = '' as $$
begin
  insert into madang.player_day (player_id, day) values (new.player_id, madang.korean_day(madang.clock())) on conflict do nothing;
  return null;
end $$;

-- Once an hour, so that an action pays nothing for it.
create trigger madang_first_hour after insert on madang.usage
for each row execute function madang.on_hour_of_play();

create trigger madang_next_hour after update on madang.usage
for each row when (old.hour_ends_at <> new.hour_ends_at) execute function madang.on_hour_of_play();

-- With what the levels cost, by the mud crate's `experience_to_advance`.
create function madang.total_experience(p_level numeric, p_experience numeric) returns numeric
language sql immutable set search_path = '' as $$
  select 50 * greatest(p_level, 1) * (greatest(p_level, 1) - 1) + p_experience
$$;

create function madang.on_experience_change() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_gain numeric := madang.total_experience(new.level, new.experience) - madang.total_experience(old.level, old.experience);
begin
  insert into madang.player_day as d values (
    new.id, madang.korean_day(madang.clock()), v_gain,
    case when current_setting('madang.reason', true) like 'legacy: %' then v_gain else 0 end)
  on conflict (player_id, day) do update
  set experience = d.experience + excluded.experience, legacy_experience = d.legacy_experience + excluded.legacy_experience;
  return null;
end $$;

create trigger madang_experience after update of level, experience on public.profiles
for each row when ((old.level, old.experience) <> (new.level, new.experience)) execute function madang.on_experience_change();
