-- Bans and mutes, and accounts that Supabase Auth has banned or deleted. A token outlives all of these.

create table madang.sanction (
  player_id uuid references public.profiles on delete cascade,
  kind text check (kind in ('ban', 'mute')),
  -- Infinity if it has no end.
  until timestamptz not null,
  -- For operators. The player is not told it.
  reason text not null,
  primary key (player_id, kind)
);

-- Why this player may do nothing at all.
create function madang.entry_denial(p_player uuid) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_until timestamptz;
begin
  select greatest(u.banned_until, s.until) into v_until
  from auth.users u left join madang.sanction s on s.player_id = u.id and s.kind = 'ban'
  where u.id = p_player and u.deleted_at is null;
  if not found then
    return madang.denial('no_profile');
  elsif v_until is not null and v_until > madang.clock() then
    return madang.denial('banned', v_until);
  end if;
  return null;
end $$;

-- Why this player may show no text of their own to others.
create function madang.mute_denial(p_player uuid) returns json
language sql stable set search_path = '' as $$
  select madang.denial('muted', until) from madang.sanction
  where player_id = p_player and kind = 'mute' and until > madang.clock()
$$;

-- Takes a player out of their matches. Each falls due at once, and the rules decide what becomes of it:
-- they find a room's member who has no seat, and a fighter whose seat is marked.
create function madang.expel(p_player uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform madang.lock_writer(p_player);
  with running as (
    update madang.match set version = version + 1, due_at = least(due_at, madang.clock())
    where id in (select match_id from madang.seat where player_id = p_player) and ended_at is null
    returning id
  )
  update madang.seat set is_expelled = true where player_id = p_player and slot = 'fight' and match_id in (select id from running);
  delete from madang.seat where player_id = p_player and slot <> 'fight';
  delete from madang.challenge where p_player in (challenger_id, target_id);
end $$;

create function madang.on_account_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if madang.entry_denial(new.id) is not null then
    perform madang.expel(new.id);
  end if;
  return null;
end $$;

-- No column list or condition: either would keep Auth's own migrations from altering those columns.
create trigger madang_expel after update on auth.users
for each row execute function madang.on_account_change();
