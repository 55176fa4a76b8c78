-- What the operator tells every player.

create table madang.announcement (
  id bigint generated always as identity primary key,
  text text not null,
  until timestamptz not null
);

-- The rules crate's `Announcement`s: the latest few that are still showing.
create function madang.announcements_json() returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(json_build_object('id', id, 'text', text, 'until', floor(extract(epoch from until) * 1000)) order by id), '[]')
  from (select * from madang.announcement where until > (select madang.clock()) order by id desc limit 5) latest
$$;

-- Sends the rules crate's `EveryoneEvent`. The policies of `player:` topics let no player write to this one.
create function madang.tell_everyone(p_type text, p_value json) returns void
language sql set search_path = '' as $$
  select realtime.send(jsonb_build_object('type', p_type, p_type, p_value), p_type, 'player:all', true)
$$;

-- It is also a line in every map's chat, which is all that the existing client can show. Returns when it stops showing.
create function madang.add_announcement(p_text text, p_length interval) returns timestamptz
language plpgsql set search_path = '' as $$
declare
  v_line public.chat_messages;
begin
  v_line.sender_id := '00000000-0000-0000-0000-000000000000';
  v_line.sender_name := '공지';
  v_line.message_type := 'system';
  v_line.content := p_text;
  v_line.created_at := madang.clock();
  insert into madang.announcement (text, until) values (p_text, v_line.created_at + p_length);
  perform madang.tell_everyone('announcements', madang.announcements_json());
  for v_line.map_id in select id from public.maps order by id loop
    v_line.message_id := gen_random_uuid();
    perform madang.tell_map(v_line.map_id, madang.chat_message_json(v_line)::jsonb || '{"type": "chat_message"}');
  end loop;
  return v_line.created_at + p_length;
end $$;

-- Returns whether any was showing.
create function madang.withdraw_announcements() returns boolean
language plpgsql set search_path = '' as $$
begin
  delete from madang.announcement where until > madang.clock();
  if not found then
    return false;
  end if;
  perform madang.tell_everyone('announcements', '[]');
  return true;
end $$;
