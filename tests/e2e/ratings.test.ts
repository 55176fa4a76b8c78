import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { firstIs, openRoom, startDuel } from '../support/games.ts';
import { madang } from '../support/madang.ts';
import type { Json, Player } from '../support/player.ts';
import { atOnce } from '../support/wait.ts';
import { wordFor } from '../support/words.ts';
import { act } from './word-game.ts';
import { clearTheYard, clock, env, hero, newcomer, sql } from './world.ts';

/** `words` are played, and then the second player lets the clock run out. Returns the result. */
async function hostWins([host, guest]: Player[], room_id: string, words = 2) {
  await act(guest!, 'ready', room_id, { ready: true });
  let { room } = await act(host!, 'start', room_id);
  while (room.words.length < words || room.current_player === host!.id) {
    const [mover] = firstIs(room.current_player, [host!, guest!]);
    room = (await mover.ok('submit-word', { room_id, word: wordFor(room) })).room;
  }
  await clock.pass(31_000);
  return (await act(host!, 'tick', room_id)).room.result;
}

const rate = ({ id }: Player, rating: number) =>
  sql`insert into madang.rating values (${id}, 'word', '선수', ${rating}, 70, 9)`;

describe('ratings', () => {
  test('a word game moves both ratings, less each time, until the pair has been apart', () =>
    clock.stopped(async () => {
      const pair = await atOnce(2, newcomer);
      const [winner, loser] = pair as [Player, Player];
      const room_id = await openRoom(pair);
      assert.equal((await hostWins(pair, room_id, 0)).final_scores[winner.id].rating, undefined);
      const changes: Json[] = [];
      for (let game = 0; game < 3; game++) {
        const { final_scores } = await hostWins(pair, room_id);
        assert.equal(final_scores[loser.id].rating.change, -final_scores[winner.id].rating.change);
        changes.push(final_scores[winner.id].rating);
      }
      assert.deepEqual(
        changes.map(({ change }) => change),
        [79, 30, 16],
      );
      const { top, own } = (await act(winner, 'leaderboard')).leaderboard.ratings;
      assert.partialDeepStrictEqual(own, {
        player_id: winner.id,
        rating: changes[2].after,
        games: 3,
      });
      assert.deepEqual(
        top.find(({ player_id }: Json) => player_id === winner.id),
        own,
      );
      const [latest] = (await act(loser, 'history')).history;
      assert.deepEqual(latest.final_scores[winner.id].rating, changes[2]);
      assert.match(await madang(env, 'replay', latest.game_id), /replay as recorded/);

      await clock.pass(3 * 86_400_000);
      const afterABreak = await hostWins(pair, await openRoom(pair));
      assert.ok(afterABreak.final_scores[winner.id].rating.change > changes[2].change);
    }));

  test('a duel is rated once both have attacked, and has a leaderboard of its own', () =>
    clock.stopped(async () => {
      const pair = [await hero(), await hero()] as const;
      const [first, second] = firstIs((await startDuel(...pair)).currentTurnId, [...pair]);
      for (const player of [first, second])
        await player.ok('duel-action', { action: 'attack', attackType: 'axe' });
      await clock.pass(61_000);
      const { duel } = await second.ok('sync');
      assert.partialDeepStrictEqual(duel.ratings, {
        [first.id]: { before: 1500, change: -79 },
        [second.id]: { after: 1579 },
      });
      assert.match(await madang(env, 'replay', duel.duelId), /replay as recorded/);

      await startDuel(...pair);
      await clock.pass(61_000);
      assert.equal((await second.ok('sync')).duel.ratings, undefined);
      const { own } = (await second.ok('duel', { action: 'leaderboard' })).leaderboard;
      assert.partialDeepStrictEqual(own, {
        playerId: second.id,
        name: second.name,
        rating: 1579,
        games: 1,
      });
      assert.equal((await act(second, 'leaderboard')).leaderboard.ratings.own, null);
    }));

  test('a quick match takes the room nearest in rating, and any room before none', async () => {
    await clearTheYard();
    const [low, high, lowsFriend, seeker, stray] = await atOnce(5, newcomer);
    await Promise.all([
      rate(low!, 1200),
      rate(lowsFriend!, 1200),
      rate(high!, 1900),
      rate(seeker!, 1850),
      rate(stray!, 3000),
    ]);
    const open = async (player: Player) =>
      (await act(player, 'create', undefined, { preset: 'initials' })).room.id;
    const seek = async (player: Player, preset?: string) =>
      (await act(player, 'quick-match', undefined, { preset })).room.id;
    const [fuller, nearer] = [await open(low!), await open(high!)];
    await act(lowsFriend!, 'join', fuller);
    assert.equal(await seek(seeker!, 'initials'), nearer);
    assert.equal(await seek(stray!, 'initials'), nearer);
    assert.ok(![fuller, nearer].includes(await seek(await newcomer())), 'no preset means no mode');
  });
});
