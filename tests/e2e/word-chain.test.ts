import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertDocumentedEvent } from '../support/contract.ts';
import { firstIs, openRoom, startWordGame } from '../support/games.ts';
import { madang } from '../support/madang.ts';
import type { Json, Player } from '../support/player.ts';
import type { Handler } from '../support/proxy.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { wordFor } from '../support/words.ts';
import {
  callsDuring,
  clearTheYard,
  clock,
  env,
  hero,
  intercepted,
  newcomer,
  profileOf,
  runJob,
  sql,
  storedEvents,
} from './world.ts';

const act = (player: Player, action: string, room_id?: string, rest = {}) =>
  player.ok('word-room', { action, room_id, ...rest });
const typesIn = async (room: string) =>
  (await storedEvents(`room:${room}`))
    .map(({ type }) => type)
    .filter((type) => type !== 'room_updated');

async function game(count = 2, settings = {}) {
  const players = await atOnce(count, newcomer);
  const room = await startWordGame(players, settings);
  const [mover, waiter] = firstIs(room.current_player, players);
  return { players, room, mover, waiter, word: (word: string) => ({ room_id: room.id, word }) };
}

describe('the word chain', () => {
  test('two players chain real words to a result, which the leaderboard and their history keep', () =>
    clock.stopped(async () => {
      const players = [await hero(), await hero()];
      const before = await profileOf(players[0]!);
      const room_id = await openRoom(players, { mode: 'rounds', rounds: 3 });
      const heard = await players[1]!.follow(`room:${room_id}`);
      let { room } = await act(players[0]!, 'start', room_id);
      while (room.status === 'playing') {
        const body = { room_id, word: wordFor(room), turn_no: room.turn_no };
        room = (await firstIs(room.current_player, players)[0].ok('submit-word', body)).room;
      }
      const ended = await eventually(() => heard.find(({ type }) => type === 'game_ended'));
      assert.deepEqual([ended.reason, ended.total_words], ['rounds', 6]);
      assert.equal(heard.filter(({ type }) => type === 'word_accepted').length, 6);
      for (const event of heard) assertDocumentedEvent('room:', event);
      assert.equal((await storedEvents(`room:${room_id}`)).at(-1).seq, room.seq);

      const [{ id, name }] = players as [Player];
      const { score, rank } = ended.final_scores[id];
      assert.deepEqual((await act(players[0]!, 'history')).history, [room.result]);
      const standing = async (board: string) =>
        (await act(players[0]!, 'leaderboard')).leaderboard[board].find(
          ({ player_id }: Json) => player_id === id,
        );
      for (const board of ['all_time', 'this_week'])
        assert.partialDeepStrictEqual(await standing(board), {
          name,
          score,
          games: 1,
          wins: Number(rank === 1),
        });
      assert.deepEqual(await profileOf(players[0]!), before, 'a room never touches the MUD');
      await clock.pass(7 * 86_400_000);
      assert.deepEqual(
        [await standing('this_week'), (await standing('all_time')).score],
        [undefined, score],
      );
    }));

  test('로켓 is a dead end until the operator adds 켓사나, with no restart', async () => {
    const { mover, waiter, word } = await game(2, { dead_ends: 'ban', time_limit: 60 });
    await mover.refused('dead_end', 'submit-word', word('로켓'));
    await madang(env, 'dict', 'add', '켓사나');
    await mover.ok('submit-word', word('로켓'));
    await madang(env, 'dict', 'remove', '켓사나');
    await waiter.refused('not_in_dictionary', 'submit-word', word('켓사나'));
    assert.equal(
      await madang(env, 'dict', 'lookup', '켓사나', '사과'),
      '켓사나\tabsent\n사과\tcommon',
    );
  });

  test('prohibiting 시발 and 새끼 leaves 시발점 and 새끼손가락 playable', async () => {
    await madang(env, 'dict', 'prohibit', '시발', '새끼');
    for (const [banned, longer] of [
      ['시발', '시발점'],
      ['새끼', '새끼손가락'],
    ] as const) {
      const { mover, word } = await game(2, { banned_finals: [] });
      await mover.refused('prohibited', 'submit-word', word(banned));
      await mover.ok('submit-word', word(longer));
    }
  });

  test('기러기 played again is a duplicate, also as NFD or with a trailing space', async () => {
    const { mover, waiter, word } = await game();
    await mover.ok('submit-word', word('기러기'));
    for (const again of ['기러기', '기러기'.normalize('NFD'), '기러기 '])
      await waiter.refused('duplicate', 'submit-word', word(again));
  });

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
      const [wordDecided, timeoutDecided] = [
        Promise.withResolvers<void>(),
        Promise.withResolvers<void>(),
      ];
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

  test('the computer answers with no timer, and the sweep ends a game that was abandoned', async () => {
    const player = await newcomer();
    const room_id = await openRoom([player]);
    await act(player, 'add-computer', room_id, { level: 'hard' });
    const { room } = await act(player, 'start', room_id);
    if (room.current_player === player.id)
      await player.ok('submit-word', { room_id, word: '사과' });
    await clock.pass(3_600_000);
    const isOpen = async () =>
      (await sql`select from madang.seat where player_id = ${player.id}`).length > 0;
    await eventually(async () => {
      const calls = await callsDuring(async () =>
        assert.ok((await runJob('sweep')).reply.settled > 0),
      );
      assert.ok(calls.length <= 50, 'the free plan allows 50 subrequests');
      return !(await isOpen());
    });
    const [result] = (await act(player, 'history')).history;
    assert.deepEqual(
      [result.final_scores[result.winner].computer, result.final_scores[result.winner].words_count],
      ['hard', 1],
    );
  });
});
