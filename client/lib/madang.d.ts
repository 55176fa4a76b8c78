// Generated from ../src by `node client/build.ts`.
import { type MapWatch } from './map.ts';
import type { Body, CallOptions, EventOf, FunctionName, GameEvent, MadangOptions, Result, State, Supabase } from './types.ts';
/** No member needs `this`, so each can be passed on as it is. */
export interface Madang {
    /** Never throws for a refusal or a lost connection: look at `success`. */
    call: <Name extends FunctionName, Sent extends Body<Name>>(name: Name, body: Sent & Known<Sent, Body<Name>>, options?: CallOptions) => Promise<Result<Name, Sent>>;
    /** Follows whoever is signed in, until every caller has run the function that it returns. */
    connect: () => () => void;
    /** The same object until something changes. */
    getState: () => State;
    subscribe: (listener: () => void) => () => void;
    /** The player's and their room's events while connected, in order and once each. */
    on: <Type extends GameEvent['type'] | '*'>(type: Type, listener: (event: EventOf<Type>, topic: string) => void) => () => void;
    /** The server's time in epoch milliseconds, which is what every deadline is in. */
    now: () => number;
    /** For an app that has no `map:{id}` channel of its own: supabase-js allows one for each topic. */
    watchMap: (mapId: string, watch: MapWatch) => () => void;
}
/** The server ignores a misspelt field, so the compiler must not. */
type Known<Sent, Allowed> = {
    [Field in keyof Sent]: Field extends (Allowed extends unknown ? keyof Allowed : never) ? unknown : never;
};
/** Opens nothing by itself, so it is safe in a module that the server renders too. */
export declare function createMadang(supabase: Supabase, options: MadangOptions): Madang;
export {};
