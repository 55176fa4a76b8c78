// Generated from ../src by `node client/build.ts`.
import type { ChatMessage } from '../src/generated/api.ts';
import type { MadangOptions, Supabase } from './types.ts';
export interface Visitor {
    userId: string;
    characterName: string;
}
export interface MapWatch {
    /** Who to appear as. Without it the player only listens. */
    as?: Visitor;
    onMessage?: (message: ChatMessage) => void;
    /** Everyone on the map, the player included. */
    onVisitors?: (visitors: Visitor[]) => void;
    /** After each join. What was said while away is not sent again, so this is the time to read the history. */
    onJoined?: () => void;
}
export declare function watchMap(supabase: Supabase, mapId: string, watch: MapWatch, { onTraffic }: MadangOptions): () => void;
