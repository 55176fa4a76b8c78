create extension pg_cron with schema pg_catalog;

-- As on hosted, postgres changes jobs only through the functions.
grant usage on schema cron to postgres;
grant execute on all functions in schema cron to postgres;
grant select on cron.job to postgres;
grant all on cron.job_run_details to postgres;
