// Generated from client/src by `node client/build.ts`.
import type { ChatMessage } from '../src/generated/api.ts';
import type { Madang } from './madang.ts';
import type { MadangOptions, Supabase } from './types.ts';
export interface Visitor {
    userId: string;
    characterName: string;
}
export interface MapWatch {
    /** Who to appear as. Without it the player only listens. */
    as?: Visitor;
    /** Each new line once, those said while the socket was down included. */
    onMessage?: (message: ChatMessage) => void;
    /** Once: up to 50 lines from before the watch, oldest first. */
    onHistory?: (messages: ChatMessage[]) => void;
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
export declare function watchMap(mapId: string, watch: MapWatch, { supabase, options, call, getState, subscribe }: MapServices): () => void;
