// The server keeps an ended fight until the next begins, so the browser remembers whose result was read.
import { useCallback, useSyncExternalStore } from 'react';
import { listen } from '../notify.ts';
import { useGame } from './state.ts';

const listeners = new Set<() => void>();
/** For a browser that allows no storage. */
const closedOnThisPage = new Map<string, string>();

function subscribe(listener: () => void): () => void {
  return listen(listeners, listener);
}

function read(key: string): string | null {
  try {
    return closedOnThisPage.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, fightId: string): void {
  closedOnThisPage.set(key, fightId);
  for (const listener of [...listeners]) listener();
  try {
    localStorage.setItem(key, fightId);
  } catch {
    // The result then shows again after a reload.
  }
}

/** `endedId` is the id of the fight, once it is over. */
export function useClosedFight(endedId: string | undefined): {
  isClosed: boolean;
  close: () => void;
} {
  const key = `madang:closed-fight:${useGame('player')?.id}`;
  const closedId = useSyncExternalStore(
    subscribe,
    () => read(key),
    () => null,
  );
  const close = useCallback(() => void (endedId && write(key, endedId)), [key, endedId]);
  return { isClosed: closedId === endedId, close };
}
