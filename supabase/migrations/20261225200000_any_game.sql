-- Matches of any kind, matches that a release cannot read, and a load in one part for each game.
-- Workers of the previous release keep working on this schema.

alter table madang.match drop constraint match_kind_check;
alter table madang.seat drop constraint seat_slot_check;

create table madang.unreadable_match (
  match_id uuid primary key references madang.match on delete cascade,
  version bigint not null
);

create table madang.swept_match (
  match_id uuid primary key references madang.match on delete cascade,
  swept_at timestamptz not null
);
insert into madang.swept_match select id, swept_at from madang.match where swept_at is not null;
alter table madang.match drop column swept_at;

drop function madang.announce, madang.open_rooms, madang.store_word_result, madang.write_seats;

create function madang.is_set_aside(p_match uuid, p_version bigint) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return exists (select from madang.unreadable_match where match_id = p_match and version = p_version);
end $$;

create function madang.match_json(p_match madang.match) returns json
language plpgsql stable set search_path = '' as $$
begin
  return case when p_match.id is not null then json_build_object(
    'id', p_match.id, 'version', p_match.version, 'is_running', p_match.ended_at is null,
    'is_set_aside', madang.is_set_aside(p_match.id, p_match.version), 'document', p_match.document) end;
end $$;

create or replace function madang.is_fighting(p_player uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return exists (
    select from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = p_player and s.slot = 'fight' and m.ended_at is null and not madang.is_set_aside(m.id, m.version));
end $$;

create or replace function madang.on_profile_delete() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_fight uuid := (
    select m.id from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = old.id and s.slot = 'fight' and m.ended_at is null);
begin
  if exists (select from madang.seat where match_id = v_fight and player_id <> old.id) then
    update madang.match set version = version + 1, due_at = least(due_at, madang.clock())
    where id = v_fight and ended_at is null;
  else
    delete from madang.match where id = v_fight;
    delete from madang.step where match_id = v_fight;
  end if;
  return old;
end $$;

create function madang.announce(p_topic text, p_payload jsonb, p_now timestamptz, p_seq bigint default null) returns void
language plpgsql set search_path = '' as $$
declare
  v_seq bigint;
  v_payload jsonb;
begin
  insert into madang.stream as s values (p_topic, coalesce(p_seq, 1))
  on conflict (topic) do update set seq = coalesce(p_seq, s.seq + 1)
  returning seq into v_seq;
  v_payload := p_payload || jsonb_build_object('seq', v_seq);
  insert into madang.event values (p_topic, v_seq, p_now, v_payload);
  perform realtime.send(v_payload, p_payload->>'type', p_topic, true);
end $$;

create or replace function madang.may_follow(p_player uuid, p_topic text) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return coalesce(p_topic = 'player:' || p_player, false) or exists (
    select from madang.seat where player_id = p_player and slot <> 'fight' and p_topic = 'room:' || match_id);
end $$;

create function madang.store_word_result(p_result jsonb, p_placings jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_ended_at timestamptz := to_timestamp((p_result->>'ended_at')::float8 / 1000);
begin
  with placings as (
    select given.* from jsonb_to_recordset(p_placings) given (player_id uuid, name text, score bigint, won boolean)
    -- An account may have been deleted during the game.
    join public.profiles p on p.id = given.player_id
  ), remembered as (
    insert into madang.word_result select player_id, v_ended_at, (p_result->>'game_id')::uuid, p_result from placings
  )
  insert into madang.word_standing as s
  select player_id, week, name, score, 1, won::integer
  from placings, unnest(array['-infinity'::date, madang.korean_week(v_ended_at)]) week
  order by player_id, week
  on conflict (player_id, week) do update
  set name = excluded.name, score = s.score + excluded.score, games = s.games + 1, wins = s.wins + excluded.wins;
end $$;

create function madang.open_rooms(p_filter jsonb) returns table (id uuid, listing jsonb)
language sql stable set search_path = '' as $$
  select id, listing from madang.match
  where listing is not null and kind = 'room' and listing @> jsonb_strip_nulls(p_filter)
    and due_at > (select madang.clock()) and not madang.is_set_aside(id, version)
  -- The first release's listings have no priority.
  order by coalesce(listing->'priority', listing->'member_count') desc, due_at
  limit 50
$$;

create function madang.world_json() returns json
language plpgsql stable set search_path = '' as $$
begin
  return (
    select json_build_object(
      'skirmish_rewards', s.skirmish_rewards,
      'calendar', json_build_object(
        'day', json_build_object(
          'epoch', coalesce(floor(extract(epoch from g.game_epoch) * 1000), 0),
          'length_ms', (coalesce(g.day_cycle_hours, 2)::float8 * 3600000)::bigint),
        'weather', json_build_object(
          'epoch', coalesce(floor(extract(epoch from g.weather_epoch) * 1000), 0),
          'length_ms', (coalesce(g.weather_cycle_hours, 1)::float8 * 3600000)::bigint)))
    from madang.settings s left join public.game_settings g on g.id = 'global');
end $$;

create function madang.load_mud(
  p_request jsonb, p_caller uuid, p_now timestamptz,
  out fight_id uuid, out fight json, out players json[], out challenges json, out world json)
language plpgsql stable set search_path = '' as $$
declare
  v_opponent uuid := (p_request->>'opponent')::uuid;
  v_fight madang.match;
  v_player_ids uuid[];
  v_id uuid;
begin
  players := '{}';
  if p_request ? 'overdue' then
    select * into v_fight from madang.match
    where id = (p_request->>'overdue')::uuid and kind in ('battle', 'duel', 'skirmish');
  elsif (p_request->'mud')::boolean then
    select m.* into v_fight from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = p_caller and s.slot = 'fight';
    v_player_ids := array[p_caller];
  end if;
  if v_fight.due_at is not null and (v_fight.kind = 'duel' or p_caller is null) then
    v_player_ids := array(select player_id from madang.seat where match_id = v_fight.id);
  end if;
  if v_player_ids is null then
    return;
  end if;
  if v_opponent <> all (v_player_ids) then
    v_player_ids := v_player_ids || v_opponent;
  end if;

  fight_id := v_fight.id;
  fight := madang.match_json(v_fight);
  world := madang.world_json();
  foreach v_id in array v_player_ids loop
    players := players || madang.player_json(v_id);
  end loop;
  if p_request ? 'challenges' then
    select json_agg(request order by challenger_id) into challenges from madang.challenge
    where expires_at > p_now and (challenger_id = any (v_player_ids) or target_id = any (v_player_ids));
  end if;
end $$;

create or replace function madang.find_room(p_caller uuid, p_query jsonb) returns uuid
language plpgsql stable set search_path = '' as $$
declare
  v_id uuid;
begin
  if p_query->>'by' <> 'id' then
    -- A room that is set aside does not keep its members from another.
    select m.id into v_id from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = p_caller and s.slot = 'room' and (p_query->>'by' = 'own' or not madang.is_set_aside(m.id, m.version));
  end if;
  if v_id is null and p_query->>'by' = 'own_else_open' then
    select id into v_id from madang.open_rooms(p_query - 'by') limit 1;
  end if;
  return coalesce(v_id, (p_query->>'id')::uuid);
end $$;

create or replace function madang.report(p_caller uuid, p_name text) returns json
language sql stable set search_path = '' as $$
  select case p_name
    when 'rooms' then (select coalesce(json_agg(listing), '[]') from madang.open_rooms('{}'))
    when 'leaderboard' then json_build_object(
      'all_time', madang.leaderboard('-infinity'),
      'this_week', madang.leaderboard(madang.korean_week(madang.clock())))
    when 'history' then (
      select coalesce(json_agg(result), '[]')
      from (select result from madang.word_result where player_id = p_caller order by ended_at desc limit 20) latest)
  end
$$;

create function madang.load_word_chain(p_request jsonb, p_caller uuid) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_room_id uuid := (p_request->>'overdue')::uuid;
  v_room madang.match;
  v_revision bigint;
  v_edits json;
  v_own_names json;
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
  return json_build_object('room', madang.match_json(v_room), 'edits', v_edits, 'own_names', v_own_names);
end $$;

create function madang.load_lookups(p_request jsonb, p_caller uuid, p_fight uuid, p_now timestamptz) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_topic text := coalesce(p_request#>>'{page,stream}', 'player:' || p_caller);
begin
  return (
    select json_object_agg(name, value) from unnest(
      array['page', 'outcome', 'opponent_is_fighting', 'people', 'fight_log', 'chat_history', 'display_name'],
      array[
        case when p_request ? 'page' and madang.may_follow(p_caller, v_topic) then
          madang.page_of_events(v_topic, (p_request#>>'{page,after}')::bigint) end,
        case when p_request ? 'outcome_of' then (
          select reply::json from madang.receipt
          where player_id = p_caller and key = p_request->>'outcome_of' and expires_at > p_now) end,
        case when p_request ? 'opponent' then to_json(madang.is_fighting((p_request->>'opponent')::uuid)) end,
        case when p_request ? 'person' then madang.find_people(p_caller, p_request->'person') end,
        case when p_request ? 'fight_log' and p_fight is not null then madang.fight_log(p_caller, p_fight) end,
        case when p_request ? 'chat_history' then madang.chat_history(p_caller, p_request->'chat_history') end,
        case when not p_request ? 'own_names' and p_request ? 'room' then madang.first_release_display_name(p_caller) end
      ]) lookups (name, value)
    where value is not null);
end $$;

create or replace function public.madang_load(p_request jsonb) returns json
language plpgsql stable security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_caller uuid := (p_request->>'caller')::uuid;
  v_receipt json;
  v_mud record;
  v_word_chain json;
  v_lookups json;
begin
  if p_request ? 'key' then
    select json_build_object('receipt', json_build_object('fingerprint', fingerprint, 'reply', reply)) into v_receipt
    from madang.receipt where player_id = v_caller and key = p_request->>'key' and expires_at > v_now;
    if found then
      return v_receipt;
    end if;
  end if;

  v_mud := madang.load_mud(p_request, v_caller, v_now);
  if p_request ?| array['room', 'report', 'overdue'] then
    v_word_chain := madang.load_word_chain(p_request, v_caller);
  end if;
  if p_request ?| array['page', 'outcome_of', 'opponent', 'person', 'fight_log', 'chat_history']
    or (p_request ? 'room' and not p_request ? 'own_names')
  then
    v_lookups := madang.load_lookups(p_request, v_caller, v_mud.fight_id, v_now);
  end if;

  return json_build_object('snapshot', json_build_object(
    'now', floor(extract(epoch from v_now) * 1000),
    'players', v_mud.players,
    'fight', v_mud.fight,
    'challenges', v_mud.challenges,
    'world', v_mud.world,
    'word_chain', v_word_chain,
    'readings', v_lookups));
end $$;

create or replace function madang.write_profile(p_player jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_patch jsonb := p_player->'profile';
  v_written uuid;
begin
  if v_patch - array['stamina', 'stamina_updated_at', 'current_hp', 'current_mp'] = '{}' then
    -- A round of a fight changes no more than this, and its statement is planned only once.
    update public.profiles p
    set version = p.version + 1,
      stamina = coalesce((v_patch->'stamina')::integer, stamina),
      stamina_updated_at = coalesce((v_patch->>'stamina_updated_at')::timestamptz, stamina_updated_at),
      current_hp = case when v_patch ? 'current_hp' then (v_patch->>'current_hp')::integer else current_hp end,
      current_mp = case when v_patch ? 'current_mp' then (v_patch->>'current_mp')::integer else current_mp end
    where p.id = (p_player->>'id')::uuid and p.version = (p_player->>'version')::bigint
    returning p.id into v_written;
  elsif v_patch ? 'character' and not madang.claim_name(v_patch#>>'{character,name}') then
    raise sqlstate 'PT409';
  else
    execute format(
      $update$
        update public.profiles p
        set version = p.version + 1,
          cured_injuries = case when $1 ? 'injuries' then '[]' else p.cured_injuries end,
          (%1$s) = (select %1$s from jsonb_populate_record(p, $1))
        from (select $2 as p_player) given
        where p.id = (p_player->>'id')::uuid and p.version = (p_player->>'version')::bigint
        returning p.id
      $update$,
      (select string_agg(quote_ident(name), ', ') from jsonb_object_keys(v_patch) name))
    into v_written
    using v_patch, p_player;
  end if;
  if v_written is null then
    raise sqlstate 'PT409';
  end if;
end $$;

create function madang.set_aside(p_match uuid, p_version bigint) returns void
language sql set search_path = '' as $$
  insert into madang.unreadable_match
  select id, version from madang.match where id = p_match and version = p_version for key share
  on conflict (match_id) do update set version = excluded.version
$$;

create function madang.give_up(p_match uuid, p_version bigint, p_now timestamptz) returns void
language plpgsql set search_path = '' as $$
begin
  update madang.match set version = version + 1, due_at = null, ended_at = p_now, listing = null
  where id = p_match and version = p_version;
  if not found then
    raise sqlstate 'PT409';
  end if;
  perform madang.set_aside(p_match, p_version + 1);
  delete from madang.seat where match_id = p_match;
end $$;

create function madang.write_seats(p_match jsonb, p_now timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  v_id uuid := (p_match->>'id')::uuid;
  v_slot text := coalesce(p_match->>'slot', madang.first_release_slot(p_match->>'kind'));
  v_players uuid[] := array(select jsonb_array_elements_text(p_match->'seats')::uuid);
begin
  perform madang.give_up(m.id, m.version, p_now)
  from madang.match m join madang.unreadable_match u on (u.match_id, u.version) = (m.id, m.version)
  where m.ended_at is null and m.id in (select match_id from madang.seat where player_id = any (v_players) and slot = v_slot);

  delete from madang.seat where match_id = v_id and player_id <> all (v_players);
  insert into madang.seat as s
  select id, v_slot, v_id from public.profiles where id = any (v_players) order by id
  on conflict (player_id, slot) do update set match_id = v_id
  where exists (select from madang.match where id = s.match_id and ended_at is not null);
  if exists (select from madang.seat where player_id = any (v_players) and slot = v_slot and match_id <> v_id) then
    raise sqlstate 'PT409';
  end if;
end $$;

create or replace function public.madang_commit(p_change jsonb) returns json
language plpgsql security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_receipt jsonb := p_change->'receipt';
  v_matches jsonb := coalesce(p_change->'matches', '[]');
  v_players jsonb := coalesce(p_change->'players', '[]');
  v_events jsonb := coalesce(p_change->'events', '[]');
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

  if p_change ? 'unreadable' then
    perform madang.set_aside((p_change#>>'{unreadable,id}')::uuid, (p_change#>>'{unreadable,version}')::bigint);
  end if;
  if p_change ? 'found_no_room' then
    -- Two quick matches at once should meet, and not wait in a room each.
    perform pg_advisory_xact_lock(hashtextextended('madang.quick_match', 0));
    if exists (select from madang.open_rooms(p_change->'found_no_room')) then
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
    perform madang.write_challenges(p_change->'challenges');
  end if;
  if p_change ? 'word_result' then
    perform madang.store_word_result(
      p_change->'word_result', coalesce(p_change->'word_placings', madang.first_release_placings(p_change->'word_result')));
  end if;
  for i in 0 .. coalesce(jsonb_array_length(p_change->'chat'), 0) - 1 loop
    perform madang.write_chat(p_change->'chat'->i);
  end loop;

  for i in 0 .. jsonb_array_length(v_events) - 1 loop
    if v_events->i->>'topic' like 'map:%' then
      perform realtime.send(v_events->i->'payload', v_events->i#>>'{payload,type}', v_events->i->>'topic', false);
    else
      perform madang.announce(v_events->i->>'topic', v_events->i->'payload', v_now, (v_events->i->>'seq')::bigint);
    end if;
  end loop;
  return '{"committed":{}}'::json;
exception
  -- An answer and not an error: conflicts are routine, and some versions of PostgREST retry class 40 for ever.
  when sqlstate 'PT409' or deadlock_detected then
    return '{"stale":{}}'::json;
end $$;

create function madang.first_release_display_name(p_player uuid) returns json
language plpgsql stable set search_path = '' as $$
begin
  return (select to_json(left(coalesce("character"->>'name', nickname, ''), 24)) from public.profiles where id = p_player);
end $$;

create function madang.first_release_slot(p_kind text) returns text
language sql immutable set search_path = '' as $$
  select case p_kind when 'room' then 'room' else 'fight' end
$$;

create function madang.first_release_placings(p_result jsonb) returns jsonb
language sql immutable set search_path = '' as $$
  select jsonb_agg(value || jsonb_build_object('player_id', key, 'won', value->>'rank' = '1'))
  from jsonb_each(p_result->'final_scores')
$$;

create or replace function public.madang_overdue(p_limit integer) returns json
language sql security definer set search_path = '' as $$
  select madang.note_delivery('sweep');
  with taken as (
    select m.id, m.due_at, failed.swept_at from madang.match m
    left join madang.swept_match failed on failed.match_id = m.id and failed.swept_at >= m.due_at
    where m.due_minute <= (select madang.clock()) and m.due_at <= (select madang.clock())
    order by failed.swept_at nulls first, m.due_at limit p_limit
    for no key update of m skip locked
  ), noted as (
    insert into madang.swept_match select id, (select madang.clock()) from taken
    on conflict (match_id) do update set swept_at = excluded.swept_at
  )
  select json_build_object('matches', array(select id from taken order by swept_at nulls first, case when swept_at is not null then random() end, due_at));
$$;

revoke all on madang.unreadable_match, madang.swept_match from public, anon, authenticated, service_role;
revoke all on function
  madang.is_set_aside, madang.match_json, madang.announce, madang.store_word_result, madang.open_rooms,
  madang.world_json, madang.load_mud, madang.load_word_chain, madang.load_lookups, madang.set_aside, madang.give_up,
  madang.write_seats, madang.first_release_display_name, madang.first_release_slot, madang.first_release_placings
from public, anon, authenticated, service_role;
