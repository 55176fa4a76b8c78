// Generated from client/src by `node client/build.ts`.
// The state that replies add up to. They can arrive in any order, and no match may step backwards.
import { FightLog } from "./fight-log.js";
import { notifyAll } from "./notify.js";
export const NO_STATE = {
    player: null,
    world: null,
    battle: null,
    duel: null,
    skirmish: null,
    room: null,
    challenges: [],
    blocked: [],
    announcements: [],
    maintenance: null,
    ban: null,
    syncError: null,
    battleLog: [],
    duelLog: [],
    live: false,
    online: true,
    pending: [],
};
const FIGHTS = ['battle', 'duel', 'skirmish'];
const MATCHES = ['room', ...FIGHTS];
const FIELDS = [
    'player',
    'world',
    'challenges',
    'blocked',
    'announcements',
    'maintenance',
    ...MATCHES,
];
function progress(match) {
    if ('seq' in match)
        return { id: match.id, step: match.seq };
    if ('mana' in match)
        return { id: match.id, step: match.result === 'ongoing' ? match.serverTime : Infinity };
    const id = 'duelId' in match ? match.duelId : match.id;
    return { id, step: match.battleLog.at(-1)?.no ?? 0 };
}
/** Undefined unless both are the same match at different steps. */
function isFurtherOn(field, news, state) {
    const kind = MATCHES.find((match) => match === field);
    if (!kind)
        return undefined;
    const [offered, held] = [news[kind], state[kind]].map((match) => match && progress(match));
    if (!offered || !held || offered.id !== held.id || offered.step === held.step)
        return undefined;
    return offered.step > held.step;
}
/** Whether the state already shows what the event tells of, as it does after the player's own move. */
export function reflects({ battle, duel, skirmish, room, player }, event, topic) {
    if (topic === `room:${room?.id}`)
        return event.seq <= (room?.seq ?? 0);
    const hasReached = (match, { id, step }) => match !== null && progress(match).id === id && progress(match).step >= step;
    switch (event.type) {
        case 'battle_log':
            return hasReached(battle, { id: event.battleId, step: event.entries.at(-1)?.no ?? 0 });
        case 'battle_end':
            return battle?.id === event.battleId && battle.result !== 'ongoing';
        case 'skirmish_update':
            return hasReached(skirmish, progress(event.skirmish));
        case 'skirmish_kill':
            return hasReached(skirmish, { id: event.skirmishId, step: event.at });
        case 'skirmish_hit':
            return hasReached(skirmish, {
                id: event.skirmishId,
                step: event.effects[0]?.startedAt ?? Infinity,
            });
        case 'duel_action':
            return event.action.actorId === player?.id && duel?.turnDeadline === event.turnDeadline;
        default:
            return false;
    }
}
export class Mirror {
    state = NO_STATE;
    listeners = new Set();
    #writes = 0;
    #clearedAt = 0;
    #writtenAt = {};
    #battleLog = new FightLog();
    #duelLog = new FightLog();
    get logHasGap() {
        return this.#battleLog.hasGap || this.#duelLog.hasGap;
    }
    /** Take one before a request, and hand it back with the reply. */
    ticket() {
        return this.#writes;
    }
    /** Returns false if another reply crossed this one, so that only a new `sync` can tell which is right. */
    take(news, ticket, source, hasWholeLog = false) {
        if (ticket < this.#clearedAt)
            return true;
        const changes = {};
        let isCertain = true;
        for (const field of FIELDS) {
            // Only `sync` lists everything, so only its nulls mean "none".
            if (!news[field] && source === 'action')
                continue;
            const isNewer = isFurtherOn(field, news, this.state);
            const wasCrossed = isNewer === undefined && (this.#writtenAt[field] ?? 0) > ticket;
            if (wasCrossed)
                isCertain = false;
            if (isNewer ?? (!wasCrossed || source === 'action'))
                Object.assign(changes, { [field]: news[field] });
        }
        if (FIGHTS.some((fight) => changes[fight]))
            for (const fight of FIGHTS)
                changes[fight] ??= null;
        this.#writes++;
        for (const field of FIELDS)
            if (field in changes)
                this.#writtenAt[field] = this.#writes;
        this.set({ ...changes, ...this.#logsOf({ ...this.state, ...changes }, news, hasWholeLog) });
        return isCertain;
    }
    /** A reply that came too late for the state may still hold entries that the log lacks. */
    #logsOf(next, { battle, duel }, isWhole) {
        this.#battleLog.follow(next.battle?.id);
        this.#duelLog.follow(next.duel?.duelId);
        if (battle)
            this.#battleLog.add(battle.id, battle.battleLog, isWhole);
        if (duel)
            this.#duelLog.add(duel.duelId, duel.battleLog, isWhole);
        return { battleLog: this.#battleLog.entries, duelLog: this.#duelLog.entries };
    }
    /** The reply to `leave` still describes the room. */
    leaveRoom() {
        this.#writtenAt.room = ++this.#writes;
        this.set({ room: null });
    }
    /** Replies to requests from before this are ignored. */
    clear() {
        this.#clearedAt = ++this.#writes;
        const { online, pending } = this.state;
        this.set({ ...NO_STATE, ...this.#logsOf(NO_STATE, {}, false), online, pending });
    }
    /** A field that is equal keeps its identity, so that a poll makes React draw nothing again. */
    set(changes) {
        const changed = Object.entries(changes).filter(([field, value]) => {
            const held = this.state[field];
            return value !== held && JSON.stringify(value) !== JSON.stringify(held);
        });
        if (changed.length === 0)
            return;
        this.state = { ...this.state, ...Object.fromEntries(changed) };
        notifyAll(this.listeners);
    }
}
