// The latest requests, replies and events, for the inspector.
import { signal } from '@preact/signals';
import type { Traffic } from '../../src/index.ts';

const MOVES_KEPT = 200;
const POLLS_KEPT = 40;

/** Newest first. */
export const traffic = signal<(Traffic & { no: number })[]>([]);

export function isPoll(entry: Traffic): boolean {
  return entry.kind !== 'event' && entry.name === 'sync';
}

export function noteTraffic(entry: Traffic): void {
  const earlier = traffic.peek();
  // Counted apart, so that a page left open does not poll the player's moves out of the list.
  let [polls, moves] = [POLLS_KEPT, MOVES_KEPT];
  const kept = earlier.filter((it) => (isPoll(it) ? polls-- : moves--) > 0);
  traffic.value = [{ ...entry, no: (earlier[0]?.no ?? 0) + 1 }, ...kept];
}
