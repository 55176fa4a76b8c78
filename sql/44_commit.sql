-- The one write of an action. Locks are taken in one order: the caller's turn to write, matches, profiles by id,
-- their child rows, streams by topic, then usage. Whatever finds its snapshot out of date raises PT409.

create function madang.write_match(p_match jsonb, p_now timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  v_id uuid := (p_match->>'id')::uuid;
  v_due_at timestamptz := to_timestamp((p_match->>'due_at')::float8 / 1000);
  v_ended_at timestamptz := case when v_due_at is null then p_now end;
begin
  if p_match ? 'version' then
    update madang.match
    set version = version + 1, due_at = v_due_at, ended_at = v_ended_at,
        listing = p_match->'listing', document = (p_match->>'document')::json
    where id = v_id and version = (p_match->>'version')::bigint;
  else
    insert into madang.match (id, kind, due_at, ended_at, seed_hash, listing, document)
    values (v_id, p_match->>'kind', v_due_at, v_ended_at, p_match->>'seed_hash', p_match->'listing', (p_match->>'document')::json)
    on conflict (id) do nothing;
  end if;
  if not found then
    raise sqlstate 'PT409';
  end if;
  if p_match ? 'step' then
    insert into madang.step
    values ((p_match#>>'{step,match_id}')::uuid, (p_match#>>'{step,no}')::integer, p_match#>>'{step,record}');
  end if;
end $$;

create function madang.set_aside(p_match uuid, p_version bigint) returns void
language sql set search_path = '' as $$
  insert into madang.unreadable_match
  select id, version from madang.match where id = p_match and version = p_version for key share
  on conflict (match_id) do update set version = excluded.version
$$;

-- Without its players no release could finish it, so it ends. Its document and its steps stay as they are.
-- This locks a match out of order, which is rare enough to leave to the retry after a deadlock.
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
  on conflict (player_id, slot) do update set match_id = v_id, is_expelled = false
  where exists (select from madang.match where id = s.match_id and ended_at is not null);
  if exists (select from madang.seat where player_id = any (v_players) and slot = v_slot and match_id <> v_id) then
    raise sqlstate 'PT409';
  end if;
end $$;

-- `p_change` is the edge crate's `Change`. Its players and events are in lock order.
create function public.madang_commit(p_change jsonb) returns json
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
  if p_change ? 'nickname' then
    update public.profiles set nickname = madang.tidy_name(p_change->'nickname'), version = version + 1 where id = v_caller;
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
