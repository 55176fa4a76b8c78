-- The roles of a hosted project. They belong to the cluster, so this runs once.
create role anon nologin noinherit;
create role authenticated nologin noinherit;
create role service_role nologin noinherit bypassrls;
create role supabase_auth_admin nologin noinherit;
create role supabase_realtime_admin nologin noinherit;

-- Hosted's is NOINHERIT. lite serves Auth as its login role, and takes a table that this role cannot
-- read for one that does not exist. Data API requests switch to the caller's role.
create role authenticator login inherit
  in role anon, authenticated, service_role, supabase_auth_admin, pg_read_all_data;
-- lite ignores the timeout of the role that it switches to.
alter role authenticator set statement_timeout = '8s';
alter role authenticator set lock_timeout = '8s';

-- Only an owner may write policies, so postgres is a member of the role that owns realtime.messages.
-- An event trigger takes back the rest of what that allows.
create role postgres login createrole createdb replication bypassrls
  in role anon, authenticated, service_role, supabase_realtime_admin, pg_monitor, pg_signal_backend, pg_read_all_data;
alter role postgres set search_path = "$user", public, extensions;
