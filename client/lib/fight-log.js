// Generated from client/src by `node client/build.ts`.
/** One fight's log, gathered from replies that each hold only its end. */
export class FightLog {
    entries = [];
    #fightId;
    /** How many entries the server no longer has either. */
    #gone = 0;
    /** Whether a `sync` with `wholeLog` would add to it. */
    get hasGap() {
        return this.#missing() > this.#gone;
    }
    /** Starts afresh if this is another fight. */
    follow(fightId) {
        if (fightId === this.#fightId)
            return;
        this.#fightId = fightId;
        this.entries = [];
        this.#gone = 0;
    }
    add(fightId, entries, isWhole) {
        if (fightId !== this.#fightId)
            return;
        const known = new Set(this.entries.map(({ no }) => no));
        const added = entries.filter(({ no }) => !known.has(no));
        if (added.length > 0)
            this.entries = [...this.entries, ...added].sort((a, b) => a.no - b.no);
        if (isWhole)
            this.#gone = this.#missing(entries.at(-1)?.no);
    }
    #missing(upTo = this.entries.at(-1)?.no ?? 0) {
        return upTo - this.entries.filter(({ no }) => no <= upTo).length;
    }
}
