// Generated from client/src by `node client/build.ts`.
import type { ServerClock } from './clock.ts';
import { type Mirror } from './mirror.ts';
import { Stream, type StreamOwner } from './stream.ts';
import type { Body, GameEvent, MadangOptions, Result, Supabase } from './types.ts';
export interface Services {
    supabase: Supabase;
    options: MadangOptions;
    mirror: Mirror;
    clock: ServerClock;
    sync(body: Body<'sync'>, signal: AbortSignal): Promise<Result<'sync'>>;
    deliver: StreamOwner['deliver'];
    isActing(): boolean;
}
export declare class Follower implements StreamOwner {
    #private;
    readonly playerId: string;
    constructor(playerId: string, services: Services);
    stop(): void;
    catchUp(stream?: Stream): void;
    deliver(event: GameEvent, topic: string, via: 'realtime' | 'sync'): void;
    onLiveChanged(): void;
    /** Without Realtime, nothing else would bring the events of the player's own move before the next poll. */
    afterAction(): void;
}
