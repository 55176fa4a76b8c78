// What this browser remembers. `?player=2` in the address has a memory of its own, and so is another player.
import { type Signal, signal } from '@preact/signals';

export const playerSlot: string = new URLSearchParams(location.search).get('player') ?? '1';

export function storageKey(name: string): string {
  return `madang:${playerSlot}:${name}`;
}

export function readStored(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(storageKey(name)) ?? 'null');
  } catch {
    return null;
  }
}

export function writeStored(name: string, value: unknown): void {
  try {
    if (value === '') localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    // A browser that allows no storage forgets at the next reload.
  }
}

/** A signal that outlives the tab, and that every tab shares. */
export function remembered<Value>(name: string, first: Value): Signal<Value> {
  const read = (): Value => (readStored(name) as Value | null) ?? first;
  const value = signal(read());
  value.subscribe((next) => writeStored(name, next));
  addEventListener('storage', ({ key }) => key === storageKey(name) && (value.value = read()));
  return value;
}
