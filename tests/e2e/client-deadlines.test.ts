// No timer runs on the server, so the package asks when something falls due.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { eventually } from '../support/wait.ts';
import { done, NO_POLLS, openApp, startDuel } from './client-app.ts';
import { clock } from './world.ts';

const HOUR_MS = 3_600_000;

describe('the client package: deadlines', () => {
  test("a duel is settled at its deadline, by the server's clock", async (t) => {
    await clock.pass(HOUR_MS);
    const [one, other] = await Promise.all([openApp(t, NO_POLLS), openApp(t, NO_POLLS)]);
    await Promise.all([one.connect(), other.connect()]);
    await startDuel(one, other);
    await clock.pass(one.madang.getState().duel!.turnDeadline! - one.madang.now() - 2000);
    done(await one.madang.call('sync', {}));
    const end = await other.heard('duel_end');
    assert.equal(end.type === 'duel_end' && end.result.reason, 'disconnect');
    await other.until(({ duel }) => duel?.result !== 'ongoing');
  });

  test('a computer moves when its time comes, with nobody asking', async (t) => {
    const app = await openApp(t, NO_POLLS);
    await app.connect();
    const { call } = app.madang;
    const room_id = done(
      await call('word-room', {
        action: 'create',
        preset: 'classic',
        settings: { time_limit: 30 },
      }),
    ).room.id;
    done(await call('word-room', { action: 'add-computer', room_id, level: 'hard' }));
    const opens =
      done(await call('word-room', { action: 'start', room_id })).room.current_player === app.id;
    if (opens) done(await call('submit-word', { room_id, word: '사과' }));
    // The poll that keeps a seat would come too late: it would find the player timed out.
    const room = await app.until(({ room }) =>
      room?.result || room?.words.length === (opens ? 2 : 1) ? room : null,
    );
    assert.equal(room.current_player, app.id);
  });

  test('a member keeps their seat without the app doing anything, until they are kicked', async (t) => {
    const [host, guest] = await Promise.all([
      openApp(t, { busyPollMs: 200 }),
      openApp(t, { busyPollMs: 200 }),
    ]);
    await Promise.all([host.connect(), guest.connect()]);
    const room_id = done(await host.madang.call('word-room', { action: 'create' })).room.id;
    done(await guest.madang.call('word-room', { action: 'join', room_id }));
    for (let step = 0; step < 12; step++) {
      const later = host.madang.now() + 15_000;
      await clock.pass(15_000);
      for (const app of [host, guest]) await app.until(({ world }) => world!.serverTime >= later);
    }
    assert.equal(host.madang.getState().room?.members.length, 2);
    done(await host.madang.call('word-room', { action: 'kick', room_id, player_id: guest.id }));
    await guest.until(({ room }) => room === null);
    done(await host.madang.call('word-room', { action: 'leave', room_id }));
    assert.equal(host.madang.getState().room, null);
    for (const { supabase } of [host, guest])
      await eventually(() => supabase.getChannels().every(({ topic }) => !topic.includes('room:')));
  });
});
