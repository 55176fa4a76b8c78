-- Storing a chat line, and reading the history.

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
  -- Newest first, and one more than the page, to tell whether another follows.
  v_ids bigint[] := array(
    (select id from public.chat_messages
     where v_wants_map and message_type = 'normal' and map_id = v_map and id < v_before
     order by id desc limit v_limit + 1)
    union
    (select id from public.chat_messages
     where v_wants_whispers and message_type = 'whisper' and sender_id = p_caller and id < v_before
     order by id desc limit v_limit + 1)
    union
    (select id from public.chat_messages
     where v_wants_whispers and message_type = 'whisper' and recipient_id = p_caller and id < v_before
     order by id desc limit v_limit + 1)
    order by id desc limit v_limit + 1);
begin
  return json_build_object(
    'messages', (
      select coalesce(json_agg(madang.chat_message_json(line) order by id), '[]')
      from public.chat_messages line where id = any (v_ids[:v_limit])),
    'nextBefore', case when cardinality(v_ids) > v_limit then v_ids[v_limit] end);
end $$;
