// Generated from client/src by `node client/build.ts`.
/** One fight's log, gathered from replies that each hold only its end. */
export declare class FightLog<Entry extends {
    no: number;
}> {
    #private;
    entries: Entry[];
    /** Whether a `sync` with `wholeLog` would add to it. */
    get hasGap(): boolean;
    /** Starts afresh if this is another fight. */
    follow(fightId: string | undefined): void;
    add(fightId: string, entries: Entry[], isWhole: boolean): void;
}
