// Generated from client/src by `node client/build.ts`.
import { type Chat } from './chat.ts';
import { type MapWatch } from './map.ts';
import type { Answer, Body, Call, CallOptions, CatalogResult, EventOf, Exact, FunctionName, GameEvent, MadangOptions, Result, State, Supabase } from './types.ts';
/** No member needs `this`, so each can be passed on as it is. */
export interface Madang {
    /** Never throws for a refusal or a lost connection: look at `success`. */
    call: <Name extends FunctionName, Sent extends Body<Name>>(name: Name, body: Exact<Sent, Body<Name>>, options?: CallOptions) => Promise<Result<Name, Sent>>;
    /** The outcome of each command that went unanswered for longer than `retryForMs`. */
    onSettled: (listener: (result: Answer, call: Call) => void) => () => void;
    /** Follows whoever is signed in, until every caller has run the function that it returns. */
    connect: () => () => void;
    /** The same object until something changes. */
    getState: () => State;
    subscribe: (listener: () => void) => () => void;
    /** The player's and their room's events while connected, in order and once each. */
    on: <Type extends GameEvent['type'] | '*'>(type: Type, listener: (event: EventOf<Type>, topic: string) => void) => () => void;
    /** The server's time in epoch milliseconds, which is what every deadline is in. */
    now: () => number;
    /** The deployed content. It needs no sign-in, and calls within a minute share one request. */
    catalog: () => Promise<CatalogResult>;
    /** It joins the player's map, so do not watch that map beside it. */
    chat: Chat;
    /** One watch for each map: supabase-js allows one channel for each topic. */
    watchMap: (mapId: string, watch: MapWatch) => () => void;
}
/** Opens nothing by itself, so it is safe in a module that the server renders too. */
export declare function createMadang(supabase: Supabase, options: MadangOptions): Madang;
