// The stack that the end-to-end tests of one process share. Each test brings players of its own.
import { after } from 'node:test';
import type { SupabaseClient } from '@supabase/supabase-js';
import { connect } from '../../supabase/local/database/connect.ts';
import { startStack } from '../../supabase/local/stack.ts';
import { takeClock } from '../support/clock.ts';
import { type Json, Player, post, warrior } from '../support/player.ts';
import { type Call, type Handler, startProxy } from '../support/proxy.ts';
import { startSocketProxy } from '../support/socket-proxy.ts';
import { eventually } from '../support/wait.ts';

const passThrough: Handler = (call, forward) => forward(call);
let handler = passThrough;
const proxies: { stop(): void }[] = [];
const sockets: SupabaseClient[] = [];

/** Every line that the Workers have logged. */
export const logLines: string[] = [];

const proxied = (start: typeof startProxy) => async (url: string) => {
  const proxy = await start(url, (call, forward) => handler(call, forward));
  proxies.push(proxy);
  return proxy.url;
};

export const stack = await startStack({
  rateLimit: false,
  releaseDir: process.env.RELEASE_DIR,
  onWorkerLog: (line) => logLines.push(line),
  dataApiUrl: proxied(startProxy),
  hyperdrive: process.env.HYPERDRIVE === 'on' && proxied(startSocketProxy),
});
export const { env } = stack;
export const sql = connect(env.DATABASE_URL, { max: 4 });
export const clock = await takeClock(sql);
// The tests that are about these jobs schedule them again.
await sql`select cron.unschedule(jobname) from cron.job`;

after(async () => {
  await Promise.all(sockets.map((supabase) => supabase.realtime.disconnect()));
  await sql.end({ timeout: 0 });
  await stack.stop();
  for (const proxy of proxies) proxy.stop();
});

/** While `use` runs, the Workers' calls to the database go through `through`. */
export async function intercepted<T>(through: Handler, use: () => Promise<T>) {
  handler = through;
  try {
    return await use();
  } finally {
    handler = passThrough;
  }
}

/** The calls that the Workers make while `use` runs, as the Data API sees them. */
export async function callsDuring(use: () => Promise<unknown>) {
  const calls: Call[] = [];
  await intercepted((call, forward) => {
    calls.push(call);
    return forward(call);
  }, use);
  return calls;
}

/** What `use` returned, and the names of the RPCs that it took, less `madang_`. */
export async function withRpcs<T>(use: () => Promise<T>): Promise<[T, string[]]> {
  let result!: T;
  const calls = await callsDuring(async () => (result = await use()));
  return [result, calls.map(({ path }) => path.split('madang_').at(-1)!)];
}

export async function newcomer() {
  const player = await Player.signUp(env);
  sockets.push(player.supabase);
  return player;
}

/** A player with a character. `profile` sets columns, as the operator could. */
export async function hero(profile: Record<string, unknown> = {}, character = warrior()) {
  const player = await Player.create(env, character);
  sockets.push(player.supabase);
  if (Object.keys(profile).length > 0)
    await sql`update profiles set ${sql(profile)} where id = ${player.id}`;
  return player;
}

export async function profileOf({ id }: Player): Promise<Json> {
  return (await sql`select * from profiles where id = ${id}`)[0];
}

/** Returns the new stack's id. */
export async function give(
  { id }: Pick<Player, 'id'>,
  item: string,
  quantity = 1,
  type = 'consumable',
): Promise<string> {
  const row = { user_id: id, item_id: item, item_type: type, quantity };
  return (await sql`insert into inventory ${sql(row)} returning id`)[0]!.id;
}

export async function storedEvents(topic: string): Promise<Json[]> {
  return (await sql`select payload from madang.event where topic = ${topic} order by seq`).map(
    (row) => row.payload,
  );
}

export function runJob(name: 'sweep' | 'recover-stamina') {
  return post(env.SUPABASE_URL, name, env.CRON_SECRET, {});
}

/** Ends whatever earlier tests left running, for a test that reads the sweep's queue or the open rooms. */
export async function clearTheYard() {
  await clock.pass(3 * 3_600_000);
  await eventually(async () => (await runJob('sweep')).reply.settled === 0);
}
