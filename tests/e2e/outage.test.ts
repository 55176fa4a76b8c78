import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { startBattle } from '../support/games.ts';
import { type Player, STATS, warrior } from '../support/player.ts';
import { json } from '../support/proxy.ts';
import { eventually } from '../support/wait.ts';
import {
  clock,
  hero,
  intercepted,
  logLines,
  newcomer,
  profileOf,
  runJob,
  sql,
  stack,
} from './world.ts';

const spend = (player: Player) => player.post('consume-stamina', { amount: 5 }, 'key');

async function assertUnavailable(player: Player) {
  const { status, reply, headers } = await spend(player);
  assert.deepEqual(
    [status, reply.code, headers.get('access-control-allow-origin')],
    [503, 'unavailable', '*'],
  );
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

  const PASSING = { PGRST303: 401, PGRST202: 404 };
  for (const [code, status] of Object.entries(PASSING)) {
    const refusal = json({ code, details: null, hint: null, message: 'not just now' }, status);
    test(`${code} is tried again in the Worker, and is 503 if it stays`, async () => {
      const player = await hero();
      await intercepted(
        async () => refusal,
        () => assertUnavailable(player),
      );
      let calls = 0;
      const { reply } = await intercepted(
        async (call, forward) => (calls++ % 3 < 2 ? refusal : forward(call)),
        () => spend(player),
      );
      assert.deepEqual([reply.remaining, calls], [100, 6]);
    });
  }

  test('a Data API that never answers ends in 503 at the deadline', async () => {
    const player = await hero();
    await intercepted(
      () => new Promise(() => {}),
      () => assertUnavailable(player),
    );
    await eventually(() =>
      logLines.some(
        (line) => line.includes(player.id) && line.includes('no answer within 10000 ms'),
      ),
    );
    await assertRecovered(player);
  });

  test("a commit that waits on a lock ends in 503, and does not hold up others' actions", async () => {
    const [player, other] = [await hero(), await hero()];
    await sql.begin(async (holder) => {
      await holder`select from profiles where id = ${player.id} for update`;
      await Promise.all([
        assertUnavailable(player),
        other.ok('consume-stamina', { amount: 1 }),
        runJob('recover-stamina'),
      ]);
    });
    await assertRecovered(player);
  });

  test('a match stored by a later release is left as it is, and does not stop the sweep', async (t) => {
    const [stuck, other] = [
      await hero({ current_map_id: 'training_ground' }),
      await hero({ current_map_id: 'training_ground' }),
    ];
    const [{ id }] = [await startBattle(stuck), await startBattle(other)];
    t.after(() => sql`delete from madang.match where id = ${id}`);
    const [before] =
      await sql`update madang.match set document = jsonb_set(document::jsonb, '{format}', '999')::json where id = ${id} returning version, document`;
    assert.equal((await stuck.post('attack')).status, 500);
    await clock.pass(31 * 60_000);
    await eventually(async () => {
      await runJob('sweep');
      return !(await sql`select madang.is_fighting(${other.id})`)[0]!.is_fighting;
    });
    assert.deepEqual(
      (await sql`select version, document from madang.match where id = ${id}`)[0],
      before,
    );
  });

  test('more unreadable matches than one sweep takes do not starve the rest', async (t) => {
    const player = await hero({ current_map_id: 'training_ground' });
    await startBattle(player);
    t.after(() => sql`delete from madang.match where document::text = '{}'`);
    await sql`insert into madang.match (id, kind, due_at, document) select gen_random_uuid(), 'battle', '2001-01-01', '{}' from generate_series(1, 30)`;
    await clock.pass(31 * 60_000);
    await eventually(async () => {
      await runJob('sweep');
      return !(await sql`select madang.is_fighting(${player.id})`)[0]!.is_fighting;
    });
  });

  test('what a player can store through the open calls never locks them out', async () => {
    const player = await newcomer();
    const deep = JSON.parse(`${'['.repeat(200)}${']'.repeat(200)}`);
    const p_character = { ...warrior(), stats: { ...STATS, deep } };
    await player.supabase
      .rpc('save_character', { p_user_id: player.id, p_character })
      .throwOnError();
    await sql`update profiles set level = 2147483647, injuries = ${sql.json([deep])}, religion = ${sql.json(deep)} where id = ${player.id}`;
    const { stats, currentHp } = (await player.ok('travel', { mapId: 'training_ground' })).player;
    assert.deepEqual([stats.str, currentHp], [17, 2147483647]);
    await startBattle(player);
  });

  test('a deleted account frees its opponent, and its token does nothing', async () => {
    const [gone, left] = [await hero({ gold: 9 }), await hero()];
    await gone.ok('duel', { action: 'request', targetId: left.id });
    await left.ok('duel', { action: 'respond', challengerId: gone.id, accept: true });
    await sql`delete from auth.users where id = ${gone.id}`;
    assert.partialDeepStrictEqual((await left.ok('sync', { after: 0 })).events.at(-1), {
      type: 'duel_end',
      result: { winnerId: left.id, reason: 'disconnect' },
    });
    await left.ok('travel', { mapId: 'market_square' });
    for (const [name, body] of [
      ['sync', {}],
      ['word-room', { action: 'create' }],
    ] as const)
      await gone.refused('no_profile', name, body);
    assert.equal((await sql`select from madang.ledger_mismatch`).length, 0);
  });
});
