// Takes the player to a fight or a game that has just begun.
import type { State } from '../../src/index.ts';
import { go, screen } from '../page/route.ts';
import { onStateChange } from '../server/connection.ts';

/** Its id. */
export function ongoingFight({ battle, duel, skirmish }: State): string | undefined {
  if (duel?.result === 'ongoing') return duel.duelId;
  return [battle, skirmish].find((fight) => fight?.result === 'ongoing')?.id;
}

function latestFight({ battle, duel, skirmish }: State): string | undefined {
  return (battle ?? skirmish)?.id ?? duel?.duelId;
}

export function followMatches(): void {
  onStateChange((before, now) => {
    // After a reload, the address says where the player was.
    if (!before.world || !now.world) return;
    // Someone who is in the middle of the other game is only called, and not pulled away.
    const isAtTable = screen.peek() === 'room' && now.room?.status === 'playing';
    const isAtFight = screen.peek() === 'fight' && ongoingFight(now);
    // A first blow can end a battle as it begins.
    const fight = latestFight(now);
    if (fight && fight !== latestFight(before) && !isAtTable) go('fight');
    if (now.room?.game_id && now.room.game_id !== before.room?.game_id && !isAtFight) go('room');
  });
}
