// The order in which the package sends commands.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { eventually } from '../support/wait.ts';
import { done, NO_POLLS } from './client-app.ts';
import { atTheScarecrow, codeOf, flakyApp, potions } from './flaky-app.ts';

describe('the client package: the queue', () => {
  test('commands made in an outage are listed, and arrive in the order made', async (t) => {
    const app = await flakyApp(t, NO_POLLS);
    const { drink } = await potions(app);
    await atTheScarecrow(app, 'battle');
    await app.connect();
    app.set('lose request');
    let triedByThen: number | undefined;
    app.cleanUps.push(
      app.madang.subscribe(() => {
        if (!app.madang.getState().online) triedByThen ??= app.tried('battle').length;
      }),
    );
    const stances = (['guard', 'dodge', 'counter'] as const).map((stance) =>
      app.madang.call('battle', { action: 'stance', stance }),
    );
    const all = Promise.all([...stances, app.madang.call('inventory', drink)]);
    const offline = await app.until((state) => (state.online ? null : state));
    assert.equal(triedByThen, 2, 'it shows at the first failure');
    assert.deepEqual(
      [offline.live, offline.pending.map(({ name }) => name)],
      [false, ['battle', 'battle', 'battle', 'inventory']],
    );
    await eventually(() => app.tried('battle').length >= 4);
    assert.deepEqual(app.statuses(), ['unsettled', 'waiting', 'waiting', 'waiting']);

    app.set('pass');
    assert.deepEqual((await all).map(codeOf), ['ok', 'ok', 'ok', 'ok']);
    assert.deepEqual(
      app.arrived('battle').map(({ stance }) => stance),
      [undefined, 'guard', 'dodge', 'counter'],
    );
    const { battleLog, pending, online, live } = app.madang.getState();
    assert.deepEqual(
      battleLog.slice(0, 5).map(({ action }) => action),
      ['start', 'defense', 'defense', 'defense', 'skill'],
    );
    assert.deepEqual([pending, online, live], [[], true, true]);
  });

  test('a stuck command holds up neither sync, nor chat, nor a list', async (t) => {
    const app = await flakyApp(t);
    app.set('hang', 'travel');
    const stuck = app.madang.call('travel', { mapId: 'training_ground' });
    const behind = app.madang.call('consume-stamina', { amount: 1 });
    await eventually(() => app.hung.length === 1);
    done(await app.madang.call('sync', {}));
    done(await app.madang.call('chat', { action: 'say', content: '기다리는 중' }));
    done(await app.madang.call('word-room', { action: 'list' }));
    assert.deepEqual([app.statuses(), app.tried('consume-stamina')], [['sent', 'waiting'], []]);
    app.hung[0]!();
    assert.deepEqual((await Promise.all([stuck, behind])).map(codeOf), ['ok', 'ok']);
  });

  test('a newer skirmish move replaces one that waits, in line or for its next attempt', async (t) => {
    const app = await flakyApp(t);
    await atTheScarecrow(app, 'skirmish');
    const move = (x: number) => app.madang.call('skirmish', { action: 'move', x, y: 1000 });
    app.set('hang');
    const moves = [move(1)];
    await eventually(() => app.hung.length === 1);
    moves.push(move(2), move(3));
    app.set('lose request');
    app.hung[0]!();
    await eventually(() => app.statuses()[0] === 'unsettled');
    moves.push(move(4));
    await moves[2];
    app.set('pass');
    assert.deepEqual((await Promise.all(moves)).map(codeOf), ['ok', 'replaced', 'replaced', 'ok']);
    assert.deepEqual(
      app.arrived('skirmish').map(({ x }) => x),
      [undefined, 1, 4],
    );
  });

  test('a call that is aborted in line is never sent, and holds up nothing', async (t) => {
    const app = await flakyApp(t);
    const controller = new AbortController();
    const calls = [1, 2, 3].map((amount) =>
      app.madang.call('consume-stamina', { amount }, amount === 2 ? controller : {}),
    );
    controller.abort();
    assert.deepEqual((await Promise.all(calls)).map(codeOf), ['ok', 'aborted', 'ok']);
    assert.deepEqual(
      app.tried('consume-stamina').map(({ amount }) => amount),
      [1, 3],
    );
  });
});
