// A command is for one turn, and the package does not send it in another.
import assert from 'node:assert/strict';
import { describe, test, type TestContext } from 'node:test';
import { post } from '../support/player.ts';
import { eventually } from '../support/wait.ts';
import { done, openApp, startDuel } from './client-app.ts';
import { atTheScarecrow, codeOf, flakyApp, type FlakyApp } from './flaky-app.ts';
import { clock, stack } from './world.ts';

/** Returns the room with the app on turn, and 1.5 s left of it. */
async function lateInAWordGame(t: TestContext, app: FlakyApp) {
  const guest = await openApp(t);
  const room_id = done(
    await app.madang.call('word-room', {
      action: 'create',
      preset: 'classic',
      settings: { time_limit: 30 },
    }),
  ).room.id;
  done(await guest.madang.call('word-room', { action: 'join', room_id }));
  done(await guest.madang.call('word-room', { action: 'ready', room_id, ready: true }));
  let { room } = done(await app.madang.call('word-room', { action: 'start', room_id }));
  if (room.current_player !== app.id)
    ({ room } = done(await guest.madang.call('submit-word', { room_id, word: '기사' })));
  await clock.pass(room.deadline! - room.server_time - 1500);
  done(await app.madang.call('sync', {}));
  return room_id;
}

describe('the client package: turns', () => {
  test('a move that waited past the end of its battle is not sent', async (t) => {
    const app = await flakyApp(t);
    await atTheScarecrow(app, 'battle');
    const codes = (
      await Promise.all(
        Array.from({ length: 60 }, () => app.madang.call('battle', { action: 'flee' })),
      )
    ).map(codeOf);
    const sent = app.tried('battle').length - 1;
    assert.deepEqual(codes, [...Array(sent).fill('ok'), ...Array(60 - sent).fill('expired')]);
    assert.equal(app.madang.getState().battle?.result, 'fled');
  });

  for (const [fate, outcome] of [
    ['lose request', 'expired'],
    ['lose reply', 'ok'],
  ] as const) {
    test(`after its turn a word is not sent again but asked after: ${fate}`, (t) =>
      clock.stopped(async () => {
        const app = await flakyApp(t);
        const room_id = await lateInAWordGame(t, app);
        app.set(fate);
        const played = app.madang.call('submit-word', { room_id, word: '사과' });
        await eventually(() => app.tried('sync').some(({ outcomeOf }) => outcomeOf));
        const sentInTime = app.tried('submit-word').length;
        app.set('pass');
        const result = await played;
        assert.deepEqual(
          [codeOf(result), result.success && result.word],
          [outcome, outcome === 'ok' && '사과'],
        );
        assert.equal(app.tried('submit-word').length, sentInTime);
      }));
  }

  test("a duellist's second press is not played in their next turn", async (t) => {
    const apps = await Promise.all([flakyApp(t), flakyApp(t)]);
    await Promise.all(apps.map((app) => app.connect()));
    await startDuel(...apps);
    const { currentTurnId } = apps[0].madang.getState().duel!;
    const [first, second] = currentTurnId === apps[0].id ? apps : [apps[1], apps[0]];
    const strike = ({ madang }: FlakyApp) =>
      madang.call('duel-action', { action: 'attack', attackType: 'fist' });
    first.set('lose reply', 'duel-action');
    const presses = Promise.all([strike(first), strike(first)]);
    await second.until(({ duel }) => duel?.turn === 2);
    done(await strike(second));
    assert.deepEqual(
      (await presses).map((result) => result.success || [result.code, result.status]),
      [true, ['expired', 200]],
    );
    assert.equal(done(await first.madang.call('sync', {})).duel?.turn, 3);
  });

  test('a move whose turn passes while its token is refreshed is not sent', async (t) => {
    const app = await flakyApp(t);
    await atTheScarecrow(app, 'skirmish');
    const { session } = (await app.supabase.auth.getSession()).data;
    t.mock.method(
      app.supabase.auth,
      'getSession',
      async () => {
        await post(stack.functionsUrl, 'skirmish', session!.access_token, { action: 'leave' });
        done(await app.madang.call('sync', {}));
        await app.until(({ online }) => !online);
        return { data: { session }, error: null };
      },
      { times: 1 },
    );
    assert.equal(codeOf(await app.madang.call('cast-spell', { skillId: 401 })), 'expired');
    assert.deepEqual(app.tried('cast-spell'), []);
  });
});
