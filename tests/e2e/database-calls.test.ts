// How often an action calls the database.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { firstIs, startBattle, startDuel, startWordGame } from '../support/games.ts';
import type { Player } from '../support/player.ts';
import { callsDuring, clock, hero } from './world.ts';

describe('database calls', () => {
  async function assertCalls(player: Player, name: string, body: object, refusedBody: object) {
    const paths = async (use: () => Promise<unknown>) =>
      (await callsDuring(use)).map(({ path }) => path.split('/').at(-1));
    assert.deepEqual(
      await paths(() => player.ok(name, body, name)),
      ['madang_load', 'madang_commit'],
      name,
    );
    assert.deepEqual(
      await paths(() => player.ok(name, body, name)),
      ['madang_load'],
      `${name}, repeated`,
    );
    const refuse = async () => assert.equal((await player.send(name, refusedBody)).success, false);
    assert.deepEqual(await paths(refuse), ['madang_load'], `${name}, refused`);
  }

  test('an action takes two; a repeat or a refusal takes one', () =>
    clock.stopped(async () => {
      const fighter = await hero({ current_map_id: 'training_ground' });
      const pair: [Player, Player] = [await hero(), await hero()];
      await assertCalls(fighter, 'consume-stamina', { amount: 1 }, { amount: 999 });
      await startBattle(fighter);
      await assertCalls(fighter, 'attack', {}, { attackType: 'bow' });
      await assertCalls(
        fighter,
        'cast-spell',
        { spellId: 'fireball' },
        { spellId: 'no_such_spell' },
      );

      const blow = { action: 'attack', attackType: 'axe' };
      await assertCalls(
        firstIs((await startDuel(pair[0], pair[1])).currentTurnId, pair)[0],
        'duel-action',
        blow,
        blow,
      );
      const room = await startWordGame(pair);
      const word = { room_id: room.id, word: '사과' };
      await assertCalls(firstIs(room.current_player, pair)[0], 'submit-word', word, word);
    }));
});
