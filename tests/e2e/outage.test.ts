import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { startBattle } from '../support/games.ts';
import type { Player } from '../support/player.ts';
import { eventually } from '../support/wait.ts';
import { clock, hero, intercepted, logLines, profileOf, runJob, sql, stack } from './world.ts';

const spend = (player: Player) => player.post('consume-stamina', { amount: 5 }, 'key');

async function assertUnavailable(player: Player) {
  const { status, reply, headers } = await spend(player);
  assert.deepEqual([status, reply.code, headers.get('access-control-allow-origin')], [503, 'unavailable', '*']);
}

async function assertRecovered(player: Player) {
  await eventually(async () => (await spend(player)).status === 200);
  assert.equal((await eventually(() => profileOf(player).catch(() => null))).stamina, 100);
}

describe('outages', () => {
  for (const part of ['api', 'postgres'] as const) {
    test(`with ${part} down a request gets 503, and works afterwards`, async () => {
      const player = await hero();
      await stack.kill(part);
      await assertUnavailable(player).finally(() => stack.start(part));
      await assertRecovered(player);
    });
  }

  test('a Data API that never answers ends in 503 at the deadline', async () => {
    const player = await hero();
    await intercepted(() => new Promise(() => {}), () => assertUnavailable(player));
    await eventually(() => logLines.some((line) => line.includes(player.id) && line.includes('no answer within 10000 ms')));
    await assertRecovered(player);
  });

  test("a commit that waits on a lock ends in 503, and does not hold up others' actions", async () => {
    const [player, other] = [await hero(), await hero()];
    await sql.begin(async (holder) => {
      await holder`select from profiles where id = ${player.id} for update`;
      await Promise.all([assertUnavailable(player), other.ok('consume-stamina', { amount: 1 }), runJob('recover-stamina')]);
    });
    await assertRecovered(player);
  });

  test('a match stored by a later release is left as it is, and does not stop the sweep', async (t) => {
    const [stuck, other] = [await hero({ current_map_id: 'training_ground' }), await hero({ current_map_id: 'training_ground' })];
    const [{ id }] = [await startBattle(stuck), await startBattle(other)];
    t.after(() => sql`delete from madang.match where id = ${id}`);
    const [before] = await sql`update madang.match set document = jsonb_set(document::jsonb, '{format}', '999')::json where id = ${id} returning *`;
    assert.equal((await stuck.post('attack')).status, 500);
    await clock.pass(31 * 60_000);
    await eventually(async () => {
      await runJob('sweep');
      return !(await sql`select madang.is_fighting(${other.id})`)[0]!.is_fighting;
    });
    assert.deepEqual((await sql`select * from madang.match where id = ${id}`)[0], before);
  });

  test('a deleted account frees its opponent, and its token does nothing', async () => {
    const [gone, left] = [await hero({ gold: 9 }), await hero()];
    await gone.ok('duel', { action: 'request', targetId: left.id });
    await left.ok('duel', { action: 'respond', challengerId: gone.id, accept: true });
    await sql`delete from auth.users where id = ${gone.id}`;
    await left.ok('travel', { mapId: 'market_square' });
    for (const [name, body] of [['sync', {}], ['word-room', { action: 'create' }]] as const) await gone.refused('no_profile', name, body);
    assert.equal((await sql`select from madang.ledger_mismatch`).length, 0);
  });
});
