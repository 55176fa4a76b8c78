-- A nickname after the sign-up, and a player's own place on the word chain's leaderboards.

create or replace function madang.denial(p_code text, p_until timestamptz default null) returns json
language sql stable set search_path = '' as $$
  select json_strip_nulls(json_build_object(
    'code', p_code,
    'until', case when isfinite(p_until) then ceil(extract(epoch from p_until) * 1000) end,
    'message', case p_code
      when 'no_profile' then '계정 정보를 찾을 수 없습니다'
      when 'banned' then term || ' 이용이 정지된 계정입니다'
      when 'muted' then term || ' 채팅이 금지되었습니다'
      when 'too_fast' then '너무 빠릅니다. 잠시 후 다시 시도해주세요'
      when 'over_budget' then '이용량이 너무 많아 ' || term || ' 쉬어야 합니다'
      when 'invalid_message' then '메시지는 보이는 글자가 있는 한 줄로 1~200자여야 합니다'
      when 'invalid_name' then '이름은 공백 없이 1~12자여야 합니다'
      when 'name_taken' then '이미 사용 중인 이름입니다'
      when 'name_reserved' then '운영진으로 오해할 수 있는 이름은 쓸 수 없습니다'
      when 'already_named' then '이미 이름이 있습니다'
      when 'blocked' then '차단한 플레이어입니다'
      when 'too_many_blocks' then '차단 목록이 가득 찼습니다'
      when 'already_reported' then '이미 신고가 접수되어 검토 중입니다'
      when 'too_many_reports' then term || ' 더 신고할 수 없습니다'
      when 'unknown_match' then '함께한 게임을 찾을 수 없습니다'
    end))
  from coalesce(
    -- Rounded up, so that the time it names is never too early.
    to_char((p_until + interval '59.999 s') at time zone 'Asia/Seoul', 'YYYY"년" FMMM"월" FMDD"일" HH24:MI"(한국 시간)까지"'),
    '영구적으로') term
$$;

create function madang.nickname_denial(p_player uuid, p_wanted jsonb) returns json
language plpgsql set search_path = '' as $$
begin
  if exists (select from public.profiles where id = p_player and coalesce("character"->>'name', nickname, '') <> '') then
    return madang.denial('already_named');
  end if;
  return coalesce(madang.mute_denial(p_player), madang.name_denial(p_player, madang.tidy_name(p_wanted)));
end $$;

create function madang.own_standing(p_player uuid, p_week date, p_leaderboard json) returns json
language sql stable set search_path = '' as $$
  select coalesce(
    (select listed from json_array_elements(p_leaderboard) listed where listed->>'player_id' = p_player::text),
    (select to_json(own) from (
      select (select 1 + count(*) from madang.word_standing above where week = p_week and (score, wins) > (mine.score, mine.wins)) as rank,
        player_id, name, score, games, wins
      from madang.word_standing mine where player_id = p_player and week = p_week) own))
$$;

create or replace function madang.report(p_caller uuid, p_name text) returns json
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

create or replace function madang.commit_denial(p_caller uuid, p_change jsonb) returns json
language plpgsql set search_path = '' as $$
declare
  v_line jsonb := p_change#>'{chat,0}';
  v_new_name text := p_change#>>'{players,0,profile,character,name}';
  -- Someone who cannot leave a shared room would hold the others up.
  v_denial json := case when (p_change->'is_commanded')::boolean and p_change->>'pace' is distinct from 'counted'
    then madang.budget_denial(p_caller) end;
begin
  -- A ban may have come since the load, and would have found no seat to take.
  if p_change @? '$.matches[*].seats' then
    v_denial := coalesce(madang.entry_denial(p_caller), v_denial);
  end if;
  if v_denial is not null then
    return v_denial;
  elsif v_line is not null then
    return madang.line_denial(p_caller, (v_line->>'recipient_id')::uuid, v_line->>'content', (v_line->>'created_at')::timestamptz);
  elsif v_new_name is not null then
    return coalesce(madang.mute_denial(p_caller), madang.name_denial(p_caller, v_new_name));
  elsif p_change#>'{challenges,made,0}' is not null then
    return madang.contact_denial(p_caller, (p_change#>>'{challenges,made,0,targetId}')::uuid);
  elsif p_change->>'pace' = 'limited' then
    return madang.pace_denial(p_caller);
  elsif p_change ? 'block' then
    return madang.block_denial(p_caller, p_change->'block');
  elsif p_change ? 'report' then
    return madang.report_denial(p_caller, p_change->'report');
  elsif p_change ? 'nickname' then
    return madang.nickname_denial(p_caller, p_change->'nickname');
  end if;
  return null;
end $$;

select madang.restore_access();
