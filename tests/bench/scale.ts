// Adoption, pruning and erasure with a million rows, under Supabase's limit of two minutes for a statement.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Sql } from 'postgres';
import { connect } from '../../supabase/local/database/connect.ts';
import { REPO } from '../../supabase/local/host.ts';
import { startPostgres } from '../../supabase/local/stack.ts';
import { madang } from '../support/madang.ts';
import { atMost, type Figure, report, timed } from './figures.ts';

const ROWS = 1_000_000;
const STATEMENT_LIMIT_S = 120;
const STEPS_IN_MATCH = 10;

/** The existing client's project, grown to that many players, each with a character and a stack. */
const MORE_PLAYERS = `
  alter table auth.users disable trigger on_auth_user_created;
  create temporary view more as select n, md5(n::text)::uuid as id from generate_series(1001, ${ROWS}) n order by id;
  insert into auth.users (id) select id from more;
  insert into profiles (id, "character", gold)
  select id, jsonb_build_object('name', '모험가' || n, 'stats', jsonb_build_object('con', 10 + n % 5)), n % 1000 from more;
  insert into proficiencies (user_id, sword) select id, n % 100 from more;
  insert into inventory (user_id, item_id, item_type) select id, 'acorn', 'material' from more;
  alter table auth.users enable trigger on_auth_user_created;
  analyze`;

/** That many events, receipts and steps, all past their retention. */
const OLD_ROWS = `
  create temporary view numbered as select n, md5((n % 10000)::text)::uuid as player, repeat(md5(n::text), 10) as text,
    now() - interval '30 days' as at from generate_series(1, ${ROWS}) n;
  insert into madang.event select 'player:' || player, n, at, jsonb_build_object('type', 'duel_action', 'text', text) from numbered;
  insert into madang.receipt select player, n, '', at, text from numbered;
  insert into madang.match (id, kind, ended_at, document)
  select md5(n::text)::uuid, 'battle', at, json_build_object('player', player, 'text', text) from numbered where n <= ${ROWS / STEPS_IN_MATCH};
  insert into madang.step select md5((1 + (n - 1) / ${STEPS_IN_MATCH})::text)::uuid, 1 + n % ${STEPS_IN_MATCH}, text from numbered;
  analyze`;

const seconds = async (work: () => PromiseLike<unknown>) => (await timed(work)) / 1000;

/** The greatest of the samples that are taken while `work` runs. */
async function greatestDuring(work: Promise<unknown>, sample: () => Promise<number>) {
  let [greatest, isDone] = [0, false];
  const stop = () => (isDone = true);
  work.then(stop, stop);
  for (; !isDone; await sleep(100)) greatest = Math.max(greatest, await sample());
  return greatest;
}

async function adoption(url: string, sql: Sql, backups: string): Promise<Figure[]> {
  const settings = {
    DATABASE_URL: url,
    MADANG_ENV: 'staging',
    CRON_SECRET: 'c'.repeat(32),
    FUNCTIONS_URL: 'http://127.0.0.1:9/',
    BACKUP_DIR: backups,
  };
  const deploy = seconds(() => madang(settings, 'deploy', '--database-only', '--legacy', 'all'));
  const oldestStatement = async () => {
    const [row] =
      await sql`select coalesce(extract(epoch from max(clock_timestamp() - query_start)), 0)::float8 as age
      from pg_stat_activity where state = 'active' and backend_type = 'client backend' and application_name <> 'player'`;
    return row!.age as number;
  };
  const player = connect(url, {
    max: 1,
    prepare: false,
    connection: { application_name: 'player' },
  });
  const write = () => player`update profiles set avatar_url = random() where id = md5('7')::uuid`;
  try {
    const [total, statement, wait] = await Promise.all([
      deploy,
      greatestDuring(deploy, oldestStatement),
      greatestDuring(deploy, () => seconds(write)),
    ]);
    return [
      report('adoption of 1,000,000 players, with its backup: s', total),
      atMost('  its longest statement: s', statement, STATEMENT_LIMIT_S),
      report("  the longest wait of a player's write: s", wait),
    ];
  } finally {
    await player.end();
  }
}

async function upkeep(url: string, sql: Sql): Promise<Figure[]> {
  await sql`select cron.unschedule(jobname) from cron.job`;
  await sql.unsafe(OLD_ROWS);
  const [{ id }] = (await sql`select md5('71')::uuid as id`) as [{ id: string }];
  await sql`update auth.users set created_at = now() - interval '1 year' where id = ${id}`;
  const erasure = await seconds(() => madang({ DATABASE_URL: url }, 'admin', 'erase', id, '--yes'));

  const runs: number[] = [];
  const anyLeft = () =>
    sql`select where exists (select from madang.event) or exists (select from madang.receipt) or exists (select from madang.step)`;
  while ((await anyLeft()).length > 0) runs.push(await seconds(() => sql`select madang.prune()`));
  return [
    report('erasure among 1,000,000 each of events, receipts, steps: s', erasure),
    report('pruning them all: runs', runs.length),
    atMost('  the longest run: s', Math.max(...runs), STATEMENT_LIMIT_S),
  ];
}

export async function scale() {
  const cluster = await startPostgres();
  const sql = connect(cluster.url, { max: 1 });
  const root = connect(cluster.superuserUrl, { max: 1 });
  const backups = mkdtempSync(join(tmpdir(), 'madang-scale-'));
  try {
    await sql.file(join(REPO, 'tests/database/live-project.sql'));
    await root.unsafe(MORE_PLAYERS);
    await root.unsafe(`alter role postgres set statement_timeout = '${STATEMENT_LIMIT_S}s'`);
    return [...(await adoption(cluster.url, sql, backups)), ...(await upkeep(cluster.url, sql))];
  } finally {
    await Promise.all([sql.end({ timeout: 0 }), root.end({ timeout: 0 })]);
    await cluster.stop();
    rmSync(backups, { recursive: true, force: true });
  }
}
