// madang/mud-web turns the server's replies into the existing client's types.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  toBattleState,
  toDuelAction,
  toMonster,
  toProficiencies,
  toRewards,
  toStatusEffect,
} from '../../client/src/mud-web/adapters.ts';
import { attackToTheEnd, startBattle, startDuel } from '../support/games.ts';
import type { Json } from '../support/player.ts';
import { hero } from './world.ts';

describe("the existing client's adapters", () => {
  test('what the client lacks becomes something that it has', async () => {
    const player = await hero({ current_map_id: 'training_ground', level: 10 });
    const { monster } = await startBattle(player);
    const {
      battle,
      player: { proficiencies },
    } = await attackToTheEnd(player);
    assert.deepEqual(
      [toMonster(monster).type, toMonster({ ...monster, type: 'slime' }).type],
      ['construct', 'beast'],
    );
    assert.deepEqual([monster.rewards.exp, toBattleState(battle).monster.rewards.exp], [5, 3]);
    assert.equal(toRewards(battle.rewards).proficiencyGain?.type, 'fist');
    assert.equal(
      toRewards({ ...battle.rewards, proficiencyGain: { type: 'kick' } }).proficiencyGain,
      undefined,
    );
    assert.deepEqual(toProficiencies(proficiencies).knowledge, {
      anatomy: 0,
      metallurgy: 0,
      botany: 0,
      gemology: 0,
    });

    const statuses: Json[] = [
      ['stun', 'debuff'],
      ['bleed', 'debuff'],
      ['berserk', 'buff'],
    ].map(([type, category]) => ({ type, category }));
    assert.deepEqual(
      statuses.map((status) => toStatusEffect(status).type),
      ['stun', 'slow', 'spd_up'],
    );
    const other = await hero({ current_map_id: 'training_ground' });
    const { currentTurnId } = await startDuel(player, other);
    const { action } = await (currentTurnId === player.id ? player : other).ok('duel-action', {
      action: 'attack',
      attackType: 'kick',
    });
    assert.deepEqual(toDuelAction(action), { ...action, attackType: undefined });
  });
});
