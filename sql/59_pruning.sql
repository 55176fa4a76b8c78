-- Deleting what is past its retention.

-- Each player's lines and word results beyond the latest. Only someone who has been active can have new ones.
create function madang.prune_histories(p_settings madang.settings, p_now timestamptz) returns void
language sql set search_path = '' as $$
  delete from public.chat_messages where id in (
    select old.id from madang.usage u, lateral (
      select id from public.chat_messages where sender_id = u.player_id and created_at >= p_settings.keep_all_before
      order by created_at desc, id desc offset p_settings.keep_lines) old
    where u.hour_ends_at > p_now - interval '1 hour');
  delete from madang.word_result where (player_id, ended_at, game_id) in (
    select old.* from madang.usage u, lateral (
      select player_id, ended_at, game_id from madang.word_result where player_id = u.player_id and ended_at >= p_settings.keep_all_before
      order by ended_at desc offset p_settings.keep_word_results) old
    where u.hour_ends_at > p_now - interval '1 hour');
$$;

-- Deletes the rows that meet `p_condition` until `p_time` is up. The next run takes the rest.
-- One cursor finds them all: a new search for each batch would step over every row deleted so far.
create function madang.delete_in_batches(p_table regclass, p_condition text, p_batch integer, p_time interval) returns void
language plpgsql set search_path = '' as $$
declare
  v_stop_at timestamptz := clock_timestamp() + p_time;
  -- The condition is checked again, since a receipt's key may have been used anew meanwhile.
  v_delete text := format('delete from %s where ctid = any ($1) and (%s) is true', p_table, p_condition);
  v_rows tid[] := '{}'::tid[];
  v_row tid;
begin
  for v_row in execute format('select ctid from %s where %s', p_table, p_condition) loop
    v_rows := v_rows || v_row;
    continue when cardinality(v_rows) < p_batch;
    execute v_delete using v_rows;
    v_rows := '{}';
    exit when clock_timestamp() >= v_stop_at;
  end loop;
  execute v_delete using v_rows;
end $$;

-- Supabase ends a cron job's statement after two minutes, and would undo all of it. These times add up to 85 s.
-- The ledger and the audit log are kept for good.
create function madang.prune() returns void
language plpgsql set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_settings madang.settings := (select s from madang.settings s);
  v_stop_at timestamptz := clock_timestamp() + interval '5 s';
begin
  while madang.index_names() loop
    exit when clock_timestamp() >= v_stop_at;
  end loop;
  perform madang.prune_histories(v_settings, v_now);
  -- A receipt needs the events that went inline with it.
  perform madang.delete_in_batches('madang.event', format(
    'created_at <= %L', v_now - greatest(v_settings.keep_events, v_settings.keep_receipts)), 5000, '20 s');
  perform madang.delete_in_batches('madang.match', format(
    'ended_at <= %L and id not in (select unnest(match_ids) from madang.player_report where closed_at is null)',
    v_now - v_settings.keep_matches), 200, '25 s');
  perform madang.delete_in_batches('madang.player_day', format('day < %L', madang.korean_day(v_now) - 90), 5000, '5 s');
  perform madang.delete_in_batches('cron.job_run_details', format(
    $condition$start_time <= %L and jobid in (select jobid from cron.job where jobname like 'madang-%%')$condition$,
    v_now - v_settings.keep_cron_history), 5000, '5 s');
  -- A player's write may wait for one of these rows until this commits, so they come last.
  perform madang.delete_in_batches('madang.receipt', format('expires_at <= %L', v_now), 5000, '20 s');
  perform madang.delete_in_batches('madang.reply_base', format(
    'stored_at <= %L and not exists (select from madang.receipt r where r.player_id = reply_base.player_id and r.base_id = reply_base.id)',
    v_now - interval '30 minutes'), 1000, '5 s');
  delete from madang.challenge where expires_at <= v_now - interval '1 hour';
  delete from madang.unaccepted_challenge where ends_at <= v_now - interval '24 hours';
  delete from madang.rated_pair where met_at <= v_now - interval '14 days';
  delete from madang.wanted_word where last_refused_on < madang.korean_day(v_now) - 90;
  delete from madang.player_report where closed_at <= v_now - interval '90 days';
  delete from madang.announcement where until <= v_now;
  delete from madang.maintenance where ended_at <= v_now - interval '90 days';
end $$;
