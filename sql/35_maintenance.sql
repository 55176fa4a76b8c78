-- Maintenance: commands are refused, and every match's clocks stand still.

create table madang.maintenance (
  started_at timestamptz primary key,
  -- Null while it lasts.
  ended_at timestamptz,
  message text not null
);

-- Clocks stand still for this much longer, so that a player whose turn was nearly over has time to come back.
create function madang.grace() returns interval
language sql immutable set search_path = '' as $$
  select interval '10 s'
$$;

-- The core crate's `Pause`s that may have come since the last commit of a match with this deadline. Null if it has ended.
create function madang.pauses_before(p_due_at timestamptz) returns json
language plpgsql stable set search_path = '' as $$
begin
  return (
    select json_agg(json_build_object(
      'from', floor(extract(epoch from started_at) * 1000), 'to', floor(extract(epoch from ended_at + madang.grace()) * 1000)))
    from madang.maintenance where coalesce(ended_at, 'infinity') > p_due_at - interval '1 day');
end $$;

create function madang.maintenance_denial() returns json
language plpgsql stable set search_path = '' as $$
begin
  return (select json_build_object('code', 'maintenance', 'message', message) from madang.maintenance where ended_at is null);
end $$;

-- The rules crate's `Maintenance`, or null.
create function madang.maintenance_json() returns json
language sql stable set search_path = '' as $$
  select json_build_object('message', message, 'since', floor(extract(epoch from started_at) * 1000))
  from madang.maintenance where ended_at is null
$$;

-- A message turns it on, and null turns it off. Returns whether that changed anything.
create function madang.set_maintenance(p_message text) returns boolean
language plpgsql set search_path = '' as $$
begin
  perform pg_advisory_xact_lock(hashtextextended('madang.maintenance', 0));
  if p_message is not distinct from madang.maintenance_json()->>'message' then
    return false;
  elsif p_message is null then
    update madang.maintenance set ended_at = madang.clock() where ended_at is null;
  else
    -- Two pauses that overlapped would be counted twice.
    update madang.maintenance set ended_at = null, message = p_message
    where ended_at is null or ended_at + madang.grace() >= madang.clock();
    if not found then
      insert into madang.maintenance values (madang.clock(), null, p_message);
    end if;
  end if;
  perform madang.tell_everyone('maintenance', madang.maintenance_json());
  return true;
end $$;
