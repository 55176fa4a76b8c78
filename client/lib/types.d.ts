// Generated from client/src by `node client/build.ts`.
import type { SupabaseClient } from '@supabase/supabase-js';
import type { BattleLogEntry, Catalog, ChatHistory, DuelLogEntry, Failure, MapEvent, paths, RefusalCode, StreamEvent, Success, SyncReply } from '../src/generated/api.ts';
/** As much of the app's client as is used, so that one with its own `Database` type fits. */
export type Supabase = Pick<SupabaseClient, 'auth' | 'channel' | 'realtime'>;
type Json<Content> = {
    content: {
        'application/json': Content;
    };
};
type Functions = {
    [Path in keyof paths as Path extends `/${infer Name}` ? Name : never]: paths[Path] extends {
        post: {
            requestBody: Json<infer Body>;
            responses: {
                200: Json<infer Reply>;
            };
        };
    } ? {
        body: Body;
        reply: Extract<Reply, {
            success: true;
        }>;
    } : {
        body: never;
        reply: never;
    };
};
/** The functions that a player may call. */
export type FunctionName = Exclude<keyof Functions, 'health' | 'openapi.json' | 'catalog' | 'sweep' | 'recover-stamina'>;
export type Body<Name extends FunctionName> = Functions[Name]['body'];
/** The reply to any body but the chat's `history`. */
export type Reply<Name extends FunctionName> = Exclude<Functions[Name]['reply'], ChatHistory>;
/** Every reply that each function can give. */
export type Replies = {
    [Name in FunctionName]: Functions[Name]['reply'] & (Name extends 'sync' ? {
        outcome?: Reply<Exclude<FunctionName, 'sync'>>;
    } : Success);
};
export type Answer<Name extends FunctionName = FunctionName> = Replies[Name] | Failed;
/** A function with a body for it. Checking `name` tells the type of `body`. */
export type Call = {
    [Name in FunctionName]: {
        name: Name;
        body: Body<Name>;
    };
}[FunctionName];
/** The server ignores a misspelt field, so the compiler must not. */
export type Exact<Sent, Allowed> = Sent & {
    [Field in keyof Sent]: Field extends (Allowed extends unknown ? keyof Allowed : never) ? unknown : never;
};
/** The optional field of a reply that this body makes certain. */
type Promised<Name, Sent> = [Name, Sent] extends ['cast-spell', {
    spellId: string;
}] ? 'battle' : [Name, Sent] extends ['cast-spell', {
    skillId: number;
}] ? 'skirmish' : [Name, Sent] extends ['inventory', {
    action: 'shop';
}] ? 'stock' : [Name, Sent] extends ['word-room', {
    action: 'list';
}] ? 'rooms' : [Name, Sent] extends [
    'word-room' | 'duel',
    {
        action: infer Report extends 'leaderboard' | 'history';
    }
] ? Report : [Name, Sent] extends [
    'word-room',
    {
        room_id: string;
    } | {
        action: 'create' | 'quick-match' | 'join-by-code';
    }
] ? 'room' : never;
type With<Whole, Field> = Whole & {
    [Key in Field & keyof Whole]-?: NonNullable<Whole[Key]>;
};
/** Those from `unreachable` on come from this package, the rest from the server. */
export type FaultCode = 'bad_request' | 'unauthorized' | 'unknown_function' | 'body_too_large' | 'idempotency_key_reused' | 'rate_limited' | 'internal_error' | 'unavailable' | 'contended' | 'unreachable' | 'aborted' | 'expired' | 'replaced' | 'outcome_unknown';
export interface Failed extends Failure {
    code: RefusalCode | FaultCode;
    /** 200 if nothing changed, as for a refusal by the game, and 0 if no reply came. */
    status: number;
    /** With status 0 or 5xx the action may have happened. Calling again with this key applies it at most once. */
    key?: string;
    /** The outcome is not known yet. The package goes on asking, and tells `onSettled`. */
    pending?: true;
}
export type Result<Name extends FunctionName, Sent = unknown> = ([Name, Sent] extends ['chat', {
    action: 'history';
}] ? Success & ChatHistory : With<Reply<Name>, Promised<Name, Sent>>) | Failed;
export type CatalogResult = (Success & Catalog) | Failed;
export interface CallOptions {
    /** The idempotency key. Default: a new one. */
    key?: string;
    /** Ends the call, and the package's attempts to settle it. */
    signal?: AbortSignal;
    /** Waits for the outcome however long that takes, and so never gives a failure that is `pending`. */
    untilSettled?: boolean;
}
/** A command whose outcome is not known yet. */
export type PendingCall = Call & {
    key: string;
    /** `waiting` behind another, `sent`, or `unsettled`: an attempt got no answer, so it may have happened. */
    status: 'waiting' | 'sent' | 'unsettled';
};
/** A stream's events were pruned before they were read. The state is current all the same. */
export interface ResetEvent {
    type: 'reset';
    seq: number;
}
export type GameEvent = StreamEvent | ResetEvent;
export type EventOf<Type> = Type extends '*' ? GameEvent : Extract<GameEvent, {
    type: Type;
}>;
/** The server's last word on each. A fight that has ended stays until the next begins. */
export interface State extends Pick<SyncReply, 'battle' | 'duel' | 'skirmish' | 'room' | 'challenges' | 'blocked' | 'announcements' | 'maintenance'> {
    player: SyncReply['player'] | null;
    world: SyncReply['world'] | null;
    /** Set while the server refuses the player everything. The rest of the state is then as it last was. */
    ban: Pick<Failure, 'message' | 'until'> | null;
    /** Why the last `sync` failed, until one works. The package keeps trying. */
    syncError: Failed | null;
    /** The whole log of `battle`, whose own `battleLog` holds only the end. */
    battleLog: BattleLogEntry[];
    /** The same for `duel`. */
    duelLog: DuelLogEntry[];
    /** Whether the player is online and Realtime is joined. If not, events come by polling. */
    live: boolean;
    /** False from a request that gets no answer until one that does. */
    online: boolean;
    /** In the order made. */
    pending: PendingCall[];
}
/** How an event came. `reply` is with the answer to the player's own command. */
export type Via = 'realtime' | 'sync' | 'reply';
/** What crosses the wire. A request and its reply share an `id`, and so do their retries. */
export type Traffic = {
    kind: 'request';
    id: number;
    name: FunctionName;
    body: unknown;
    attempt: number;
    key?: string;
} | {
    kind: 'reply';
    id: number;
    name: FunctionName;
    body: Answer;
    status: number;
    ms: number;
} | {
    kind: 'event';
    topic: string;
    body: GameEvent | MapEvent;
    via: Via;
};
export interface MadangOptions {
    /** The gateway Worker, such as `https://game.example.com`. A bare origin gets `/functions/v1` added. */
    functionsUrl: string;
    fetch?: typeof fetch;
    /** How long one attempt may take. Default: 15 s. */
    timeoutMs?: number;
    /** How long a call waits for a server that does not answer. Default: 30 s. */
    retryForMs?: number;
    /** How often to look for lost events when nothing is going on. Default: 20 s. */
    idlePollMs?: number;
    /** The same while another player may move. Default: 4 s. */
    busyPollMs?: number;
    /** The same while the tab is hidden, outside a word room. Default: 2 min. */
    hiddenPollMs?: number;
    /** False has the player's own events broadcast to them, so that a second screen follows at once. Default: true. */
    inlineEvents?: boolean;
    onTraffic?: (traffic: Traffic) => void;
}
export {};
