-- Guards on the tables that the existing client writes through the Data API. They judge the role
-- `authenticated` alone: inside our own functions the current user is their owner.

-- Its argument, if any, is the feature that must be open.
create function madang.guard_statement() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if tg_nargs > 0 then
    perform madang.require_open(tg_argv[0]);
  end if;
  perform madang.lock_own_profile(auth.uid());
  perform madang.require_peace(auth.uid());
  return null;
end $$;

create trigger madang_guard_battle before update of level, experience, gold, current_hp, current_mp on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('battle');

create trigger madang_guard_stamina before update of stamina, stamina_updated_at on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('stamina');

create trigger madang_guard_injuries before update of injuries on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('injuries');

create trigger madang_guard_traits before update of traits on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('traits');

create trigger madang_guard before insert or update on public.proficiencies
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('proficiency');

create trigger madang_guard_drops before insert on public.inventory
for each statement when (current_user = 'authenticated') execute function madang.guard_statement('battle');

create trigger madang_guard before update or delete on public.inventory
for each statement when (current_user = 'authenticated') execute function madang.guard_statement();

create function madang.guard_growth() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.require_open('battle');
  return new;
end $$;

create trigger madang_guard_growth before update on public.inventory
for each row when (current_user = 'authenticated' and new.quantity > old.quantity)
execute function madang.guard_growth();

create function madang.admit_writer() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.lock_own_profile(auth.uid());
  return null;
end $$;

-- Naming the current map needs no switch and no peace, so `guard_statement` would refuse too much.
create trigger madang_guard_mover before update of current_map_id on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.admit_writer();

create function madang.guard_move() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_altar text := coalesce((select map_id from madang.altar where religion_id = old.religion->>'id'), 'starting_village');
begin
  -- The client's own defeat: 1 HP, at the altar, whatever the links and the level.
  if madang.is_open('battle') and new.current_hp = 1 and new.current_map_id = v_altar then
    perform madang.require_peace(old.id);
  else
    perform madang.check_move(old, new.current_map_id);
  end if;
  return new;
end $$;

create trigger madang_guard_move before update on public.profiles
for each row when (current_user = 'authenticated' and new.current_map_id is distinct from old.current_map_id)
execute function madang.guard_move();

-- Whether there was one to spend.
create function madang.spend_whisper_charge(p_player uuid) returns boolean
language plpgsql set search_path = '' as $$
begin
  update public.profiles
  set whisper_charges = whisper_charges - 1, crystal_tier = case when whisper_charges > 1 then crystal_tier end
  where id = p_player and whisper_charges > 0;
  return found;
end $$;

create function madang.guard_chat() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_sender public.profiles := madang.lock_own_profile(new.sender_id);
begin
  new.sender_name := v_sender."character"->>'name';
  new.message_type := coalesce(new.message_type, 'normal');
  new.created_at := madang.clock();
  new.recipient_name := case when new.message_type = 'whisper' then left(new.recipient_name, 50) end;
  new.recipient_id := (select (array_agg(id))[1] from madang.named(new.recipient_name) having count(*) = 1);
  if new.sender_name is null then
    raise sqlstate 'PT403' using message = '캐릭터를 먼저 만들어주세요';
  elsif new.map_id is distinct from v_sender.current_map_id then
    raise sqlstate 'PT403' using message = '지금 있는 지역에서만 말할 수 있습니다';
  end if;
  perform madang.enforce(madang.line_denial(new.sender_id, new.recipient_id, new.content, new.created_at));
  if new.message_type not in ('normal', 'whisper') then
    raise sqlstate 'PT403' using message = '보낼 수 없는 종류의 메시지입니다';
  elsif new.message_type = 'whisper' and not madang.is_open('whispers') then
    if not madang.spend_whisper_charge(v_sender.id) then
      raise sqlstate 'PT403' using message = '통신용 크리스탈이 필요합니다';
    end if;
  end if;
  return new;
end $$;

create trigger madang_guard before insert on public.chat_messages
for each row when (current_user = 'authenticated') execute function madang.guard_chat();

-- The existing client broadcasts its own line on the public topic. This is how everyone else hears it.
create function madang.on_direct_line() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_payload jsonb := madang.chat_message_json(new)::jsonb || '{"type": "chat_message"}';
begin
  if new.message_type = 'normal' then
    perform realtime.send(v_payload, 'chat_message', 'map-chat:' || new.map_id, true);
  end if;
  perform madang.charge(new.sender_id, 2 * (pg_column_size(v_payload) + madang.row_bytes()));
  return null;
end $$;

create trigger madang_relay after insert on public.chat_messages
for each row when (current_user = 'authenticated') execute function madang.on_direct_line();
