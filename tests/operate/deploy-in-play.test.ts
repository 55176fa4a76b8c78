// A deploy while the simulation's bots play and new players sign up.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { REPO } from '../../supabase/local/host.ts';
import { OPENING } from '../sim/audit.ts';
import { Bot } from '../sim/bot.ts';
import { Counts } from '../sim/counts.ts';
import { stackForFile } from '../stack/fixture.ts';
import { Player, signUp } from '../support/player.ts';
import { Random } from '../support/random.ts';
import { eventually } from '../support/wait.ts';
import { scratch, settingsFile, succeeds } from './cli.ts';

/** Longer than a request may wait for a lock, so a deploy that queued behind it would fail the players behind itself. */
const LONG_TRANSACTION_MS = 9000;
// On older projects a policy also locks Auth's tables, which the second line stands for.
const NEXT_MIGRATION = `
  alter table public.profiles add column motto text;
  do $$ begin lock table auth.users in access exclusive mode; end $$;
  create policy madang_next on realtime.messages for select using (false);
  alter table madang.match add column note text;
create index ledger_by_reason on madang.ledger (reason);`;

const { stack, sql } = await stackForFile({ rateLimit: false });

function nextRelease() {
  const dir = scratch();
  for (const path of ['supabase/migrations', 'supabase/config.toml'])
    cpSync(join(REPO, path), join(dir, path), { recursive: true });
  writeFileSync(join(dir, 'supabase/migrations/20990101000000_next.sql'), NEXT_MIGRATION);
  const catalog = JSON.parse(readFileSync(join(REPO, 'dist/catalog.json'), 'utf8'));
  writeFileSync(join(dir, 'catalog.json'), JSON.stringify({ ...catalog, deployment: 'staging' }));
  return dir;
}

test('no action and no sign-up fails, though a long transaction is in the way of the migration', async (t) => {
  const counts = new Counts();
  const bots: Bot[] = [];
  for (let number = 0; number < 6; number++)
    bots.push(
      new Bot(
        await Player.create(stack.env),
        stack.functionsUrl,
        new Random(`deploy/${number}`),
        counts,
      ),
    );
  await sql`update profiles set ${sql(OPENING)}`;
  for (const [at, bot] of bots.entries()) bot.friends = [bots[at ^ 1]!.player.id];

  let isDeployed = false;
  let slowestMs = 0;
  const keepOn = async (work: () => Promise<unknown>, pauseMs: number) => {
    for (; !isDeployed; await sleep(pauseMs)) {
      const started = performance.now();
      await work();
      slowestMs = Math.max(slowestMs, performance.now() - started);
    }
  };
  const holdProfiles = withDatabase(stack.env.DATABASE_URL, (other) =>
    other.begin(async (holder) => {
      await holder`lock table profiles in access share mode`;
      await eventually(
        async () =>
          (await sql`select from pg_locks where mode = 'AccessExclusiveLock' and not granted`)
            .length,
        90_000,
      );
      await sleep(LONG_TRANSACTION_MS);
    }),
  );
  const settings = settingsFile('staging', {
    ...stack.env,
    FUNCTIONS_URL: stack.env.SUPABASE_URL,
    BACKUP_DIR: 'backups',
  });
  const [output] = await Promise.all([
    succeeds(['deploy', '--database-only', '--env', settings, '--release', nextRelease()]).finally(
      () => (isDeployed = true),
    ),
    holdProfiles,
    keepOn(() => signUp(stack.env), 500),
    ...bots.map((bot) => keepOn(() => bot.play(), 100)),
  ]);

  t.diagnostic(`${counts}\nThe slowest sign-up or turn of a bot took ${Math.round(slowestMs)} ms`);
  assert.match(output, /A table is busy[^]*is deployed/);
  assert.equal((await sql`select motto from profiles`).columns.length, 1);
  assert.ok(counts.get('Actions', 'acknowledged') > 0);
  assert.deepEqual(
    [counts.get('Retries', 'after a 503'), counts.get('Retries', 'after a lost connection')],
    [0, 0],
  );
});
