import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `probe` gives something truthy. The deadline only keeps a broken test from hanging. */
export async function eventually<T>(
  probe: () => T | Promise<T>,
  deadlineMs = 90_000,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + deadlineMs; Date.now() < deadline; await sleep(20)) {
    const value = await probe();
    if (value) return value;
  }
  assert.fail(`never happened: ${probe}`);
}

/** Starts them all before it awaits any. */
export function atOnce<T>(count: number, start: (index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => start(index)));
}
