// Generated from client/src by `node client/build.ts`.
import type { EventOf, GameEvent, State } from '../types.ts';
/** The whole state, or one field of it: then the component draws again only when that field changes. */
export declare function useGame(): State;
export declare function useGame<Field extends keyof State>(field: Field): State[Field];
/** For sounds and notices. `listener` may be a new function at every render. */
export declare function useGameEvent<Type extends GameEvent['type'] | '*'>(type: Type, listener: (event: EventOf<Type>, topic: string) => void): void;
