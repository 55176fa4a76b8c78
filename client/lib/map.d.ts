// Generated from client/src by `node client/build.ts`.
import type { ChatMessage } from '../src/generated/api.ts';
import type { Madang } from './madang.ts';
import type { MadangOptions, State, Supabase } from './types.ts';
import { type Visitor } from './visitors.ts';
export type { Visitor };
export interface MapWatch {
    /** Who to appear as. Without it the player only listens. Others see the name that the server has. */
    as?: Visitor;
    /** Each new line once, those said while the socket was down included. None from a blocked player. */
    onMessage?: (message: ChatMessage) => void;
    /** Once: up to 50 lines from before the watch, oldest first. */
    onHistory?: (messages: ChatMessage[]) => void;
    /** After each failed attempt to read those. Another follows. */
    onHistoryFailed?: () => void;
    /** Everyone on the map, the player included. */
    onVisitors?: (visitors: Visitor[]) => void;
    /** After each join. */
    onJoined?: () => void;
    /** The channel has closed or failed, and will be joined again. */
    onLost?: () => void;
}
export interface MapServices extends Pick<Madang, 'call' | 'getState' | 'subscribe'> {
    supabase: Supabase;
    options: MadangOptions;
}
/** A notice that only names a blocked player is the server's, and stays. */
export declare function isHidden({ messageType, senderId }: ChatMessage, { blocked }: State): boolean;
export declare function watchMap(mapId: string, watch: MapWatch, { supabase, options, call, getState, subscribe }: MapServices): () => void;
