-- What `./x admin` and `./x deploy` call. Grants go through the tables, so the ledger books them.

create function madang.grant_gold(p_player uuid, p_amount integer, p_reason text) returns integer
language sql set search_path = '' as $$
  select set_config('madang.reason', 'admin: ' || p_reason, true);
  update public.profiles set gold = gold + p_amount where id = p_player returning gold::integer;
$$;

-- In new stacks, whatever the player's load. Returns how many they now hold.
create function madang.grant_item(
  p_player uuid, p_item text, p_type text, p_stack_size integer, p_quantity integer, p_reason text) returns bigint
language sql set search_path = '' as $$
  select set_config('madang.reason', 'admin: ' || p_reason, true) from public.profiles where id = p_player for no key update;
  insert into public.inventory (user_id, item_id, item_type, quantity)
  select p_player, p_item, p_type, least(p_stack_size, p_quantity - given)
  from generate_series(0, p_quantity - 1, p_stack_size) given;
  select sum(quantity)::bigint from public.inventory where user_id = p_player and item_id = p_item;
$$;

-- The grants that were made with a key, so that a repeat pays nothing.
create table madang.keyed_grant (
  player_id uuid references public.profiles on delete cascade,
  key text,
  -- Such as `500 gold`.
  gift text not null,
  created_at timestamptz not null default now(),
  primary key (player_id, key)
);

-- Every operator's command that changed something, written in the transaction of the change.
create table madang.audit (
  id bigint generated always as identity primary key,
  created_at timestamptz not null default now(),
  -- The account that ran it, as its own machine names it.
  operator text not null,
  command text not null,
  -- No foreign key: the entry outlives the player.
  player_id uuid
);

-- It replaces one of the same kind. Returns when it ends.
create function madang.impose(p_player uuid, p_kind text, p_length interval, p_reason text) returns timestamptz
language plpgsql set search_path = '' as $$
declare
  v_until timestamptz := coalesce(madang.clock() + p_length, 'infinity');
begin
  if p_kind = 'ban' then
    perform madang.expel(p_player);
  end if;
  insert into madang.sanction values (p_player, p_kind, v_until, p_reason)
  on conflict (player_id, kind) do update set until = excluded.until, reason = excluded.reason;
  return v_until;
end $$;

-- Whether there was one in force. It lifts a ban that was made in Supabase's dashboard too.
create function madang.lift(p_player uuid, p_kind text) returns boolean
language plpgsql set search_path = '' as $$
declare
  v_denial json := case p_kind when 'ban' then madang.entry_denial(p_player) else madang.mute_denial(p_player) end;
begin
  delete from madang.sanction where player_id = p_player and kind = p_kind;
  update auth.users set banned_until = null where id = p_player and p_kind = 'ban' and banned_until is not null;
  return coalesce(v_denial->>'code' in ('banned', 'muted'), false);
end $$;

-- Ends a running match with no result, and without asking its rules, so that it works on one that they cannot read.
-- Its document and its steps stay as they are. Returns its players, or null if it was not running.
create function madang.cancel_match(p_match uuid) returns uuid[]
language plpgsql set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_players uuid[];
  v_player uuid;
begin
  update madang.match set version = version + 1, due_at = null, ended_at = v_now, listing = null
  where id = p_match and ended_at is null;
  if not found then
    return null;
  end if;
  insert into madang.match_mark values (p_match, 'cancelled');
  v_players := array(select player_id from madang.seat where match_id = p_match order by player_id);
  delete from madang.seat where match_id = p_match;
  foreach v_player in array v_players loop
    perform madang.announce('player:' || v_player, jsonb_build_object(
      'type', 'match_cancelled', 'matchId', p_match, 'message', '운영자가 승패 없이 게임을 끝냈습니다'), v_now);
  end loop;
  return v_players;
end $$;
