// Plays the existing client, which goes to the Data API directly, and its operator's switches.
import assert from 'node:assert/strict';
import { CLIENT_CALLS, type ClientCall, type Visit } from '../support/client-calls.ts';
import { madang } from '../support/madang.ts';
import { type Player, warrior } from '../support/player.ts';
import { env, give, sql } from './world.ts';

export const calls: [string, ClientCall][] = Object.entries(CLIENT_CALLS);
export const legacy = (feature: string, state: 'on' | 'off') =>
  madang(env, 'admin', 'legacy', feature, state);
export const resetSwitches = () =>
  sql`update madang.legacy_feature set is_open = name in ('travel', 'broadcast')`;
export const visitOf = async (player: Player): Promise<Visit> => ({
  db: player.supabase,
  id: player.id,
  name: warrior().name,
  stack: await give(player, 'acorn', 3, 'material'),
});

/** All that is stored about a player. */
export async function belongings({ id }: { id: string }) {
  const tables = {
    profiles: 'id',
    inventory: 'user_id',
    proficiencies: 'user_id',
    spell_proficiency: 'user_id',
    user_locations: 'user_id',
    chat_messages: 'sender_id',
  };
  return Promise.all(
    Object.entries(tables).map(async ([table, key]) => [
      ...(await sql`select * from ${sql(table)} where ${sql(key)} = ${id}`),
    ]),
  );
}

export async function assertRefused(
  name: string,
  attempt: () => PromiseLike<{ status: number }>,
  player: { id: string },
  expected = 403,
) {
  const before = await belongings(player);
  assert.equal((await attempt()).status, expected, name);
  assert.deepEqual(await belongings(player), before, name);
}
