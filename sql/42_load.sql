-- The one read of an action. STABLE, so all that it returns is from one snapshot.

-- The rules crate's `social::Snapshot`: whom the caller has blocked, and who the players that they named are.
create function madang.load_social(p_caller uuid, p_named jsonb) returns json
language sql stable set search_path = '' as $$
  with people as (
    select id, id = any (madang.blocked_by(p_caller)) as is_blocked, madang.entry_denial(id) is not null as is_barred,
      left(coalesce("character"->>'name', nickname), 24) as name
    from public.profiles
    where id = any (madang.blocked_by(p_caller) || array(select jsonb_array_elements_text(p_named)::uuid))
  )
  select json_build_object('people', coalesce(json_agg(people order by name, id), '[]')) from people
$$;

-- What few requests ask for. A lookup that was not asked for, or found nothing, is left out.
create function madang.load_lookups(p_request jsonb, p_caller uuid, p_fight uuid, p_now timestamptz) returns json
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
create function public.madang_load(p_request jsonb) returns json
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
