// How the package settles a command that an outage left unanswered.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { REPO } from '../../supabase/local/host.ts';
import { startProxy } from '../support/proxy.ts';
import { eventually } from '../support/wait.ts';
import { done } from './client-app.ts';
import { codeOf, flakyApp, potions } from './flaky-app.ts';
import { run } from './npm.ts';
import { clock } from './world.ts';

describe('the client package: outages', () => {
  for (const fate of ['lose request', 'lose reply'] as const) {
    test(`a call that gave up is settled under its key, and the app is told: ${fate}`, async (t) => {
      const app = await flakyApp(t, { retryForMs: 0 });
      const { drink, left } = await potions(app);
      app.set(fate);
      const [unknown, neverSent] = await Promise.all([
        app.madang.call('inventory', drink),
        app.madang.call('travel', { mapId: 'training_ground' }),
      ]);
      assert.ok(!unknown.success && !neverSent.success);
      assert.deepEqual(
        [unknown.code, unknown.pending, neverSent.code, neverSent.pending],
        ['unreachable', true, 'unreachable', undefined],
      );
      assert.doesNotMatch(unknown.message, /다시 시도/);
      assert.deepEqual(app.madang.getState().pending, [
        { name: 'inventory', body: drink, key: unknown.key, status: 'unsettled' },
      ]);

      // Neither a limit nor a fault says whether an earlier copy got through.
      for (const status of [429, 500] as const) {
        app.set(status);
        const triedBefore = app.tried('inventory').length;
        await eventually(() => app.tried('inventory').length > triedBefore);
      }
      app.set('pass');
      const [name, result] = await eventually(() => app.settled[0]);
      assert.deepEqual(
        [name, result.success, await left(), app.madang.getState().player?.inventory[0]?.quantity],
        ['inventory', true, 4, 4],
      );
      assert.deepEqual(
        [new Set(app.tried('inventory').map(({ key }) => key)), app.tried('travel')],
        [new Set([unknown.key]), []],
      );
    });
  }

  test('pressing again while the first press is unsettled drinks one potion, and a later press another', async (t) => {
    const app = await flakyApp(t, { retryForMs: 0 });
    const { drink, left } = await potions(app);
    app.set('lose reply');
    assert.equal(codeOf(await app.madang.call('inventory', drink)), 'unreachable');
    const again = app.madang.call('inventory', drink, { untilSettled: true });
    app.set('pass');
    done(await again);
    assert.equal(await left(), 4);
    done(await app.madang.call('inventory', drink));
    assert.equal(await left(), 3);
  });

  for (const [minutes, fate, outcome, potionsLeft] of [
    [6, 'lose request', 'expired', 5],
    [6, 'lose reply', 'ok', 4],
    [56, 'lose reply', 'outcome_unknown', 4],
  ] as const) {
    test(`after ${minutes} minutes asleep a command is only asked after: ${fate}`, async (t) => {
      const app = await flakyApp(t, { retryForMs: 0 });
      const { drink, left } = await potions(app);
      app.set(fate);
      await app.madang.call('inventory', drink);
      const { now } = Date;
      const asleep = t.mock.method(Date, 'now', () => now() + minutes * 60_000);
      await eventually(() => app.tried('sync').length > 0);
      // The server forgets a reply after an hour, and the package allows for a clock that is a little off.
      await clock.pass((minutes + 5) * 60_000);
      app.set('pass');
      const [, result] = await eventually(() => app.settled[0]);
      asleep.mock.restore();
      assert.deepEqual([codeOf(result), await left()], [outcome, potionsLeft]);
    });
  }

  test('a command made again after another is a new one', async (t) => {
    const app = await flakyApp(t, { retryForMs: 0 });
    const travel = (mapId: string) => app.madang.call('travel', { mapId });
    app.set('lose reply');
    await travel('training_ground');
    app.set('pass');
    assert.deepEqual(
      (await Promise.all([travel('starting_village'), travel('training_ground')])).map(codeOf),
      ['ok', 'ok'],
    );
    assert.equal(done(await app.madang.call('sync', {})).player.currentMapId, 'training_ground');
  });

  test("the next player to sign in gets nothing of the last one's unsettled command", async (t) => {
    const app = await flakyApp(t, { retryForMs: 0 });
    app.set('lose request', 'travel');
    await app.madang.call('travel', { mapId: 'training_ground' });
    const nextId = await app.signUp();
    assert.deepEqual(app.madang.getState().pending, []);
    app.set('pass');
    assert.equal(
      done(await app.madang.call('travel', { mapId: 'training_ground' })).player.id,
      nextId,
    );
    assert.deepEqual([app.settled, app.arrived('travel').length], [[], 1]);
  });

  test('a Node program gets an answer to each call with the server down, and then ends', async () => {
    const closed = await startProxy('', () => Promise.reject(new Error('down')));
    const program = `
      import { createMadang } from './client/src/index.ts';
      const session = { user: { id: 'someone' }, access_token: 'token' };
      const madang = createMadang({ auth: { getSession: async () => ({ data: { session } }) } }, { functionsUrl: '${closed.url}', retryForMs: 300 });
      for (const amount of [1, 2]) console.log((await madang.call('consume-stamina', { amount })).code);`;
    const printed = await run(
      REPO,
      process.execPath,
      '--input-type=module',
      '--eval',
      program,
    ).finally(closed.stop);
    assert.equal(printed, 'unreachable\nunreachable\n');
  });
});
