// Generated from client/src by `node client/build.ts`.
import type { MadangOptions, State } from './types.ts';
export declare function msToNextSync(state: State, serverNow: number, msSinceSync: number, options: MadangOptions): number;
/** How often to read a map's history while its channel is down. */
export declare function offlinePollMs({ idlePollMs }: MadangOptions): number;
