-- As on hosted, a schema change tells the Data API to read the catalog again.
create function local_stack.reload_data_api() returns event_trigger language plpgsql as $$
begin
  notify pgrst, 'reload schema';
end $$;

create event trigger pgrst_ddl_watch on ddl_command_end execute function local_stack.reload_data_api();

-- Hosted lets postgres write policies on realtime.messages, and change nothing else about it.
create function local_stack.guard_realtime() returns event_trigger language plpgsql as $$
declare
  touched boolean;
begin
  if current_setting('is_superuser')::boolean or tg_tag in ('CREATE POLICY', 'ALTER POLICY', 'DROP POLICY') then
    return;
  elsif tg_event = 'sql_drop' then
    touched := exists (select from pg_event_trigger_dropped_objects() where original and schema_name = 'realtime');
  else
    touched := exists (select from pg_event_trigger_ddl_commands() where object_identity ~ '(^| on )realtime\.');
  end if;
  if touched then
    raise insufficient_privilege using message = 'must be owner of table messages';
  end if;
end $$;

create event trigger guard_realtime_changes on ddl_command_end execute function local_stack.guard_realtime();
create event trigger guard_realtime_drops on sql_drop execute function local_stack.guard_realtime();
