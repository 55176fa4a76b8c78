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

-- `p_placings` is a list of the word crate's `Placing`.
create function madang.store_word_result(p_result jsonb, p_placings jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_ended_at timestamptz := to_timestamp((p_result->>'ended_at')::float8 / 1000);
begin
  with placings as (
    select given.* from jsonb_to_recordset(p_placings) given (player_id uuid, name text, score bigint, won boolean, is_ranked boolean)
    -- An account may have been deleted during the game.
    join public.profiles p on p.id = given.player_id
  ), remembered as (
    insert into madang.word_result select player_id, v_ended_at, (p_result->>'game_id')::uuid, p_result from placings
  )
  insert into madang.word_standing as s
  select player_id, week, name, score, 1, won::integer
  from placings, unnest(array['-infinity'::date, madang.korean_week(v_ended_at)]) week
  where is_ranked is not false
  order by player_id, week
  on conflict (player_id, week) do update
  set name = excluded.name, score = s.score + excluded.score, games = s.games + 1, wins = s.wins + excluded.wins;
end $$;

create function madang.leaderboard(p_week date) returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(ranked order by rank, name), '[]')
  from (
    select rank() over (order by score desc, wins desc), player_id, name, score, games, wins
    from (
      select * from (select * from madang.word_standing where week = p_week order by score desc, wins desc offset 0) best_first
      where madang.entry_denial(player_id) is null limit 50
    ) top
  ) ranked
$$;

-- Below the leaderboard's fifty, banned players are counted too: asking about each would be slow.
create function madang.own_standing(p_player uuid, p_week date, p_leaderboard json) returns json
language sql stable set search_path = '' as $$
  select coalesce(
    (select listed from json_array_elements(p_leaderboard) listed where listed->>'player_id' = p_player::text),
    (select to_json(own) from (
      select (select 1 + count(*) from madang.word_standing above where week = p_week and (score, wins) > (mine.score, mine.wins)) as rank,
        player_id, name, score, games, wins
      from madang.word_standing mine where player_id = p_player and week = p_week) own))
$$;

-- Those whose listings have the fields of `p_filter` that are not null, by the priority that the rules gave them.
-- For a quick match, rooms whose mean rating is nearer to the caller's come first, in steps of 100.
-- Left out are private rooms, those with something due, and those with someone whom a block keeps from the caller.
create function madang.open_rooms(p_caller uuid, p_filter jsonb) returns table (id uuid, listing jsonb)
language sql stable set search_path = '' as $$
  select id, listing from madang.match
  where listing is not null and kind = 'room' and listing @> jsonb_strip_nulls(p_filter) and not listing ? 'join_code'
    and due_at > (select madang.clock()) and not madang.is_set_aside(id, version)
    and (not p_filter ? 'wants_strangers' or to_timestamp((listing->'host_away_at')::float8 / 1000) > (select madang.clock()))
    and id not in (select match_id from madang.seat where player_id = any (madang.kept_apart_from(p_caller)))
    -- A client that names no preset may be older than the modes, and unable to show them.
    and (not p_filter ? 'wants_strangers' or p_filter->>'preset' is not null or listing->>'preset' in ('default', 'classic'))
  order by
    case when p_filter ? 'wants_strangers' then (
      select floor(abs(avg(madang.rating_of(s.player_id, 'word')) - (select madang.rating_of(p_caller, 'word'))) / 100)
      from madang.seat s where s.match_id = match.id) end,
    -- The first release's listings have no priority.
    coalesce(listing->'priority', listing->'member_count') desc, due_at
  limit 50
$$;
