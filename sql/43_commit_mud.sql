-- The MUD's own tables in the commit. What it is given is the mud crate's `Writes`.

-- `profile` holds only the columns that changed.
create function madang.write_profile(p_player jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_patch jsonb := p_player->'profile';
  v_written uuid;
begin
  if p_player ? 'as_opponent' then
    -- Their version is not checked, or they could put off this commit for ever by raising it.
    update public.profiles p
    set version = p.version + 1,
      (stamina, stamina_updated_at) = (
        select accrued.stamina - cost, accrued.updated_at
        from madang.stamina_at(p.stamina, p.stamina_updated_at, p.max_stamina, madang.clock()) accrued)
    from cast(p_player#>>'{as_opponent,stamina_cost}' as integer) cost
    where p.id = (p_player->>'id')::uuid
      and p.current_map_id = p_player#>>'{as_opponent,map_id}'
      and (madang.stamina_at(p.stamina, p.stamina_updated_at, p.max_stamina, madang.clock())).stamina >= cost
    returning p.id into v_written;
  elsif v_patch - array['stamina', 'stamina_updated_at', 'current_hp', 'current_mp'] = '{}' then
    -- A round of a fight changes no more than this, and its statement is planned only once.
    update public.profiles p
    set version = p.version + 1,
      stamina = coalesce((v_patch->'stamina')::integer, stamina),
      stamina_updated_at = coalesce((v_patch->>'stamina_updated_at')::timestamptz, stamina_updated_at),
      current_hp = case when v_patch ? 'current_hp' then (v_patch->>'current_hp')::integer else current_hp end,
      current_mp = case when v_patch ? 'current_mp' then (v_patch->>'current_mp')::integer else current_mp end
    where p.id = (p_player->>'id')::uuid and p.version = (p_player->>'version')::bigint
    returning p.id into v_written;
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

-- A challenge has no version. One that is withdrawn must still be there, and one that is made must not cross another.
create function madang.write_challenges(p_challenges jsonb, p_now timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  v_request jsonb;
  v_challenger uuid;
  v_target uuid;
  v_expires_at timestamptz;
begin
  for v_request in select jsonb_array_elements(p_challenges->'withdrawn') loop
    delete from madang.challenge where challenger_id = (v_request->>'challengerId')::uuid and request = v_request
    returning challenger_id, target_id into v_challenger, v_target;
    if not found then
      raise sqlstate 'PT409';
    elsif v_request = p_challenges->'accepted' then
      delete from madang.unaccepted_challenge
      where (challenger_id, target_id) in ((v_challenger, v_target), (v_target, v_challenger));
    else
      update madang.unaccepted_challenge set ends_at = p_now, was_declined = coalesce(v_request = p_challenges->'declined', false)
      where challenger_id = v_challenger and target_id = v_target;
    end if;
  end loop;

  for v_request in select jsonb_array_elements(p_challenges->'made') loop
    v_challenger := (v_request->>'challengerId')::uuid;
    v_target := (v_request->>'targetId')::uuid;
    v_expires_at := to_timestamp((v_request->>'expiresAt')::float8 / 1000);
    perform pg_advisory_xact_lock(
      hashtextextended('madang.pair:' || least(v_challenger, v_target) || greatest(v_challenger, v_target), 0));
    if exists (select from madang.challenge where challenger_id = v_target and target_id = v_challenger and expires_at > p_now) then
      raise sqlstate 'PT409';
    end if;
    insert into madang.challenge values (v_challenger, v_target, v_expires_at, v_request)
    on conflict (challenger_id) do update
    set target_id = excluded.target_id, expires_at = excluded.expires_at, request = excluded.request;
    insert into madang.unaccepted_challenge as u values (v_challenger, v_target, 1, v_expires_at, false)
    on conflict (challenger_id, target_id) do update set count = u.count + 1, ends_at = excluded.ends_at, was_declined = false;
  end loop;
end $$;
