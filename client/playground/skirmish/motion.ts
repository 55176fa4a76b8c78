// Where things are between two replies: the server's last word, carried on at its speeds.
import type { Position, SkirmishState } from '../../src/index.ts';

/** With the server out of reach, guessing stops here. */
const LONGEST_GUESS_MS = 2000;
/** A wrong guess is corrected over about this long, not in one jump. */
const CORRECTION_MS = 90;

function towards(from: Position, to: Position, stride: number, stopShort = 0): Position {
  const distance = Math.hypot(to.x - from.x, to.y - from.y);
  const share = distance > stopShort ? Math.min(stride, distance - stopShort) / distance : 0;
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function msSince(skirmish: SkirmishState, now: number): number {
  return skirmish.result === 'ongoing' ? Math.max(0, now - skirmish.serverTime) : 0;
}

/** The player's place, then each monster's. */
export function guessPlaces(skirmish: SkirmishState, now: number): Position[] {
  const { player, monsters, meleeReach } = skirmish;
  const seconds = Math.min(msSince(skirmish, now), LONGEST_GUESS_MS) / 1000;
  const hero = towards(player, player.destination ?? player, player.speed * seconds);
  return [
    hero,
    ...monsters.map((monster) => towards(monster, hero, monster.speed * seconds, meleeReach)),
  ];
}

export function glide(shown: Position[], guessed: Position[], frameMs: number): Position[] {
  const share = 1 - Math.exp(-frameMs / CORRECTION_MS);
  return guessed.map((to, index) => {
    const from = shown[index] ?? to;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
}
