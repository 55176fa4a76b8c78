// Generated from client/src by `node client/build.ts`.
// Who is on a map. Presence holds whatever its sender chose, so only its ids are used, and the server names them.
import { oneAtATime, pause } from "./timers.js";
const MOST_NAMES_AT_ONCE = 200;
/** Someone who keeps appearing under new ids must not make everyone on the map keep asking. */
const MS_BETWEEN_ASKS = 2000;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
function isVisitor(presence) {
    const { userId, characterName } = presence;
    return typeof userId === 'string' && UUID.test(userId) && typeof characterName === 'string';
}
export class Visitors {
    #owner;
    /** By id, so that a player with two tabs open counts once. */
    #claimed = new Map();
    /** Null for an id that the server would not name. */
    #names = new Map();
    constructor(owner) {
        this.#owner = owner;
    }
    take(presences) {
        const claims = presences.filter(isVisitor);
        this.#claimed = new Map(claims.map(({ userId, characterName }) => [userId, characterName]));
        for (const id of this.#names.keys())
            if (!this.#claimed.has(id))
                this.#names.delete(id);
        this.#show();
        this.retry();
    }
    /** After a block or its undoing, which changes whom the server names. */
    askAgain() {
        this.#names.clear();
        this.retry();
    }
    retry() {
        if (this.#unnamed().length > 0)
            this.#ask();
    }
    #unnamed() {
        return [...this.#claimed.keys()].filter((id) => !this.#names.has(id));
    }
    #ask = oneAtATime(async () => {
        const ids = this.#unnamed().slice(0, MOST_NAMES_AT_ONCE);
        if (ids.length === 0 || this.#owner.stopped.aborted)
            return;
        const answer = await this.#owner.readNames(ids);
        for (const id of ids) {
            if (answer.success)
                this.#names.set(id, answer.players?.find((it) => it.id === id)?.name ?? null);
            // Someone who is not signed in cannot ask, and has only the visitors' own word.
            else if (answer.code === 'unauthorized')
                this.#names.set(id, this.#claimed.get(id) ?? null);
        }
        this.#show();
        await pause(MS_BETWEEN_ASKS, this.#owner.stopped);
        if (answer.success)
            this.retry();
    });
    #show() {
        this.#owner.show([...this.#claimed.keys()].flatMap((userId) => {
            const characterName = this.#names.get(userId);
            return characterName ? [{ userId, characterName }] : [];
        }));
    }
}
