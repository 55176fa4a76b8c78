// During a deploy, and after a rollback, the first release's Workers call today's schema.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { openRoom, startBattle } from '../support/games.ts';
import type { Handler } from '../support/proxy.ts';
import { atOnce } from '../support/wait.ts';
import { act, game } from './word-game.ts';
import { clearTheYard, hero, intercepted, newcomer, sql, storedEvents } from './world.ts';

/** Takes out of a commit what that release did not send. */
const asTheFirstRelease: Handler = (call, forward) => {
  if (!call.path.endsWith('madang_commit')) return forward(call);
  const body = JSON.parse(call.body.toString());
  delete body.p_change.word_placings;
  for (const event of body.p_change.events) delete event.seq;
  for (const match of body.p_change.matches) {
    delete match.slot;
    delete match.listing?.priority;
  }
  return forward({ ...call, body: Buffer.from(JSON.stringify(body)) });
};

describe("the first release's Workers", () => {
  test('seat their players, number their events and keep the standings', () =>
    intercepted(asTheFirstRelease, async () => {
      const fighter = await hero({ current_map_id: 'training_ground' });
      const { id } = await startBattle(fighter);
      assert.equal((await fighter.ok('sync')).battle.id, id);

      const { mover, waiter, room } = await game();
      await act(mover, 'leave', room.id);
      const { seq } = (await waiter.ok('sync')).room;
      const numbers = (await storedEvents(`room:${room.id}`)).map((event) => event.seq);
      assert.deepEqual(
        numbers,
        Array.from({ length: seq }, (_, index) => index + 1),
      );
      const standings = await sql`
        select games, wins from madang.word_standing
        where week = '-infinity' and player_id in (${mover.id}, ${waiter.id}) order by player_id = ${waiter.id}`;
      assert.deepEqual(
        [...standings],
        [
          { games: 1, wins: 0 },
          { games: 1, wins: 1 },
        ],
      );
    }));

  test('list the fullest room first', () =>
    intercepted(asTheFirstRelease, async () => {
      await clearTheYard();
      const [loner, ...pair] = await atOnce(3, newcomer);
      const ids = [await openRoom([loner!]), await openRoom(pair)];
      const { rooms } = await act(loner!, 'list');
      assert.deepEqual(
        rooms.map(({ id }: { id: string }) => id),
        ids.reverse(),
      );
    }));

  test('are told what to call a player who enters a room', async () => {
    const player = await hero();
    const request = { caller: player.id, mud: false, edits_revision: 0, room: { by: 'own' } };
    const [row] = await sql`select madang_load(${sql.json(request)}) as answer`;
    assert.equal(row!.answer.snapshot.readings.display_name, player.name);
  });
});
