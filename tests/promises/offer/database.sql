-- A line for each thing that a client or an operator's SQL may rely on.
with roles (role) as (
  values ('anon'), ('authenticated'), ('service_role')
), columns as (
  select c.oid, a.attnum, c.relnamespace::regnamespace::text as schema, c.relname, a.attname,
    format_type(a.atttypid, null) as type
  from pg_class c join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
  where c.relkind in ('r', 'p', 'v', 'm')
), functions as (
  select *, pronamespace::regnamespace::text || '.' || proname as name from pg_proc
  where pronamespace = 'public'::regnamespace
    -- The manual has operators call these.
    or pronamespace = 'madang'::regnamespace and proname in ('publish_catalog', 'schedule_jobs', 'restore_access')
), parameters as (
  select f.oid, p.name, format_type(p.type, null) as type, coalesce(p.mode, 'i') as mode, p.place
  from functions f, unnest(coalesce(proallargtypes, proargtypes::oid[]), proargnames, proargmodes)
    with ordinality as p (type, name, mode, place)
), calls as (
  -- One for each number of arguments that the defaults allow, so that a new one with a default breaks none.
  select f.oid, format('%s(%s)', f.name, (
    select string_agg(concat_ws(' ', name, type), ', ' order by place)
    from (select * from parameters p where p.oid = f.oid and mode in ('i', 'b', 'v') order by place limit given) inputs
  )) as call
  from functions f, generate_series(pronargs - pronargdefaults, pronargs::integer) given
)
select format('%s may call %s', role, call) as line
from (select role from roles union all select 'postgres') callers, calls
where has_function_privilege(role, oid, 'execute') and (role <> 'postgres' or call like 'madang.%')
union all
select format('%s returns %s%s', name, case when proretset then 'rows of ' end, format_type(prorettype, null))
from functions where name like 'public.%'
union all
select format('%s returns the column %s %s', f.name, p.name, p.type)
from functions f join parameters p using (oid) where mode in ('o', 'b', 't')
union all
select format('%s may %s public.%s.%s %s', role, privilege, relname, attname, type)
from roles, columns, unnest(array['select', 'insert', 'update']) privilege
where schema = 'public' and has_column_privilege(role, oid, attnum, privilege)
union all
select distinct format('%s may delete from public.%s', role, relname)
from roles, columns where schema = 'public' and has_table_privilege(role, oid, 'delete')
union all
select format('madang.%s has %s %s', relname, attname, type)
from columns where schema = 'madang' and relname in ('settings', 'word_edit', 'ledger_mismatch')
union all
select format('%s is a legacy switch', name) from madang.legacy_feature
union all
select format('%s is a cron job', jobname) from cron.job
