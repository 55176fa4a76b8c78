// Checks that the records are whole across both releases.
import assert from 'node:assert/strict';
import { madang } from '../../support/madang.ts';
import { type Json, post } from '../../support/player.ts';
import { playerOf, type Upgraded } from './upgrade.ts';

export async function assertLedgerAddsUp({ sql }: Upgraded): Promise<void> {
  const mismatches = await sql`select * from madang.ledger_mismatch`;
  assert.ok(mismatches.length === 0, `the ledger does not add up: ${JSON.stringify(mismatches)}`);
}

/** Each player reads their own stream and their room's from the start, as a client that was away does. */
export async function assertNoGaps(world: Upgraded): Promise<void> {
  for (const role of world.memory.roles) {
    const player = await playerOf(world, role);
    const { room } = await player.ok('sync');
    for (const stream of [`player:${player.id}`, ...(room ? [`room:${room.id}`] : [])]) {
      // Not held to today's OpenAPI document: a stored event is the release's, and lacks the newer fields.
      const { reply } = await post(player.origin, 'sync', player.token, { stream, after: 0 });
      assert.ok(reply.success, `${stream} cannot be read: ${reply.code}`);
      const { events, seq } = reply;
      const numbers = Array.from({ length: seq }, (_, index) => index + 1);
      const gap = `${stream} of the ${role} has a gap`;
      assert.deepEqual(
        events.map((event: Json) => event.seq),
        numbers,
        gap,
      );
      for (const stored of world.tables.get('madang.event')!.filter((it) => it.topic === stream))
        assert.partialDeepStrictEqual(events[Number(stored.seq) - 1], JSON.parse(stored.payload!));
    }
  }
}

/** Returns how many matches replayed. */
export async function replayAll({ env, release }: Upgraded): Promise<number> {
  const replay = (settings = {}) => madang({ ...env, ...settings }, 'replay', '--all');
  // Content may change a match's outcome. The manual then has operators replay with the catalog of its time.
  const report = await replay().catch((error: Error) => {
    if (!/content ha(s|ve) changed/.test(error.message)) throw error;
    return replay({ CATALOG_DIR: release.path('catalog') });
  });
  return Number(report.match(/^replayed: (\d+)/m)?.[1]);
}

export async function assertEveryMatchReplays(world: Upgraded): Promise<void> {
  const matches = await world.sql`select from madang.match where kind <> 'room'`;
  assert.equal(await replayAll(world), matches.length, 'a match has not ended');
}
