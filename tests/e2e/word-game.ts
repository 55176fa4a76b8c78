// A word game that has started, and what its room does and hears.
import { firstIs, startWordGame } from '../support/games.ts';
import type { Player } from '../support/player.ts';
import { atOnce } from '../support/wait.ts';
import { newcomer, storedEvents } from './world.ts';

export const act = (player: Player, action: string, room_id?: string, rest = {}) =>
  player.ok('word-room', { action, room_id, ...rest });
export const typesIn = async (room: string) =>
  (await storedEvents(`room:${room}`))
    .map(({ type }) => type)
    .filter((type) => type !== 'room_updated');

export async function game(count = 2, settings = {}) {
  const players = await atOnce(count, newcomer);
  const room = await startWordGame(players, settings);
  const [mover, waiter] = firstIs(room.current_player, players);
  return { players, room, mover, waiter, word: (word: string) => ({ room_id: room.id, word }) };
}
