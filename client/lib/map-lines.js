// Generated from client/src by `node client/build.ts`.
import { oneAtATime } from "./timers.js";
const FIRST_PAGE = 50;
const GAP_PAGE = 200;
const MOST_GAP_PAGES = 5;
const IDS_KEPT = 4000;
/** How long a new line waits for the older ones of a gap. */
const HOLD_MS = 2000;
function remember(ids, added) {
    for (const id of added)
        ids.add(id);
    for (const oldest of ids) {
        if (ids.size <= IDS_KEPT)
            break;
        ids.delete(oldest);
    }
}
export class MapLines {
    #owner;
    #delivered = new Set();
    /** Lines before which nothing is missing. Reading back through the history stops at one. */
    #settled = new Set();
    #hasHistory = false;
    /** How often lines may have been missed, and how many of those times the history has made good. */
    #losses = 0;
    #lossesFilled = 0;
    #held;
    constructor(owner) {
        this.#owner = owner;
    }
    get mayMissLines() {
        return this.#lossesFilled < this.#losses;
    }
    hear(line) {
        if (this.#held)
            return void this.#held.push(line);
        if (!this.mayMissLines)
            remember(this.#settled, [line.id]);
        if (this.#delivered.has(line.id))
            return;
        remember(this.#delivered, [line.id]);
        this.#owner.onLine(line, 'realtime');
    }
    /** The socket may be down. */
    lose() {
        this.#losses++;
    }
    catchUp() {
        this.lose();
        this.#fillGap();
    }
    #fillGap = oneAtATime(async () => {
        const losses = this.#losses;
        this.#held = this.#hasHistory ? [] : undefined;
        const holding = setTimeout(() => this.#release(), HOLD_MS);
        if (await this.#read())
            this.#lossesFilled = losses;
        else if (!this.#hasHistory)
            this.#owner.onHistoryFailed();
        clearTimeout(holding);
        this.#release();
    });
    #release() {
        const held = this.#held ?? [];
        this.#held = undefined;
        for (const line of held)
            this.hear(line);
    }
    /** Returns false if it should be tried again. */
    async #read() {
        const unsettled = [];
        let before;
        for (let pages = 0; before !== null && pages < (this.#hasHistory ? MOST_GAP_PAGES : 1); pages++) {
            const page = await this.#owner.readPage({
                limit: pages === 0 ? FIRST_PAGE : GAP_PAGE,
                before,
            });
            // Someone who is not signed in can listen, but has no history.
            if (!page.success)
                return page.code === 'unauthorized';
            const start = page.messages.findIndex(({ id }) => this.#settled.has(id)) + 1;
            unsettled.unshift(...page.messages.slice(start).filter(({ id }) => !this.#settled.has(id)));
            before = start > 0 ? null : page.nextBefore;
        }
        remember(this.#settled, unsettled.map(({ id }) => id));
        const missed = unsettled.filter(({ id }) => !this.#delivered.has(id));
        if (this.#hasHistory) {
            remember(this.#delivered, missed.map(({ id }) => id));
            for (const line of missed)
                this.#owner.onLine(line, 'sync');
        }
        else {
            this.#hasHistory = true;
            this.#owner.onHistory(missed);
        }
        return true;
    }
}
