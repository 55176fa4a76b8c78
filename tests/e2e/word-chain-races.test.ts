// Requests that meet in one room.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { firstIs, openRoom } from '../support/games.ts';
import type { Json, Player } from '../support/player.ts';
import type { Handler } from '../support/proxy.ts';
import { atOnce } from '../support/wait.ts';
import { act, game, typesIn } from './word-game.ts';
import { clearTheYard, clock, intercepted, newcomer, sql } from './world.ts';

describe('the word chain: races', () => {
  test('kick and start sent together leave one consistent room, and kick works after the game', async () => {
    for (let round = 0; round < 6; round++) {
      const players = await atOnce(3, newcomer);
      const [host, guest, third] = players as [Player, Player, Player];
      const room_id = await openRoom(players);
      const bodies = [
        { action: 'kick', room_id, player_id: guest.id },
        { action: 'start', room_id },
      ];
      const replies = await atOnce(2, (index) =>
        host.send('word-room', bodies[(index + round) % 2]),
      );
      const kicked = replies[round % 2].success;
      const { room } = await act(host, 'tick', room_id);
      assert.deepEqual(
        [room.status, room.members.length, room.players.length],
        ['playing', kicked ? 2 : 3, kicked ? 2 : 3],
      );
      assert.equal((await guest.ok('sync')).room?.id, kicked ? undefined : room_id);

      await clock.pass(kicked ? 30_100 : 60_200);
      assert.equal((await act(host, 'tick', room_id)).room.status, 'waiting');
      await act(host, 'kick', room_id, { player_id: third.id });
      assert.equal((await third.ok('sync')).room, null);
    }
  });

  test('a word that loses the race to its own timeout is not played', () =>
    clock.stopped(async () => {
      const { room, mover, waiter, word } = await game(3);
      let raced = false;
      const timeOutFirst: Handler = async (call, forward) => {
        if (call.path.endsWith('madang_commit') && !raced) {
          raced = true;
          await clock.pass(30_001);
          await act(waiter, 'tick', room.id);
        }
        return forward(call);
      };
      assert.equal(
        (await intercepted(timeOutFirst, () => mover.send('submit-word', word('사과')))).valid,
        false,
      );
      assert.deepEqual(await typesIn(room.id), [
        'game_started',
        'turn_changed',
        'timeout',
        'turn_changed',
      ]);
    }));

  test('a timeout that loses the race to the word is not applied', () =>
    clock.stopped(async () => {
      const { room, mover, waiter, word } = await game(3);
      await clock.pass(30_000);
      const wordDecided = Promise.withResolvers<void>();
      const timeoutDecided = Promise.withResolvers<void>();
      const wordFirst: Handler = async (call, forward) => {
        if (call.body.includes('word_accepted')) {
          wordDecided.resolve();
          await timeoutDecided.promise;
        } else if (call.body.includes('timed_out_player')) {
          timeoutDecided.resolve();
          await submitted;
        }
        return forward(call);
      };
      let submitted: Promise<unknown>;
      await intercepted(wordFirst, async () => {
        submitted = mover.ok('submit-word', word('사과'));
        await wordDecided.promise;
        await clock.pass(1);
        await Promise.all([submitted, act(waiter, 'tick', room.id)]);
      });
      assert.deepEqual(await typesIn(room.id), [
        'game_started',
        'turn_changed',
        'word_accepted',
        'turn_changed',
      ]);
    }));

  test('eight players who send tick at once apply one timeout', () =>
    clock.stopped(async () => {
      const { players, room } = await game(8);
      await clock.pass(30_001);
      const replies = await Promise.all(players.map((player) => act(player, 'tick', room.id)));
      assert.deepEqual(new Set(replies.map((reply) => reply.room.turn_no)), new Set([2]));
      assert.deepEqual(await typesIn(room.id), [
        'game_started',
        'turn_changed',
        'timeout',
        'turn_changed',
      ]);
    }));

  test('of many who join at once, only as many get in as there are seats', async () => {
    const [host, ...guests] = await atOnce(7, newcomer);
    const room_id = await openRoom([host!], { capacity: 3 });
    const replies = await Promise.all(
      guests.map((guest) => guest.send('word-room', { action: 'join', room_id })),
    );
    assert.deepEqual(replies.map(({ code }) => code).sort(), [
      ...Array(4).fill('room_full'),
      undefined,
      undefined,
    ]);
    assert.equal((await sql`select from madang.seat where match_id = ${room_id}`).length, 3);
  });

  test('a player who opens rooms at once is in one', async () => {
    const player = await newcomer();
    const replies = await atOnce(5, () => player.send('word-room', { action: 'create' }));
    assert.deepEqual(replies.map(({ code }) => code).sort(), [
      ...Array(4).fill('already_in_room'),
      undefined,
    ]);
  });

  test('quick matches at once meet in one room, which is listed until it starts', async () => {
    await clearTheYard();
    const players = await atOnce(4, newcomer);
    const replies = await Promise.all(
      players.map((player) => act(player, 'quick-match', undefined, { preset: 'classic' })),
    );
    const [room_id, ...others] = new Set<string>(replies.map(({ room }) => room.id));
    assert.deepEqual(others, []);
    const listing = async () =>
      (await act(players[0]!, 'list')).rooms.find(({ id }: Json) => id === room_id);
    assert.equal((await listing()).member_count, 4);
    const [host, ...guests] = firstIs(replies[0].room.host, players);
    for (const guest of guests) await act(guest, 'ready', room_id, { ready: true });
    await act(host, 'start', room_id);
    assert.equal(await listing(), undefined);
  });
});
