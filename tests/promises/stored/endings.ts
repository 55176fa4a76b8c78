// Plays a match to its end, for the recording and for the tests alike.
import assert from 'node:assert/strict';
import { firstIs } from '../../support/games.ts';
import type { Json, Player } from '../../support/player.ts';
import { wordFor } from '../../support/words.ts';
import type { Clock } from './clock.ts';

export const BOLT = 401;
export const FIELD = 403;
/** Far more than any of these matches takes. */
const MOST_MOVES = 100;

export async function duelMove(pair: Player[], duel: Json): Promise<Json> {
  const [mover] = firstIs(duel.currentTurnId, pair);
  return (await mover.ok('duel-action', { action: 'attack', attackType: 'great_sword' })).duel;
}

export async function duelToTheEnd(pair: Player[], duel: Json): Promise<Json> {
  for (let moves = 0; duel.result === 'ongoing'; moves++) {
    assert.ok(moves < MOST_MOVES, 'the duel does not end');
    duel = await duelMove(pair, duel);
  }
  return duel;
}

/** A human says a word. For a computer, or a human who knows none, the time passes. */
export async function chainMove(humans: Player[], room: Json, clock: Clock): Promise<Json> {
  const mover = humans.find(({ id }) => id === room.current_player);
  const word = wordFor(room);
  if (mover && word) return (await mover.ok('submit-word', { room_id: room.id, word })).room;
  await clock.pass(room.due_at - room.server_time + 1);
  return (await humans[0]!.ok('word-room', { action: 'tick', room_id: room.id })).room;
}

export async function chainToTheEnd(humans: Player[], room: Json, clock: Clock): Promise<Json> {
  for (let moves = 0; room.status === 'playing'; moves++) {
    assert.ok(moves < MOST_MOVES, 'the word game does not end');
    room = await chainMove(humans, room, clock);
  }
  return room;
}
