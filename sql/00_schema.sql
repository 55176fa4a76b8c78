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
  word_edits_revision bigint not null default 0,
  -- These are for each player.
  lines_per_10_seconds integer not null default 8 check (lines_per_10_seconds > 0),
  lines_per_minute integer not null default 30 check (lines_per_minute > 0),
  bytes_per_hour bigint not null default 40000000 check (bytes_per_hour > 0),
  bytes_per_day bigint not null default 40000000 check (bytes_per_day > 0),
  keep_lines integer not null default 5000 check (keep_lines >= 100),
  keep_word_results integer not null default 200 check (keep_word_results >= 20),
  -- Lines and results from before this were promised for good, and are never pruned.
  keep_all_before timestamptz not null default now()
);
insert into madang.settings default values;
