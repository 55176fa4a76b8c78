// Where things are between two replies: the server's last word, carried on at its speeds.
import type { Position, SkirmishState } from '../../src/index.ts';

/** With the server out of reach, guessing stops here. */
const LONGEST_GUESS_MS = 2000;
/** A wrong guess is corrected over about this long, not in one jump. */
const CORRECTION_MS = 90;
/** Enough for a figure and its health bar. */
const ELBOW_ROOM = 105;
const NUDGES = 12;

export function distance(a: Position, b: Position): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function towards(from: Position, to: Position, stride: number, stopShort = 0): Position {
  const gap = distance(from, to);
  const share = gap > stopShort ? Math.min(stride, gap - stopShort) / gap : 0;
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

/** To the rules, monsters may share one spot. They are drawn side by side, so that each can be seen. */
export function spreadOut(hero: Position, monsters: Position[], isAlive: boolean[]): Position[] {
  // Each starts a little off in a direction of its own, or those on one spot would never part.
  const drawn = monsters.map(({ x, y }, index) => ({
    x: x + 4 * Math.cos(index),
    y: y + 4 * Math.sin(index),
  }));
  const living = drawn.filter((_, index) => isAlive[index]);
  for (let nudge = 0; nudge < NUDGES; nudge++) {
    for (const monster of living) {
      for (const other of [...living, hero].filter((it) => it !== monster)) {
        const gap = distance(monster, other) || 1;
        const push = Math.max(0, ELBOW_ROOM - gap) / gap / (other === hero ? 1 : 2);
        monster.x += (monster.x - other.x) * push;
        monster.y += (monster.y - other.y) * push;
      }
    }
  }
  return drawn;
}

export function glide(shown: Position[], guessed: Position[], frameMs: number): Position[] {
  const share = 1 - Math.exp(-frameMs / CORRECTION_MS);
  return guessed.map((to, index) => {
    const from = shown[index] ?? to;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
}
