// Generated from client/src by `node client/build.ts`.
import type { RealtimeChannel, RealtimeChannelOptions } from '@supabase/supabase-js';
import type { Supabase } from './types.ts';
export interface ChannelPlan {
    topic: string;
    config: RealtimeChannelOptions['config'];
    /** Adds the listeners. It runs for each new channel. */
    listen(channel: RealtimeChannel): void;
    onJoined?(channel: RealtimeChannel): void;
    onLost?(): void;
}
/** Returns the function that leaves it. */
export declare function keepJoined(supabase: Supabase, plan: ChannelPlan): () => void;
