// The generated types, arranged by function and by event.
import type { SupabaseClient } from '@supabase/supabase-js';
import type { Failure, MapEvent, paths, RefusalCode, StreamEvent, SyncReply } from './generated/api.ts';

/** As much of the app's client as is used, so that one with its own `Database` type fits. */
export type Supabase = Pick<SupabaseClient, 'auth' | 'channel' | 'realtime'>;

type Json<Content> = { content: { 'application/json': Content } };
type Functions = {
  [Path in keyof paths as Path extends `/${infer Name}` ? Name : never]: paths[Path] extends {
    post: { requestBody: Json<infer Body>; responses: { 200: Json<infer Reply> } };
  }
    ? { body: Body; reply: Extract<Reply, { success: true }> }
    : { body: never; reply: never };
};

/** The functions that a player may call. */
export type FunctionName = Exclude<keyof Functions, 'health' | 'openapi.json' | 'sweep' | 'recover-stamina'>;
export type Body<Name extends FunctionName> = Functions[Name]['body'];
export type Reply<Name extends FunctionName> = Functions[Name]['reply'];

/** The optional field of a reply that this body makes certain. */
type Promised<Name, Sent> = [Name, Sent] extends ['cast-spell', { spellId: string }] ? 'battle'
  : [Name, Sent] extends ['cast-spell', { skillId: number }] ? 'skirmish'
  : [Name, Sent] extends ['inventory', { action: 'shop' }] ? 'stock'
  : [Name, Sent] extends ['word-room', { action: 'list' }] ? 'rooms'
  : [Name, Sent] extends ['word-room', { action: infer Report extends 'leaderboard' | 'history' }] ? Report
  : [Name, Sent] extends ['word-room', { room_id: string } | { action: 'create' | 'quick-match' }] ? 'room'
  : never;

type With<Whole, Field> = Whole & { [Key in Field & keyof Whole]-?: NonNullable<Whole[Key]> };

/** `unreachable` and `aborted` come from this package, the rest from the server. */
export type FaultCode =
  | 'bad_request' | 'unauthorized' | 'unknown_function' | 'body_too_large' | 'idempotency_key_reused'
  | 'rate_limited' | 'internal_error' | 'unavailable' | 'contended' | 'unreachable' | 'aborted';

export interface Failed extends Failure {
  code: RefusalCode | FaultCode;
  /** 200 for a refusal by the game, and 0 if no reply came. */
  status: number;
  /** With status 0 or 5xx the action may have happened. Calling again with this key applies it at most once. */
  key?: string;
}

export type Result<Name extends FunctionName, Sent = unknown> = With<Reply<Name>, Promised<Name, Sent>> | Failed;

export interface CallOptions {
  /** The idempotency key. Default: a new one. */
  key?: string;
  signal?: AbortSignal;
}

/** A stream's events were pruned before they were read. The state is current all the same. */
export interface ResetEvent {
  type: 'reset';
  seq: number;
}

export type GameEvent = StreamEvent | ResetEvent;
export type EventOf<Type> = Type extends '*' ? GameEvent : Extract<GameEvent, { type: Type }>;

/** The server's last word on each. A fight that has ended stays until the next begins. */
export interface State extends Pick<SyncReply, 'battle' | 'duel' | 'skirmish' | 'room' | 'challenges'> {
  player: SyncReply['player'] | null;
  world: SyncReply['world'] | null;
  /** Whether Realtime is joined. If not, events come by polling. */
  live: boolean;
}

/** What crosses the wire. A request and its reply share an `id`, and so do their retries. */
export type Traffic =
  | { kind: 'request'; id: number; name: FunctionName; body: unknown; attempt: number; key?: string }
  | { kind: 'reply'; id: number; name: FunctionName; body: Reply<FunctionName> | Failed; status: number; ms: number }
  | { kind: 'event'; topic: string; body: GameEvent | MapEvent; via: 'realtime' | 'sync' };

export interface MadangOptions {
  /** The gateway Worker, such as `https://game.example.com`. A bare origin gets `/functions/v1` added. */
  functionsUrl: string;
  fetch?: typeof fetch;
  /** How long one attempt may take. Default: 15 s. */
  timeoutMs?: number;
  /** How long after the first attempt another may start. Default: 30 s. */
  retryForMs?: number;
  /** How often to look for lost events when nothing is going on. Default: 20 s. */
  idlePollMs?: number;
  /** The same while another player may move. Default: 4 s. */
  busyPollMs?: number;
  onTraffic?: (traffic: Traffic) => void;
}
