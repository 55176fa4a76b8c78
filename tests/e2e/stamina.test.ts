import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Player } from '../support/player.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { clearTheYard, clock, env, hero, profileOf, runJob, sql, stack } from './world.ts';

const shown = async (player: Player) => (await player.ok('sync')).player.stamina;

describe('stamina', () => {
  test('supabase-js spends it, and a shortage is refused', async () => {
    const { supabase } = await hero();
    const spend = async (amount: number) =>
      (await supabase.functions.invoke('consume-stamina', { body: { amount } })).data;
    assert.deepEqual(await spend(100), { success: true, remaining: 5, consumed: 100, max: 105 });
    const shortage = {
      success: false,
      code: 'not_enough_stamina',
      message: '피로도가 부족합니다',
      remaining: 5,
      consumed: 0,
      max: 105,
    };
    assert.deepEqual(await spend(6), shortage);
  });

  test("a player's token cannot run a job, nor can an API key", async () => {
    const player = await hero();
    for (const job of ['recover-stamina', 'sweep']) {
      assert.equal((await player.post(job)).status, 401);
      player.token = env.SUPABASE_SECRET_KEY;
    }
    assert.equal((await player.post('recover-stamina')).status, 401);
  });

  test('it is the same after no delivery, one or two, and no version rises', () =>
    clock.stopped(async () => {
      const player = await hero();
      await player.ok('consume-stamina', { amount: 100 });
      const before = await profileOf(player);
      await clock.pass(10.5 * 60_000);
      assert.equal(await shown(player), 15);
      assert.ok((await runJob('recover-stamina')).reply.recovered >= 1);
      const after = await profileOf(player);
      assert.deepEqual(
        [after.stamina, after.stamina_updated_at - before.stamina_updated_at, after.version],
        [15, 600_000, before.version],
      );
      assert.deepEqual((await runJob('recover-stamina')).reply, { success: true, recovered: 0 });
      assert.equal(await shown(player), 15);
      await clock.pass(30_000);
      assert.equal(await shown(player), 16, 'the half minute carries over');
    }));

  test('recovery beside spending neither loses nor doubles a point', () =>
    clock.stopped(async () => {
      const player = await hero();
      await player.ok('consume-stamina', { amount: 80 });
      for (let round = 0; round < 5; round++) {
        await clock.pass(3 * 60_000);
        await atOnce(6, (index) =>
          index % 2 ? runJob('recover-stamina') : player.ok('consume-stamina', { amount: 2 }),
        );
      }
      assert.equal(await shown(player), 25 + 5 * (3 - 6));
    }));

  test(`${stack.hasPgCron ? 'pg_cron' : 'the timer'} calls both jobs through net.http_post`, async (t) => {
    await clearTheYard();
    const player = await hero({ current_map_id: 'training_ground' });
    await player.ok('battle', { action: 'start', monsterId: 'scarecrow' });
    await player.ok('consume-stamina', { amount: 100 });
    const sleeper = await hero({ stamina: 5 });
    await clock.pass(31 * 60_000);

    t.after(() => sql`select cron.unschedule(jobname) from cron.job`);
    await sql`select madang.schedule_jobs()`;
    const [job] =
      await sql`select schedule, command from cron.job where jobname = 'madang-recover-stamina'`;
    assert.equal(job!.schedule, '*/10 * * * *');
    // The same command, sooner.
    await sql`select cron.schedule('madang-recover-stamina', '* * * * *', ${job!.command})`;

    await eventually(async () => (await profileOf(sleeper)).stamina >= 36, 150_000);
    await eventually(
      async () => !(await sql`select madang.is_fighting(${player.id})`)[0]!.is_fighting,
      150_000,
    );
    await eventually(
      async () => (await sql`select from net._http_response where status_code = 200`).length >= 2,
    );
    await eventually(async () => (await sql`select from net.http_request_queue`).length === 0);
  });
});
