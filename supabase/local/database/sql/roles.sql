-- The roles of a hosted project. They belong to the cluster, so this runs once.
create role anon nologin noinherit;
create role authenticated nologin noinherit;
create role service_role nologin noinherit bypassrls;
create role supabase_auth_admin nologin noinherit;
create role supabase_realtime_admin nologin noinherit;

-- Hosted's is NOINHERIT. lite lists tables as its login role, and serves Auth through it too.
create role authenticator login inherit in role anon, authenticated, service_role, supabase_auth_admin;
-- lite ignores the timeout of the role that it switches to.
alter role authenticator set statement_timeout = '8s';
alter role authenticator set lock_timeout = '8s';

-- Only an owner may write policies, so postgres is a member of the role that owns realtime.messages.
-- An event trigger takes back the rest of what that allows.
create role postgres login createrole createdb replication bypassrls
  in role anon, authenticated, service_role, supabase_realtime_admin, pg_monitor, pg_signal_backend, pg_read_all_data;
alter role postgres set search_path = "$user", public, extensions;
