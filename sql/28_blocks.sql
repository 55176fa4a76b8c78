-- Who has blocked whom. Nothing that the blocked player can read shows it.

create table madang.block (
  blocker_id uuid references public.profiles on delete cascade,
  blocked_id uuid references public.profiles on delete cascade,
  primary key (blocker_id, blocked_id)
);
create index block_by_blocked on madang.block (blocked_id);

create function madang.blocked_by(p_player uuid) returns uuid[]
language plpgsql stable set search_path = '' as $$
begin
  return array(select blocked_id from madang.block where blocker_id = p_player order by blocked_id);
end $$;

-- Those with a block between them and this player, whoever made it.
create function madang.kept_apart_from(p_player uuid) returns uuid[]
language sql stable set search_path = '' as $$
  select madang.blocked_by(p_player) || array(select blocker_id from madang.block where blocked_id = p_player)
$$;

-- For a whisper or a challenge to someone whom the sender has blocked.
create function madang.contact_denial(p_sender uuid, p_recipient uuid) returns json
language sql stable set search_path = '' as $$
  select madang.denial('blocked') from madang.block where blocker_id = p_sender and blocked_id = p_recipient
$$;

-- `p_write` is the rules crate's `BlockWrite`.
create function madang.block_denial(p_caller uuid, p_write jsonb) returns json
language sql stable set search_path = '' as $$
  select madang.denial('too_many_blocks')
  where (p_write->'is_blocked')::boolean and cardinality(madang.blocked_by(p_caller)) >= 200
$$;

create function madang.write_block(p_caller uuid, p_write jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_other uuid := (p_write->>'player')::uuid;
begin
  if (p_write->'is_blocked')::boolean then
    insert into madang.block select p_caller, id from public.profiles where id = v_other on conflict do nothing;
    -- They could still take it up.
    delete from madang.challenge where challenger_id = p_caller and target_id = v_other;
  else
    delete from madang.block where blocker_id = p_caller and blocked_id = v_other;
  end if;
end $$;
