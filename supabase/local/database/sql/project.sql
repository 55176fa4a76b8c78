do $$ begin execute format('alter database %I owner to postgres', current_database()); end $$;
grant usage on schema public to postgres, anon, authenticated, service_role;

-- The stack's own routines, which a hosted project does not have.
create schema local_stack;

create schema extensions authorization postgres;
grant usage on schema extensions to anon, authenticated, service_role;

-- Hosted lets postgres create these. Here that takes a superuser, so they are made in advance.
do $$
declare
  extension name;
begin
  for extension in
    select name from pg_available_extensions where name in ('pgcrypto', 'uuid-ossp', 'plpgsql_check')
  loop
    execute format('create extension %I schema extensions', extension);
  end loop;
end $$;
