-- pg_cron's interface, for a database without the extension. A timer in the stack runs the jobs.
create schema cron;

create table cron.job (
  jobid bigserial primary key,
  schedule text not null check (schedule ~ '^(([1-9]|[1-5][0-9]) seconds?|@\w+|\S+(\s+\S+){4})$'),
  command text not null,
  database text not null default current_database(),
  username text not null default session_user,
  active boolean not null default true,
  jobname text,
  unique (jobname, username)
);

create table cron.job_run_details (
  jobid bigint,
  runid bigserial primary key,
  database text,
  username text,
  command text,
  status text,
  return_message text,
  start_time timestamptz,
  end_time timestamptz
);

create function cron.schedule(job_name text, schedule text, command text)
returns bigint language sql security definer set search_path = '' as $$
  insert into cron.job (jobname, schedule, command) values ($1, $2, $3)
  on conflict (jobname, username) do update set schedule = excluded.schedule, command = excluded.command
  returning jobid
$$;

create function cron.alter_job(
  job_id bigint, schedule text default null, command text default null, active boolean default null
) returns void language sql security definer set search_path = '' as $$
  update cron.job
  set schedule = coalesce($2, job.schedule), command = coalesce($3, job.command), active = coalesce($4, job.active)
  where jobid = job_id
$$;

create function cron.unschedule(job_id bigint)
returns boolean language plpgsql security definer set search_path = '' as $$
begin
  delete from cron.job where jobid = job_id;
  if not found then
    raise exception 'could not find valid entry for job';
  end if;
  return true;
end $$;

create function cron.unschedule(job_name text) returns boolean language sql as $$
  select cron.unschedule((select jobid from cron.job where jobname = job_name and username = session_user))
$$;

grant usage on schema cron to postgres;
grant select on cron.job to postgres;
grant all on cron.job_run_details to postgres;
