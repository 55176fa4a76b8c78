-- Ratings in word games and duels. The core crate's `rating.rs` works out each change.

create table madang.rating (
  player_id uuid references public.profiles on delete cascade,
  game text check (game in ('word', 'duel')),
  name text not null,
  rating integer not null,
  deviation integer not null,
  games integer not null,
  primary key (player_id, game)
);
create index rating_best_first on madang.rating (game, rating desc);

-- How often two players have lately been rated against each other. The lower id comes first.
create table madang.rated_pair (
  game text,
  player_id uuid references public.profiles on delete cascade,
  other_id uuid references public.profiles on delete cascade,
  meetings integer not null,
  met_at timestamptz not null,
  primary key (player_id, other_id, game),
  check (player_id < other_id)
);
create index rated_pair_other on madang.rated_pair (other_id);

-- The starting figure is also the core crate's `Rating::default`.
create function madang.rating_of(p_player uuid, p_game text) returns integer
language sql stable set search_path = '' as $$
  select coalesce((select rating from madang.rating where player_id = p_player and game = p_game), 1500)
$$;

-- Each full day apart forgets one meeting.
create function madang.recent_meetings(p_pair madang.rated_pair) returns integer
language sql stable set search_path = '' as $$
  select greatest(0, p_pair.meetings - greatest(0, floor(extract(epoch from madang.clock() - p_pair.met_at) / 86400))::integer)
$$;

-- The core crate's `Stakes`.
create function madang.stakes_json(p_game text, p_players uuid[]) returns json
language sql stable set search_path = '' as $$
  select json_build_object(
    'ratings', (
      select coalesce(json_object_agg(player_id, json_build_object('rating', rating, 'deviation', deviation)), '{}')
      from madang.rating where game = p_game and player_id = any (p_players)),
    'meetings', (
      select coalesce(json_agg(json_build_object(
        'players', array[player_id, other_id], 'count', madang.recent_meetings(pair)) order by player_id, other_id), '[]')
      from madang.rated_pair pair where game = p_game and player_id = any (p_players) and other_id = any (p_players)))
$$;

-- `p_writes` is a list of the core crate's `RatingWrite`. The change is added, and not the result stored, because a
-- player who left this game early may have finished another since.
create function madang.store_ratings(p_game text, p_writes jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  -- Past this a game between the two moves nothing anyway, and they should not have to wait months.
  c_most_meetings constant integer := 14;
  v_write record;
  v_players uuid[] := '{}'::uuid[];
begin
  for v_write in
    select given.* from jsonb_to_recordset(p_writes) given (player_id uuid, name text, after integer, change integer, deviation integer)
    -- An account may have been deleted during the game.
    join public.profiles p on p.id = given.player_id order by given.player_id
  loop
    insert into madang.rating as r values (v_write.player_id, p_game, v_write.name, v_write.after, v_write.deviation, 1)
    on conflict (player_id, game) do update
    set name = excluded.name, rating = r.rating + v_write.change, deviation = excluded.deviation, games = r.games + 1;
    v_players := v_players || v_write.player_id;
  end loop;
  insert into madang.rated_pair as pair
  select p_game, one, other, 1, madang.clock() from unnest(v_players) one, unnest(v_players) other where one < other order by one, other
  on conflict (player_id, other_id, game) do update
  set meetings = least(madang.recent_meetings(pair) + 1, c_most_meetings), met_at = excluded.met_at;
end $$;

-- The best fifty, less the banned, and the caller's own place. Below the fifty, a place counts the banned too, which saves
-- looking up everyone above it.
create function madang.rating_board(p_caller uuid, p_game text) returns json
language sql stable set search_path = '' as $$
  with top as (
    select rank() over (order by rating desc), player_id, name, rating, games
    from (
      select * from (select * from madang.rating where game = p_game order by rating desc offset 0) best_first
      where madang.entry_denial(player_id) is null limit 50
    ) best
  ), own as (
    select
      coalesce(
        (select rank from top where player_id = p_caller),
        (select 1 + count(*) from madang.rating above where game = p_game and above.rating > mine.rating)) as rank,
      player_id, name, rating, games
    from madang.rating mine where game = p_game and player_id = p_caller
  )
  select json_build_object('top', (select coalesce(json_agg(top order by rank, name), '[]') from top), 'own', (select to_json(own) from own))
$$;
