// Generated from client/src by `node client/build.ts`.
import type { Call, State } from './types.ts';
/** Commands in one lane are sent one at a time, in the order made. */
export type Lane = 'play' | 'chat';
/** Undefined for a request that only reads. */
export declare function laneOf({ name, body }: Call): Lane | undefined;
/** It only says where to head for, so a later one makes it pointless. */
export declare function isSkirmishMove({ name, body }: Call): boolean;
/** Whether a command's turn is over. `now` is the server's time, or `-Infinity` while that is unknown. */
export type TurnCheck = (state: State, now: number) => boolean;
/** `made` is the state in which the player made the command. */
export declare function turnOf({ name, body }: Call, made: State): TurnCheck;
