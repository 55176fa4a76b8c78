// Generated from client/src by `node client/build.ts`.
import type { GameEvent, State } from './types.ts';
export declare const NO_STATE: State;
declare const FIELDS: readonly ["player", "world", "challenges", "blocked", "announcements", "maintenance", "room", "battle", "duel", "skirmish"];
type Field = (typeof FIELDS)[number];
export type News = Partial<Pick<State, Field>>;
/** Whether the state already shows what the event tells of, as it does after the player's own move. */
export declare function reflects({ battle, duel, skirmish, room, player }: State, event: GameEvent, topic: string): boolean;
export declare class Mirror {
    #private;
    state: State;
    readonly listeners: Set<() => void>;
    get logHasGap(): boolean;
    /** Take one before a request, and hand it back with the reply. */
    ticket(): number;
    /** Returns false if another reply crossed this one, so that only a new `sync` can tell which is right. */
    take(news: News, ticket: number, source: 'action' | 'sync', hasWholeLog?: boolean): boolean;
    /** The reply to `leave` still describes the room. */
    leaveRoom(): void;
    /** Replies to requests from before this are ignored. */
    clear(): void;
    /** A field that is equal keeps its identity, so that a poll makes React draw nothing again. */
    set(changes: Partial<State>): void;
}
export {};
