create schema realtime;
grant usage on schema realtime to postgres, anon, authenticated, service_role;

create table realtime.messages (
  topic text not null,
  extension text not null,
  payload jsonb,
  event text,
  private boolean default false,
  updated_at timestamp not null default now(),
  inserted_at timestamp not null default now(),
  id uuid not null default gen_random_uuid(),
  binary_payload bytea,
  primary key (id, inserted_at)
) partition by range (inserted_at);

create index messages_inserted_at_topic_index on realtime.messages (inserted_at desc, topic)
  where extension = 'broadcast' and private;
alter table realtime.messages enable row level security;
alter table realtime.messages owner to supabase_realtime_admin;
grant select, insert, update on realtime.messages to anon, authenticated, service_role;

create publication supabase_realtime;
create publication supabase_realtime_messages_publication for table realtime.messages
  with (publish = 'insert', publish_via_partition_root);

create function realtime.topic() returns text language sql stable as $$
  select nullif(current_setting('realtime.topic', true), '')
$$;

-- As on hosted, it has the caller's rights and turns every error into a warning.
create function realtime.send(payload jsonb, event text, topic text, private boolean default true)
returns void language plpgsql as $$
declare
  message_id uuid := gen_random_uuid();
begin
  perform set_config('realtime.topic', topic, true);
  insert into realtime.messages (id, payload, event, topic, private, extension)
  values (
    message_id,
    case when payload ? 'id' then payload else jsonb_set(payload, '{id}', to_jsonb(message_id)) end,
    event, topic, private, 'broadcast'
  );
exception when others then
  raise warning 'WarnSendingBroadcastMessage: %', sqlerrm;
end $$;

-- Daily partitions from yesterday to three days ahead, kept for 72 hours. There is no default one.
create function local_stack.rotate_message_partitions() returns void language plpgsql as $$
declare
  day date;
  part text;
begin
  for day in select current_date + days from generate_series(-1, 3) days loop
    part := 'realtime.messages_' || to_char(day, 'YYYY_MM_DD');
    continue when to_regclass(part) is not null;
    execute format('create table %s partition of realtime.messages for values from (%L) to (%L)', part, day, day + 1);
  end loop;
  for part in
    select inhrelid::regclass::text from pg_inherits
    where inhparent = 'realtime.messages'::regclass
      and right(inhrelid::regclass::text, 10) < to_char(current_date - 3, 'YYYY_MM_DD')
  loop
    execute format('drop table %s', part);
  end loop;
end $$;

select local_stack.rotate_message_partitions();
