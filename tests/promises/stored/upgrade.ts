// Brings a release's stored data under today's code, in the order that an operator's project goes through.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Sql } from 'postgres';
import { connect } from '../../../supabase/local/database/connect.ts';
import { REPO } from '../../../supabase/local/host.ts';
import { type Stack, type StackEnv, startStack } from '../../../supabase/local/stack.ts';
import { madang } from '../../support/madang.ts';
import { connectTo, Player } from '../../support/player.ts';
import { migrationFile, MIGRATIONS } from '../offer/migrations.ts';
import type { Release } from '../releases.ts';
import { type Clock, stopClockAt } from './clock.ts';
import { dumpedTables, load } from './dump.ts';
import { emailOf, type Memory, PASSWORD } from './memory.ts';
import { readTables, type Tables } from './rows.ts';

export interface Upgraded {
  release: Release;
  memory: Memory;
  /** As the release left them. */
  tables: Tables;
  env: StackEnv;
  sql: Sql;
  clock: Clock;
  players: Map<string, Player>;
  stop(): Promise<void>;
}

/** With no catalog.json beside the Workers, the stack leaves publishing it to the deploy. */
function startOnReleasedSchema(release: Release, scratch: string, binDir?: string): Promise<Stack> {
  const migrations = release.lines('migrations.txt').map(migrationFile);
  for (const file of ['supabase/config.toml', ...migrations.map((it) => join(MIGRATIONS, it))])
    cpSync(join(REPO, file), join(scratch, file));
  symlinkSync(join(REPO, 'dist/workers'), join(scratch, 'workers'));
  return startStack({ binDir, migrationsWorkdir: scratch, releaseDir: scratch, rateLimit: false });
}

async function signIn(env: StackEnv, role: string): Promise<Player> {
  const supabase = connectTo(env);
  const credentials = { email: emailOf(role), password: PASSWORD };
  const { data, error } = await supabase.auth.signInWithPassword(credentials);
  assert.ifError(error);
  const account = { supabase, id: data.user!.id, token: data.session!.access_token };
  return new Player(env.SUPABASE_URL, account);
}

export async function upgrade(release: Release, binDir?: string): Promise<Upgraded> {
  const memory = release.json<Memory>('players.json');
  const scratch = mkdtempSync(join(tmpdir(), 'madang-promises-'));
  const stack = await startOnReleasedSchema(release, scratch, binDir);
  const { env } = stack;
  const sql = connect(env.DATABASE_URL);
  const players = new Map<string, Player>();
  const stop = async (): Promise<void> => {
    for (const { supabase } of players.values()) await supabase.realtime.disconnect();
    await sql.end({ timeout: 0 });
    await stack.stop();
    rmSync(scratch, { recursive: true, force: true });
  };

  try {
    // The deploy schedules the jobs, and by the real time they would end and prune everything.
    await stopClockAt(sql, memory.at);
    await load(stack.superuserUrl, release.path('data.sql'));
    const tables = await readTables(sql, dumpedTables(release.path('data.sql')));
    await madang(
      { ...env, MADANG_ENV: 'production', FUNCTIONS_URL: env.SUPABASE_URL, BACKUP_DIR: scratch },
      'deploy',
      '--database-only',
    );
    const clock = await stopClockAt(sql, memory.at);
    return { release, memory, tables, env, sql, clock, players, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Signs them in the first time, which changes their row of `auth.users`. */
export async function playerOf({ env, players }: Upgraded, role: string): Promise<Player> {
  if (!players.has(role)) players.set(role, await signIn(env, role));
  return players.get(role)!;
}
