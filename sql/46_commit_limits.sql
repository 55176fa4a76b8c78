-- What the commit asks before it writes, and what it counts against a player afterwards.

-- Why the caller's command may not be stored. No limit holds up what only fell due.
create function madang.commit_denial(p_caller uuid, p_change jsonb) returns json
language plpgsql set search_path = '' as $$
declare
  v_line jsonb := p_change#>'{chat,0}';
  v_new_name text := p_change#>>'{players,0,profile,character,name}';
  -- Someone who cannot leave a shared room would hold the others up.
  v_denial json := case when (p_change->'is_commanded')::boolean and p_change->>'pace' is distinct from 'counted'
    then madang.budget_denial(p_caller) end;
begin
  -- A ban may have come since the load, and would have found no seat to take.
  if p_change @? '$.matches[*].seats' then
    v_denial := coalesce(madang.entry_denial(p_caller), v_denial);
  end if;
  if v_denial is not null then
    return v_denial;
  elsif v_line is not null then
    return madang.line_denial(p_caller, (v_line->>'recipient_id')::uuid, v_line->>'content', (v_line->>'created_at')::timestamptz);
  elsif v_new_name is not null then
    return coalesce(madang.mute_denial(p_caller), madang.name_denial(p_caller, v_new_name));
  elsif p_change#>'{challenges,made,0}' is not null then
    return madang.contact_denial(p_caller, (p_change#>>'{challenges,made,0,targetId}')::uuid);
  elsif p_change->>'pace' = 'limited' then
    return madang.pace_denial(p_caller);
  elsif p_change ? 'block' then
    return madang.block_denial(p_caller, p_change->'block');
  elsif p_change ? 'report' then
    return madang.report_denial(p_caller, p_change->'report');
  elsif p_change ? 'nickname' then
    return madang.nickname_denial(p_caller, p_change->'nickname');
  end if;
  return null;
end $$;

-- What a commit has added to the database, its receipt apart. A step is measured as it was compressed.
create function madang.lasting_bytes(p_change jsonb) returns bigint
language plpgsql set search_path = '' as $$
declare
  v_bytes bigint := 0;
  v_part jsonb;
begin
  for i in 0 .. coalesce(jsonb_array_length(p_change->'matches'), 0) - 1 loop
    v_part := p_change->'matches'->i;
    if not v_part ? 'version' then
      v_bytes := v_bytes + madang.row_bytes() + octet_length(v_part->>'document');
    end if;
    -- Postgres compresses no row that is shorter than this.
    if octet_length(v_part#>>'{step,record}') < 1900 then
      v_bytes := v_bytes + madang.row_bytes() + octet_length(v_part#>>'{step,record}');
    elsif v_part ? 'step' then
      v_bytes := v_bytes + madang.row_bytes() + (
        select pg_column_size(record) from madang.step
        where match_id = (v_part#>>'{step,match_id}')::uuid and no = (v_part#>>'{step,no}')::integer);
    end if;
  end loop;
  -- Those are kept for a week, twice as long as anything else that comes in bulk.
  v_bytes := 2 * v_bytes;
  for i in 0 .. coalesce(jsonb_array_length(p_change->'players'), 0) - 1 loop
    v_part := p_change->'players'->i;
    -- Each stack has a row and an entry in the ledger, and so has gold.
    v_bytes := v_bytes + madang.row_bytes() * (
      2 * coalesce(jsonb_array_length(v_part->'stacks'), 0) + coalesce(jsonb_array_length(v_part->'emptied'), 0)
      + (v_part->'profile' ? 'gold')::integer);
  end loop;
  -- Realtime keeps a copy of each event, and each of a game's players one of its result.
  return v_bytes
    + coalesce(2 * (pg_column_size(p_change->'events') + madang.row_bytes() * jsonb_array_length(p_change->'events')), 0)
    + coalesce(pg_column_size(p_change->'tally') + madang.row_bytes(), 0)
    + coalesce(pg_column_size(p_change->'chat') + madang.row_bytes(), 0)
    + coalesce((pg_column_size(p_change->'word_result') + madang.row_bytes()) * jsonb_array_length(p_change->'word_placings'), 0);
end $$;
