// Generated from client/src by `node client/build.ts`.
import type { ChatMessage } from '../src/generated/api.ts';
import type { Madang } from './madang.ts';
import { type Visitor } from './map.ts';
import type { CallOptions, Result } from './types.ts';
export interface ChatState {
    /** Oldest first. */
    messages: ChatMessage[];
    /** Everyone on the map, the player included. */
    visitors: Visitor[];
    /** Whether the map's channel is joined. If not, lines come by polling, and nobody is listed. */
    isJoined: boolean;
    /** Of this map's earlier lines. After `failed` it keeps trying. */
    history: 'loading' | 'failed' | 'loaded';
}
export interface Chat {
    /** Follows the player from map to map, until every caller has run the function that it returns. */
    connect: () => () => void;
    getState: () => ChatState;
    subscribe: (listener: () => void) => () => void;
    /** What the player typed: `/w name text` whispers, `/r text` replies, and the rest is said. */
    send: (line: string, options?: CallOptions) => Promise<Result<'chat'>>;
}
export declare const NO_CHAT: ChatState;
export declare function createChat(madang: Omit<Madang, 'chat'>): Chat;
