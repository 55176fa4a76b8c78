import { useEffect, useSyncExternalStore } from 'react';
import { NO_STATE } from '../mirror.ts';
import type { EventOf, GameEvent, State } from '../types.ts';
import { useLatest } from './latest.ts';
import { useMadang } from './provider.ts';

/** The whole state, or one field of it: then the component draws again only when that field changes. */
export function useGame(): State;
export function useGame<Field extends keyof State>(field: Field): State[Field];
export function useGame(field?: keyof State): State | State[keyof State] {
  const { subscribe, getState } = useMadang();
  const read = (state: State): State | State[keyof State] => (field ? state[field] : state);
  return useSyncExternalStore(
    subscribe,
    () => read(getState()),
    () => read(NO_STATE),
  );
}

/** For sounds and notices. `listener` may be a new function at every render. */
export function useGameEvent<Type extends GameEvent['type'] | '*'>(
  type: Type,
  listener: (event: EventOf<Type>, topic: string) => void,
): void {
  const { on } = useMadang();
  const hear = useLatest(listener);
  useEffect(() => on(type, hear), [on, type, hear]);
}
