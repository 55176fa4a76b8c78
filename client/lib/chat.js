// Generated from client/src by `node client/build.ts`.
import { isHidden } from "./map.js";
import { listen, notifyAll, shared } from "./notify.js";
import { oneAtATime, pause } from "./timers.js";
/** Counted apart, so that a busy map does not push out a whisper. */
const MAP_LINES_KEPT = 200;
const WHISPERS_KEPT = 100;
const RETRY_MS = 5000;
export const NO_CHAT = {
    messages: [],
    visitors: [],
    isJoined: false,
    history: 'loading',
};
/** The server refuses to say whatever else looks like a command. */
function commandIn(line) {
    const [, to, whisper] = /^\/w\s+(\S+)\s+(.+)$/.exec(line) ?? [];
    const [, reply] = /^\/r\s+(.+)$/.exec(line) ?? [];
    if (whisper)
        return { action: 'whisper', to, content: whisper };
    return reply ? { action: 'reply', content: reply } : { action: 'say', content: line };
}
function isWhisper({ messageType }) {
    return messageType === 'whisper';
}
function merged(held, heard) {
    const added = heard.filter(({ id }) => held.every((known) => known.id !== id));
    if (added.length === 0)
        return held;
    const all = [...held, ...added].sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
    const kept = new Set([
        ...all.filter(isWhisper).slice(-WHISPERS_KEPT),
        ...all.filter((line) => !isWhisper(line)).slice(-MAP_LINES_KEPT),
    ]);
    return all.filter((line) => kept.has(line));
}
export function createChat(madang) {
    const listeners = new Set();
    let state = NO_CHAT;
    /** Whose chat it is, and where. */
    let place;
    function set(changes) {
        state = { ...state, ...changes };
        notifyAll(listeners);
    }
    /** A reply may come after the player has moved on, or signed out. */
    function belongsHere(line) {
        if (!place || isHidden(line, madang.getState()))
            return false;
        return isWhisper(line)
            ? [line.senderId, line.recipientId].includes(place.playerId)
            : line.mapId === place.mapId;
    }
    function add(lines) {
        const messages = merged(state.messages, lines.filter(belongsHere));
        if (messages !== state.messages)
            set({ messages });
    }
    function hideBlocked() {
        const messages = state.messages.filter((line) => !isHidden(line, madang.getState()));
        if (messages.length < state.messages.length)
            set({ messages });
    }
    function leaveMap(keepsWhispers) {
        place?.leave();
        place = undefined;
        set({ ...NO_CHAT, messages: keepsWhispers ? state.messages.filter(isWhisper) : [] });
    }
    function followPlayer() {
        const { player } = madang.getState();
        const hero = player?.name
            ? { playerId: player.id, mapId: player.currentMapId, name: player.name }
            : undefined;
        if (hero?.playerId === place?.playerId && hero?.mapId === place?.mapId)
            return;
        leaveMap(hero?.playerId === place?.playerId);
        if (!hero)
            return;
        const leave = madang.watchMap(hero.mapId, {
            as: { userId: hero.playerId, characterName: hero.name },
            onHistory(lines) {
                add(lines);
                set({ history: 'loaded' });
            },
            onHistoryFailed: () => set({ history: 'failed' }),
            onMessage: (line) => add([line]),
            onVisitors: (visitors) => set({ visitors }),
            onJoined: () => set({ isJoined: true }),
            onLost: () => set({ isJoined: false }),
        });
        place = { ...hero, leave };
    }
    function open() {
        const stopped = new AbortController();
        const readWhispers = oneAtATime(async () => {
            const page = await madang.call('chat', { action: 'history', only: 'whispers' }, { signal: stopped.signal });
            if (page.success)
                return add(page.messages);
            // An outage is made good below, when it ends. A server that answers with an error gives no such sign.
            if (page.status !== 429 && page.status !== 500)
                return;
            await pause(RETRY_MS, stopped.signal);
            if (!stopped.signal.aborted)
                readWhispers();
        });
        let lastRead;
        const onState = () => {
            followPlayer();
            hideBlocked();
            // The stream brings whispers from its first snapshot on, so the history is read again once that is live.
            const { online, live } = madang.getState();
            const reason = place && online ? `${place.playerId} ${live}` : undefined;
            if (reason === lastRead)
                return;
            lastRead = reason;
            if (reason)
                readWhispers();
        };
        const stops = [
            madang.subscribe(onState),
            madang.on('whisper', (line) => add([line])),
            madang.on('reset', readWhispers),
            madang.connect(),
        ];
        onState();
        return () => {
            stopped.abort();
            for (const stop of stops)
                stop();
            leaveMap(false);
        };
    }
    return {
        connect: shared(open),
        getState: () => state,
        subscribe: (listener) => listen(listeners, () => listener()),
        async send(line, options) {
            const result = await madang.call('chat', commandIn(line.trim()), options);
            if (result.success)
                add([result.chatMessage]);
            return result;
        },
    };
}
