-- The one rule for a chat line, storing and sending it, and reading the history.

-- Emoji are joined and coloured by characters that draw nothing, so a line may hold those beside what is visible.
create function madang.line_denial(p_sender uuid, p_recipient uuid, p_content text, p_at timestamptz) returns json
language plpgsql stable set search_path = '' as $$
declare
  c_controls_and_line_breaks constant text := '[\u0001-\u001F\u007F-\u009F\u2028\u2029]';
  c_direction_controls constant text := '[\u061C\u200E\u200F\u202A-\u202E\u2066-\u2069]';
  v_free_at timestamptz;
begin
  if coalesce(length(p_content), 0) not between 1 and 200
    or p_content ~ c_controls_and_line_breaks or p_content ~ c_direction_controls
    or madang.visible_part(p_content) = ''
  then
    return coalesce(madang.mute_denial(p_sender), madang.denial('invalid_message'));
  end if;
  -- One request to the Data API may hold thousands of rows, and this sees its earlier ones.
  select max(earliest.created_at + span) into v_free_at
  from madang.settings,
    lateral (values (interval '10 s', lines_per_10_seconds), (interval '1 minute', lines_per_minute)) as limits (span, most),
    lateral (
      select created_at from public.chat_messages where sender_id = p_sender and created_at > p_at - span
      order by created_at desc offset most - 1 limit 1) earliest;
  return coalesce(
    madang.mute_denial(p_sender),
    madang.contact_denial(p_sender, p_recipient),
    case when v_free_at is not null then madang.denial('too_fast', v_free_at) end);
end $$;

-- Only the server writes to `map-chat:{id}`. Anyone can write to the existing client's `map:{id}`.
create function madang.tell_map(p_map_id text, p_payload jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  perform realtime.send(p_payload, p_payload->>'type', 'map-chat:' || p_map_id, true);
  if madang.is_open('broadcast') then
    perform realtime.send(p_payload, p_payload->>'type', 'map:' || p_map_id, false);
  end if;
end $$;

create function madang.caller_may_enter() returns boolean
language sql stable security definer set search_path = '' as $$
  select madang.entry_denial(auth.uid()) is null
$$;

create function madang.blocked_by_caller() returns uuid[]
language sql stable security definer set search_path = '' as $$
  select madang.blocked_by(auth.uid())
$$;

create policy madang_hear_maps on realtime.messages for select to anon, authenticated
using ((select realtime.topic()) like 'map-chat:%');

create policy madang_appear_on_maps on realtime.messages for insert to authenticated
with check ((select realtime.topic()) like 'map-chat:%' and extension = 'presence');

-- Restrictive, so that a broad policy of the project's own cannot let players speak for the server.
create policy madang_maps_are_the_servers on realtime.messages as restrictive for insert to anon, authenticated
with check (topic not like 'map-chat:%' or (extension = 'presence' and madang.caller_may_enter()));

create function madang.write_chat(p_message jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.chat_messages (
    message_id, map_id, sender_id, sender_name, message_type, recipient_id, recipient_name, content, created_at)
  select message_id, map_id, sender_id, sender_name, message_type, recipient_id, recipient_name, content, created_at
  from jsonb_populate_record(null::public.chat_messages, p_message);
end $$;

-- The mud crate's `ChatMessage`.
create function madang.chat_message_json(p_line public.chat_messages) returns json
language sql stable set search_path = '' as $$
  select json_strip_nulls(json_build_object(
    'id', coalesce(p_line.message_id::text, p_line.id::text),
    'mapId', p_line.map_id,
    'senderId', p_line.sender_id,
    'senderName', p_line.sender_name,
    'messageType', p_line.message_type,
    'recipientId', p_line.recipient_id,
    'recipientName', p_line.recipient_name,
    'content', p_line.content,
    'createdAt', coalesce(
      to_char(p_line.created_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), '1970-01-01T00:00:00.000Z')))
$$;

-- `p_query` is the rules crate's `HistoryQuery`. Each of the three sources reads at most a page of its own index.
create function madang.chat_history(p_caller uuid, p_query jsonb) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_limit integer := (p_query->>'limit')::integer;
  v_before bigint := coalesce((p_query->>'before')::bigint, 9223372036854775807);
  v_map text := coalesce(p_query->>'map_id', (select current_map_id from public.profiles where id = p_caller));
  v_wants_map boolean := p_query->>'only' is distinct from 'whispers';
  v_wants_whispers boolean := p_query->>'only' is distinct from 'map';
  v_blocked uuid[] := madang.blocked_by(p_caller);
  -- Newest first, and one more than the page, to tell whether another follows.
  v_ids bigint[] := array(
    (select id from public.chat_messages
     where v_wants_map and message_type = 'normal' and map_id = v_map and id < v_before and sender_id <> all (v_blocked)
     order by id desc limit v_limit + 1)
    union
    (select id from public.chat_messages
     where v_wants_whispers and message_type = 'whisper' and sender_id = p_caller and id < v_before
     order by id desc limit v_limit + 1)
    union
    (select id from public.chat_messages
     where v_wants_whispers and message_type = 'whisper' and recipient_id = p_caller and id < v_before and sender_id <> all (v_blocked)
     order by id desc limit v_limit + 1)
    order by id desc limit v_limit + 1);
begin
  return json_build_object(
    'messages', (
      select coalesce(json_agg(madang.chat_message_json(line) order by id), '[]')
      from public.chat_messages line where id = any (v_ids[:v_limit])),
    'nextBefore', case when cardinality(v_ids) > v_limit then v_ids[v_limit] end);
end $$;
