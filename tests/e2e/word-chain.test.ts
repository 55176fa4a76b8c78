import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { assertDocumentedEvent } from '../support/contract.ts';
import { firstIs, openRoom } from '../support/games.ts';
import { madang } from '../support/madang.ts';
import type { Json, Player } from '../support/player.ts';
import { eventually } from '../support/wait.ts';
import { wordFor } from '../support/words.ts';
import { act, game } from './word-game.ts';
import {
  callsDuring,
  clock,
  env,
  hero,
  newcomer,
  profileOf,
  runJob,
  sql,
  stack,
  storedEvents,
} from './world.ts';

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
      const words = heard.flatMap(({ word }) => word ?? []);
      assert.deepEqual((await act(players[0]!, 'history')).history, [{ ...room.result, words }]);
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

      // Far below the fifty who are listed, and tied with one.
      const [tied = '', ...better] = Array.from({ length: 52 }, () => crypto.randomUUID());
      const own = await standing('all_time');
      await withDatabase(
        stack.superuserUrl,
        (root) => root`insert into auth.users (id) select unnest(${[tied, ...better]}::uuid[])`,
      );
      await sql`insert into madang.word_standing
        select id, '-infinity', '고수', case when id = ${tied} then ${score}::bigint else 1000000 end, 1, ${own.wins}
        from unnest(${[tied, ...better]}::uuid[]) id`;
      const { leaderboard } = await act(players[0]!, 'leaderboard');
      await sql`delete from madang.word_standing where name = '고수'`;
      assert.deepEqual(
        [leaderboard.own_all_time, leaderboard.own_this_week],
        [{ ...own, rank: own.rank + better.length }, null],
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
