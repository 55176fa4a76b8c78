-- Ratings, and the count of words that players were refused.

create table madang.rating (
  player_id uuid,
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
  player_id uuid,
  other_id uuid,
  meetings integer not null,
  met_at timestamptz not null,
  primary key (player_id, other_id, game),
  check (player_id < other_id)
);
create index rated_pair_other on madang.rated_pair (other_id);

create table madang.wanted_word (
  word text primary key check (word ~ '^[\uAC00-\uD7A3]{2,50}$'),
  refusals integer not null,
  -- A day and no finer, so that it cannot be matched with a game's steps.
  last_refused_on date not null
);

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

create function madang.want_word(p_word text) returns void
language plpgsql set search_path = '' as $$
declare
  c_most_words constant integer := 5000;
  -- Room is made in bulk, or each new word would push out the one before it and none could ever be counted twice.
  c_dropped_at_once constant integer := 500;
  v_refusals integer;
begin
  insert into madang.wanted_word as w values (p_word, 1, madang.korean_day(madang.clock()))
  on conflict (word) do update set refusals = least(w.refusals + 1, 1000000000), last_refused_on = excluded.last_refused_on
  returning refusals into v_refusals;
  if v_refusals = 1 and (select count(*) from madang.wanted_word) > c_most_words then
    delete from madang.wanted_word where word in (
      select word from madang.wanted_word where word <> p_word
      order by refusals, last_refused_on limit c_dropped_at_once for update skip locked);
  end if;
end $$;

-- Those whose listings have the fields of `p_filter` that are not null, by the priority that the rules gave them.
-- For a quick match, rooms whose mean rating is nearer to the caller's come first, in steps of 100.
-- Left out are private rooms, those with something due, and those with someone whom a block keeps from the caller.
create or replace function madang.open_rooms(p_caller uuid, p_filter jsonb) returns table (id uuid, listing jsonb)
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

create or replace function madang.on_account_delete() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  -- Nothing older can name them, which makes the removal of a new account quick.
  v_since timestamptz := coalesce(old.created_at - interval '1 hour', '-infinity');
  v_names text[];
begin
  perform madang.lock_writer(old.id);
  -- The word chain shortens a long name.
  select array_agg(distinct spelling) into v_names
  from (
    select unnest(array["character"->>'name', nickname]) from public.profiles where id = old.id
    union select name from madang.word_standing where player_id = old.id
    union select name from madang.rating where player_id = old.id
    union select sender_name from public.chat_messages where sender_id = old.id
  ) known (name), unnest(array[name, left(name, 24)]) spelling
  where spelling <> '';

  if v_names is not null or exists (select from madang.usage where player_id = old.id) then
    -- The others in a running match wait from the moment that it is changed, so the long search comes first.
    perform madang.erase_from_messages(old.id, coalesce(v_names, '{}'), v_since);
    perform madang.erase_from_matches(old.id, coalesce(v_names, '{}'), v_since);
    -- What their play stored meanwhile.
    perform madang.erase_from_messages(old.id, coalesce(v_names, '{}'), now() - interval '1 minute');
  end if;
  -- An operator's command and its reason may hold the name, in any spelling.
  update madang.audit
  set command = coalesce(substring(command from '^admin (?:--env[ =]\S+ )?(?:grant [a-z]+|[a-z]+)') || ' ', '') || '(erased)'
  where player_id = old.id;
  update madang.ledger set reason = 'admin: (erased)' where player_id = old.id and reason like 'admin: %';

  -- An adopted table's foreign key may not cascade.
  perform set_config('madang.reason', 'account deleted', true);
  delete from public.chat_messages where sender_id = old.id;
  delete from public.user_locations where user_id = old.id;
  delete from public.inventory where user_id = old.id;
  delete from public.proficiencies where user_id = old.id;
  delete from public.spell_proficiency where user_id = old.id;
  delete from public.profiles where id = old.id;
  return old;
end $$;

create or replace function madang.report(p_caller uuid, p_name text) returns json
language sql stable set search_path = '' as $$
  select case p_name
    when 'rooms' then (select coalesce(json_agg(listing), '[]') from madang.open_rooms(p_caller, '{}'))
    when 'leaderboard' then json_build_object(
      'all_time', madang.leaderboard('-infinity'),
      'this_week', madang.leaderboard(madang.korean_week(madang.clock())),
      'ratings', madang.rating_board(p_caller, 'word'))
    when 'history' then (
      select coalesce(json_agg(result), '[]')
      from (select result from madang.word_result where player_id = p_caller order by ended_at desc limit 20) latest)
  end
$$;

create or replace function madang.load_word_chain(p_request jsonb, p_caller uuid) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_room_id uuid := (p_request->>'overdue')::uuid;
  v_room madang.match;
  v_revision bigint;
  v_edits json;
  v_own_names json;
  v_seated uuid[];
begin
  if p_request ? 'report' then
    return json_build_object('report', json_build_object(p_request->>'report', madang.report(p_caller, p_request->>'report')));
  end if;
  if p_request ? 'room' then
    v_room_id := madang.find_room(p_caller, p_request->'room');
  end if;
  if v_room_id is not null then
    select * into v_room from madang.match where id = v_room_id and kind = 'room' and ended_at is null;
    select word_edits_revision into v_revision from madang.settings;
    if v_revision is distinct from (p_request->>'edits_revision')::bigint then
      select json_build_object('revision', v_revision, 'words', coalesce(json_object_agg(word, listing), '{}'))
      into v_edits from madang.word_edit;
    end if;
  end if;
  if (p_request->'own_names')::boolean then
    select json_build_object('character', "character"->>'name', 'nickname', nickname)
    into v_own_names from public.profiles where id = p_caller;
  end if;
  v_seated := array(select player_id from madang.seat where match_id = v_room.id);
  return json_build_object(
    'room', madang.match_json(v_room), 'edits', v_edits, 'own_names', v_own_names, 'seated', v_seated,
    'stakes', case when p_request ? 'stakes' then madang.stakes_json('word', v_seated) end);
end $$;

-- What few requests ask for. A lookup that was not asked for, or found nothing, is left out.
create or replace function madang.load_lookups(p_request jsonb, p_caller uuid, p_fight uuid, p_now timestamptz) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_topic text := coalesce(p_request#>>'{page,stream}', 'player:' || p_caller);
begin
  return (
    select json_object_agg(name, value) from unnest(
      array[
        'page', 'outcome', 'blocked', 'announcements', 'maintenance', 'digest', 'opponent_is_fighting', 'unaccepted', 'people', 'fight_log',
        'chat_history', 'duel_stakes', 'duel_leaderboard', 'display_name'],
      array[
        case when p_request ? 'page' and madang.may_follow(p_caller, v_topic) then
          madang.page_of_events(v_topic, (p_request#>>'{page,after}')::bigint) end,
        case when p_request ? 'outcome_of' then (
          select madang.reply_of(r)::json from madang.receipt r
          where player_id = p_caller and key = p_request->>'outcome_of' and expires_at > p_now) end,
        case when p_request ? 'page' then to_json(madang.blocked_by(p_caller)) end,
        case when p_request ? 'page' then madang.announcements_json() end,
        case when p_request ? 'page' then madang.maintenance_json() end,
        case when p_request ? 'page' then to_json(madang.state_digest(p_caller)) end,
        case when p_request ? 'opponent' then to_json(madang.is_fighting((p_request->>'opponent')::uuid)) end,
        case when p_request ? 'opponent' then madang.unaccepted_json(p_caller, (p_request->>'opponent')::uuid) end,
        case when p_request ? 'person' then madang.find_people(p_caller, p_request->'person') end,
        case when p_request ? 'fight_log' and p_fight is not null then madang.fight_log(p_caller, p_fight) end,
        case when p_request ? 'chat_history' then madang.chat_history(p_caller, p_request->'chat_history') end,
        case when p_request ? 'opponent' then madang.stakes_json('duel', array[p_caller, (p_request->>'opponent')::uuid]) end,
        case when p_request ? 'duel_leaderboard' then madang.rating_board(p_caller, 'duel') end,
        case when not p_request ? 'own_names' and p_request ? 'room' then madang.first_release_display_name(p_caller) end
      ]) lookups (name, value)
    where value is not null);
end $$;

-- `p_request` is a game's `LoadPlan`, with the `caller` and their idempotency `key`.
create or replace function public.madang_load(p_request jsonb) returns json
language plpgsql stable security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_caller uuid := (p_request->>'caller')::uuid;
  v_receipt json;
  v_denial json;
  v_mud record;
  v_word_chain json;
  v_lookups json;
begin
  if p_request ? 'key' then
    select json_build_object('receipt', madang.receipt_json(r)) into v_receipt
    from madang.receipt r where player_id = v_caller and key = p_request->>'key' and expires_at > v_now;
    if found then
      return v_receipt;
    end if;
  end if;

  if v_caller is not null then
    -- Only `sync` asks for a page.
    v_denial := coalesce(madang.entry_denial(v_caller), case when not p_request ? 'page' then madang.maintenance_denial() end);
    if v_denial is not null then
      return json_build_object('denied', v_denial);
    end if;
  end if;

  if p_request ? 'unless' and madang.tag_holds(v_caller, p_request, v_now) then
    return json_build_object('snapshot', json_build_object(
      'now', floor(extract(epoch from v_now) * 1000), 'players', '[]'::json, 'world', madang.world_json(),
      'readings', '{"is_unchanged":true}'::json));
  end if;

  v_mud := madang.load_mud(p_request, v_caller, v_now);
  if p_request ?| array['room', 'report', 'overdue'] then
    v_word_chain := madang.load_word_chain(p_request, v_caller);
  end if;
  if p_request ?| array['page', 'outcome_of', 'opponent', 'person', 'fight_log', 'chat_history', 'duel_leaderboard']
    or (p_request ? 'room' and not p_request ? 'own_names')
  then
    v_lookups := madang.load_lookups(p_request, v_caller, v_mud.fight_id, v_now);
  end if;

  return json_build_object('snapshot', json_build_object(
    'now', floor(extract(epoch from v_now) * 1000),
    'players', v_mud.players,
    'fight', v_mud.fight,
    'expelled', v_mud.expelled,
    'challenges', v_mud.challenges,
    'world', v_mud.world,
    'settings_version', madang.settings_version(),
    'word_chain', v_word_chain,
    'social', case when p_request ? 'social' then madang.load_social(v_caller, p_request->'social') end,
    'readings', v_lookups));
end $$;

-- `p_change` is the edge crate's `Change`. Its players and events are in lock order.
create or replace function public.madang_commit(p_change jsonb) returns json
language plpgsql security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_receipt jsonb := p_change->'receipt';
  v_matches jsonb := coalesce(p_change->'matches', '[]');
  v_players jsonb := coalesce(p_change->'players', '[]');
  v_events jsonb := coalesce(p_change->'events', '[]');
  v_caller uuid := coalesce((p_change->>'caller')::uuid, madang.first_release_caller(p_change));
  v_answer json;
  v_receipt_bytes integer := 0;
  v_event jsonb;
  v_payers uuid[];
  -- Null unless the caller asked for their own events in the answer.
  v_inlined jsonb := case when p_change ? 'inline_events' then '[]'::jsonb end;
begin
  if v_caller is null then
    -- What the sweep stores is shared between those who left it to fall due.
    v_payers := array(select player_id from madang.seat where match_id = (v_matches#>>'{0,id}')::uuid order by player_id);
  else
    v_payers := array[v_caller];
    -- A racing copy of the request waits here, and then finds the key taken.
    perform madang.lock_writer(v_caller);
    if v_receipt is not null then
      select json_build_object('repeat', madang.receipt_json(r)) into v_answer
      from madang.receipt r where player_id = v_caller and key = v_receipt->>'key' and expires_at > v_now;
      if found then
        return v_answer;
      end if;
    end if;
    if p_change ? 'recalled' and not madang.premises_hold(v_caller, p_change->'recalled', v_now) then
      raise sqlstate 'PT409';
    end if;
    v_answer := madang.commit_denial(v_caller, p_change);
    if v_answer is not null then
      return json_build_object('denied', v_answer);
    end if;
  end if;

  if p_change ? 'unreadable' then
    perform madang.set_aside((p_change#>>'{unreadable,id}')::uuid, (p_change#>>'{unreadable,version}')::bigint);
  end if;
  if p_change ? 'found_no_room' then
    -- Two quick matches at once should meet, and not wait in a room each.
    perform pg_advisory_xact_lock(hashtextextended('madang.quick_match', 0));
    if exists (select from madang.open_rooms(v_caller, p_change->'found_no_room')) then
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
      perform madang.write_seats(v_matches->i, v_now);
    end if;
  end loop;
  if p_change ? 'challenges' then
    perform madang.write_challenges(p_change->'challenges', v_now);
  end if;
  if p_change ? 'word_result' then
    perform madang.store_word_result(
      p_change->'word_result', coalesce(p_change->'word_placings', madang.first_release_placings(p_change->'word_result')));
  end if;
  if p_change ? 'duel_ratings' then
    perform madang.store_ratings('duel', p_change->'duel_ratings');
  end if;
  if p_change ? 'word_ratings' then
    perform madang.store_ratings('word', p_change->'word_ratings');
  end if;
  if p_change#>>'{tally,name}' = 'unknown_word' then
    perform madang.want_word(p_change#>>'{tally,value}');
  end if;
  for i in 0 .. coalesce(jsonb_array_length(p_change->'chat'), 0) - 1 loop
    perform madang.write_chat(p_change->'chat'->i);
  end loop;
  if p_change ? 'block' then
    perform madang.write_block(v_caller, p_change->'block');
  end if;
  if p_change ? 'report' then
    perform madang.write_report(v_caller, p_change->'report');
  end if;

  for i in 0 .. jsonb_array_length(v_events) - 1 loop
    v_event := v_events->i;
    if v_event->>'topic' like 'map:%' then
      perform madang.tell_map(substr(v_event->>'topic', 5), v_event->'payload');
    elsif v_event ? 'contact' and (v_event#>>'{contact,from}')::uuid = any (madang.blocked_by((v_event#>>'{contact,to}')::uuid)) then
      continue;
    elsif v_inlined is not null and v_event->>'topic' = 'player:' || v_caller then
      v_inlined := v_inlined || madang.store_event(v_event->>'topic', v_event->'payload', v_now, null);
    else
      perform madang.announce(v_event->>'topic', v_event->'payload', v_now, (v_event->>'seq')::bigint);
    end if;
  end loop;

  if v_receipt is not null then
    v_receipt_bytes := madang.write_receipt(v_caller, v_receipt, case
      when v_inlined = '[]' then 'empty'::int8range
      when v_inlined is not null then int8range((v_inlined->0->'seq')::bigint, (v_inlined->(-1)->'seq')::bigint, '[]') end, v_now);
  end if;
  for i in 1 .. cardinality(v_payers) loop
    perform madang.charge(v_payers[i], madang.lasting_bytes(p_change) / cardinality(v_payers), v_receipt_bytes);
  end loop;
  if p_change ? 'pace' then
    perform madang.count_paced_change(v_caller);
  end if;
  return json_build_object('committed', json_build_object('now', floor(extract(epoch from v_now) * 1000), 'events', v_inlined::text));
exception
  -- An answer and not an error: conflicts are routine, and some versions of PostgREST retry class 40 for ever.
  when sqlstate 'PT409' or deadlock_detected then
    return case when p_change ? 'recalled' then public.madang_load(p_change#>'{recalled,load}') else '{"stale":{}}'::json end;
end $$;

-- What a commit has added to the database, its receipt apart. A step is measured as it was compressed.
create or replace function madang.lasting_bytes(p_change jsonb) returns bigint
language plpgsql set search_path = '' as $$
declare
  v_bytes bigint := 0;
  v_part jsonb;
begin
  for i in 0 .. coalesce(jsonb_array_length(p_change->'matches'), 0) - 1 loop
    v_part := p_change->'matches'->i;
    if not v_part ? 'version' then
      v_bytes := v_bytes + madang.row_bytes() + octet_length(v_part->>'document');
    end if;
    -- Postgres compresses no row that is shorter than this.
    if octet_length(v_part#>>'{step,record}') < 1900 then
      v_bytes := v_bytes + madang.row_bytes() + octet_length(v_part#>>'{step,record}');
    elsif v_part ? 'step' then
      v_bytes := v_bytes + madang.row_bytes() + (
        select pg_column_size(record) from madang.step
        where match_id = (v_part#>>'{step,match_id}')::uuid and no = (v_part#>>'{step,no}')::integer);
    end if;
  end loop;
  -- Those are kept for a week, twice as long as anything else that comes in bulk.
  v_bytes := 2 * v_bytes;
  for i in 0 .. coalesce(jsonb_array_length(p_change->'players'), 0) - 1 loop
    v_part := p_change->'players'->i;
    -- Each stack has a row and an entry in the ledger, and so has gold.
    v_bytes := v_bytes + madang.row_bytes() * (
      2 * coalesce(jsonb_array_length(v_part->'stacks'), 0) + coalesce(jsonb_array_length(v_part->'emptied'), 0)
      + (v_part->'profile' ? 'gold')::integer);
  end loop;
  -- Realtime keeps a copy of each event, and each of a game's players one of its result.
  return v_bytes
    + coalesce(2 * (pg_column_size(p_change->'events') + madang.row_bytes() * jsonb_array_length(p_change->'events')), 0)
    + coalesce(pg_column_size(p_change->'tally') + madang.row_bytes(), 0)
    + coalesce(pg_column_size(p_change->'chat') + madang.row_bytes(), 0)
    + coalesce((pg_column_size(p_change->'word_result') + madang.row_bytes()) * jsonb_array_length(p_change->'word_placings'), 0);
end $$;

-- Supabase ends a cron job's statement after two minutes, and would undo all of it. These times add up to 85 s.
-- The ledger and the audit log are kept for good.
create or replace function madang.prune() returns void
language plpgsql set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_settings madang.settings := (select s from madang.settings s);
  v_stop_at timestamptz := clock_timestamp() + interval '5 s';
begin
  while madang.index_names() loop
    exit when clock_timestamp() >= v_stop_at;
  end loop;
  perform madang.prune_histories(v_settings, v_now);
  -- A receipt needs the events that went inline with it.
  perform madang.delete_in_batches('madang.event', format(
    'created_at <= %L', v_now - greatest(v_settings.keep_events, v_settings.keep_receipts)), 5000, '20 s');
  perform madang.delete_in_batches('madang.match', format(
    'ended_at <= %L and id not in (select unnest(match_ids) from madang.player_report where closed_at is null)',
    v_now - v_settings.keep_matches), 200, '25 s');
  perform madang.delete_in_batches('madang.player_day', format('day < %L', madang.korean_day(v_now) - 90), 5000, '5 s');
  perform madang.delete_in_batches('cron.job_run_details', format(
    $condition$start_time <= %L and jobid in (select jobid from cron.job where jobname like 'madang-%%')$condition$,
    v_now - v_settings.keep_cron_history), 5000, '5 s');
  -- A player's write may wait for one of these rows until this commits, so they come last.
  perform madang.delete_in_batches('madang.receipt', format('expires_at <= %L', v_now), 5000, '20 s');
  perform madang.delete_in_batches('madang.reply_base', format(
    'stored_at <= %L and not exists (select from madang.receipt r where r.player_id = reply_base.player_id and r.base_id = reply_base.id)',
    v_now - interval '30 minutes'), 1000, '5 s');
  delete from madang.challenge where expires_at <= v_now - interval '1 hour';
  delete from madang.unaccepted_challenge where ends_at <= v_now - interval '24 hours';
  delete from madang.rated_pair where met_at <= v_now - interval '14 days';
  delete from madang.wanted_word where last_refused_on < madang.korean_day(v_now) - 90;
  delete from madang.player_report where closed_at <= v_now - interval '90 days';
  delete from madang.announcement where until <= v_now;
  delete from madang.maintenance where ended_at <= v_now - interval '90 days';
end $$;

select madang.restore_access();

-- These lock the profiles, which players write. So they come last.
alter table madang.rating add foreign key (player_id) references public.profiles on delete cascade;
alter table madang.rated_pair add foreign key (player_id) references public.profiles on delete cascade;
alter table madang.rated_pair add foreign key (other_id) references public.profiles on delete cascade;
