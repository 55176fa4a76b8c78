// Checks that what a release stored reads as it did. None of these plays on.
import assert from 'node:assert/strict';
import { post } from '../../support/player.ts';
import { lostRows } from './rows.ts';
import { playerOf, type Upgraded } from './upgrade.ts';

export async function assertRowsKept({ sql, tables }: Upgraded): Promise<void> {
  const lost = await lostRows(sql, tables);
  assert.ok(lost.length === 0, lost.join('\n'));
}

export async function assertReadingsKept(world: Upgraded): Promise<void> {
  for (const { role, name, body, reply } of world.memory.readings) {
    const player = await playerOf(world, role);
    const today = await player.ok(name, body);
    // A host is now asked to tick sooner, which a client that follows `due_at` does by itself.
    if (reply.room?.due_at > today.room?.due_at) today.room.due_at = reply.room.due_at;
    // The role is there to be named by a failure.
    assert.partialDeepStrictEqual({ [role]: today }, { [role]: reply });
  }
}

export async function assertReceiptsKept(world: Upgraded): Promise<void> {
  for (const { role, name, body, key, text } of world.memory.receipts) {
    const { origin, token } = await playerOf(world, role);
    // Not held to today's OpenAPI document: the reply is the release's, and lacks the newer fields.
    const repeat = await post(origin, name, token, body, { 'idempotency-key': key });
    assert.ok(repeat.text === text, `the key ${key} got another reply: ${repeat.text}`);
  }
}
