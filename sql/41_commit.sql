-- The one write of an action. Locks are taken in one order: the request's key, matches, profiles by id,
-- their child rows, then streams by topic. Whatever finds its snapshot out of date raises PT409.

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

create function madang.write_seats(p_match jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_id uuid := (p_match->>'id')::uuid;
  v_slot text := case p_match->>'kind' when 'room' then 'room' else 'fight' end;
  v_players uuid[] := array(select jsonb_array_elements_text(p_match->'seats')::uuid);
begin
  delete from madang.seat where match_id = v_id and player_id <> all (v_players);
  insert into madang.seat as s
  select id, v_slot, v_id from public.profiles where id = any (v_players) order by id
  on conflict (player_id, slot) do update set match_id = v_id
  where exists (select from madang.match where id = s.match_id and ended_at is not null);
  if exists (select from madang.seat where player_id = any (v_players) and slot = v_slot and match_id <> v_id) then
    raise sqlstate 'PT409';
  end if;
end $$;

-- `profile` holds only the columns that changed.
create function madang.write_profile(p_player jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_patch jsonb := p_player->'profile';
begin
  if v_patch - array['stamina', 'stamina_updated_at', 'current_hp', 'current_mp'] = '{}' then
    -- A round of a fight changes no more than this, and need not build a whole row from JSON.
    update public.profiles p
    set version = p.version + 1,
      stamina = coalesce((v_patch->'stamina')::integer, stamina),
      stamina_updated_at = coalesce((v_patch->>'stamina_updated_at')::timestamptz, stamina_updated_at),
      current_hp = case when v_patch ? 'current_hp' then (v_patch->>'current_hp')::integer else current_hp end,
      current_mp = case when v_patch ? 'current_mp' then (v_patch->>'current_mp')::integer else current_mp end
    where p.id = (p_player->>'id')::uuid and p.version = (p_player->>'version')::bigint;
  elsif v_patch ? 'character' and not madang.claim_name(v_patch#>>'{character,name}') then
    raise sqlstate 'PT409';
  else
    update public.profiles p
    set version = p.version + 1,
      cured_injuries = case when v_patch ? 'injuries' then '[]' else p.cured_injuries end,
      (level, experience, gold, stamina, max_stamina, stamina_updated_at, current_hp, current_mp, current_map_id,
       "character", injuries, religion, karma, whisper_charges, crystal_tier, rest_since, rest_minutes, daily_casts) = (
        select level, experience, gold, stamina, max_stamina, stamina_updated_at, current_hp, current_mp, current_map_id,
          "character", injuries, religion, karma, whisper_charges, crystal_tier, rest_since, rest_minutes, daily_casts
        from jsonb_populate_record(p, v_patch))
    where p.id = (p_player->>'id')::uuid and p.version = (p_player->>'version')::bigint;
  end if;
  if not found then
    raise sqlstate 'PT409';
  end if;
end $$;

create function madang.write_belongings(p_player jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_id uuid := (p_player->>'id')::uuid;
begin
  if p_player ? 'emptied' then
    delete from public.inventory
    where user_id = v_id and id in (select jsonb_array_elements_text(p_player->'emptied')::uuid);
  end if;
  if p_player ? 'stacks' then
    insert into public.inventory (id, user_id, item_id, item_type, quantity, acquired_at, slot_index, equipped_slot)
    select id, v_id, item_id, item_type, quantity, acquired_at, slot_index, equipped_slot
    from jsonb_populate_recordset(null::public.inventory, p_player->'stacks')
    on conflict (id) do update
    set quantity = excluded.quantity, slot_index = excluded.slot_index, equipped_slot = excluded.equipped_slot;
  end if;
  if p_player ? 'proficiencies' then
    insert into public.proficiencies (user_id)
    select v_id where not exists (select from public.proficiencies where user_id = v_id);
    update public.proficiencies p
    set updated_at = now(),
      (weapon, magic, medical) = (select weapon, magic, medical from jsonb_populate_record(p, p_player->'proficiencies'))
    where user_id = v_id;
  end if;
  if p_player ? 'spells' then
    insert into public.spell_proficiency (user_id, spell_id, experience, cast_count, last_cast_at)
    select v_id, key, (value->>'experience')::integer, (value->>'cast_count')::integer, (value->>'last_cast_at')::timestamptz
    from jsonb_each(p_player->'spells')
    on conflict (user_id, spell_id) do update
    set experience = excluded.experience, cast_count = excluded.cast_count, last_cast_at = excluded.last_cast_at;
  end if;
end $$;

create function madang.write_challenges(p_challenges jsonb) returns void
language sql set search_path = '' as $$
  delete from madang.challenge where request in (select jsonb_array_elements(p_challenges->'withdrawn'))
    and challenger_id = any (array(select (jsonb_array_elements(p_challenges->'withdrawn')->>'challengerId')::uuid));
  insert into madang.challenge
  select (made->>'challengerId')::uuid, (made->>'targetId')::uuid, to_timestamp((made->>'expiresAt')::float8 / 1000), made
  from jsonb_array_elements(p_challenges->'made') made
  on conflict (challenger_id) do update
  set target_id = excluded.target_id, expires_at = excluded.expires_at, request = excluded.request;
$$;

-- `p_change` is the edge crate's `Change`. It arrives with its players and events already in lock order.
create function public.madang_commit(p_change jsonb) returns json
language plpgsql security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_receipt jsonb := p_change->'receipt';
  v_matches jsonb := p_change->'matches';
  v_players jsonb := p_change->'players';
  v_events jsonb := p_change->'events';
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

  if p_change ? 'found_no_room' then
    -- Two quick matches at once should meet, and not wait in a room each.
    perform pg_advisory_xact_lock(hashtextextended('madang.quick_match', 0));
    if exists (select from madang.open_rooms(p_change#>>'{found_no_room,preset}')) then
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
      perform madang.write_seats(v_matches->i);
    end if;
  end loop;
  if p_change ? 'challenges' then
    perform madang.write_challenges(p_change->'challenges');
  end if;
  if p_change ? 'word_result' then
    perform madang.store_word_result(p_change->'word_result');
  end if;
  for i in 0 .. coalesce(jsonb_array_length(p_change->'chat'), 0) - 1 loop
    perform madang.write_chat(p_change->'chat'->i);
  end loop;

  for i in 0 .. jsonb_array_length(v_events) - 1 loop
    if v_events->i->>'topic' like 'map:%' then
      perform realtime.send(v_events->i->'payload', v_events->i#>>'{payload,type}', v_events->i->>'topic', false);
    else
      perform madang.announce(v_events->i->>'topic', v_events->i->'payload', v_now);
    end if;
  end loop;
  return '{"committed":{}}'::json;
exception
  -- An answer and not an error: conflicts are routine, and some versions of PostgREST retry class 40 for ever.
  when sqlstate 'PT409' or deadlock_detected then
    return '{"stale":{}}'::json;
end $$;
