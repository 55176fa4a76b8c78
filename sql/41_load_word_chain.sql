-- The word chain's part of the load. Its request and its answer are in the word crate's `load.rs`.

create function madang.find_room(p_caller uuid, p_query jsonb) returns uuid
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
    select id into v_id from madang.open_rooms(p_caller, p_query - 'by') limit 1;
  elsif v_id is null and p_query->>'by' = 'own_else_code' then
    select id into v_id from madang.match where listing is not null and listing->>'join_code' = p_query->>'code';
  elsif v_id is null and p_query->>'by' = 'own_else_id' and exists (
    select from madang.seat where match_id = (p_query->>'id')::uuid and player_id = any (madang.kept_apart_from(p_caller)))
  then
    -- It is gone from their list, and must seem to have closed.
    return null;
  end if;
  return coalesce(v_id, (p_query->>'id')::uuid);
end $$;

create function madang.report(p_caller uuid, p_name text) returns json
language sql stable set search_path = '' as $$
  select case p_name
    when 'rooms' then (select coalesce(json_agg(listing), '[]') from madang.open_rooms(p_caller, '{}'))
    when 'leaderboard' then (
      select json_build_object(
        'all_time', all_time, 'own_all_time', madang.own_standing(p_caller, '-infinity', all_time),
        'this_week', this_week, 'own_this_week', madang.own_standing(p_caller, monday, this_week),
        'ratings', madang.rating_board(p_caller, 'word'))
      from madang.korean_week(madang.clock()) monday, madang.leaderboard('-infinity') all_time, madang.leaderboard(monday) this_week)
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
