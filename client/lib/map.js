// Generated from client/src by `node client/build.ts`.
// The public topic of a map: its chat, and who is there. Anyone can write to it, so nothing on it is trusted.
import { keepJoined } from "./channel.js";
import { MapLines } from "./map-lines.js";
import { notify } from "./notify.js";
import { offlinePollMs } from "./schedule.js";
const MESSAGE_FIELDS = [
    'id',
    'mapId',
    'senderId',
    'senderName',
    'messageType',
    'content',
    'createdAt',
];
function hasTexts(value, fields) {
    return fields.every((field) => typeof value?.[field] === 'string');
}
/** The server sends no whisper here, so one that claims to be is forged. */
function isMapLine(payload) {
    return (hasTexts(payload, MESSAGE_FIELDS) &&
        payload?.messageType !== 'whisper' &&
        !Number.isNaN(Date.parse(String(payload?.createdAt))));
}
export function watchMap(mapId, watch, { supabase, options, call, getState, subscribe }) {
    const topic = `map:${mapId}`;
    const stopped = new AbortController();
    const lines = new MapLines({
        readPage: (page) => call('chat', { action: 'history', only: 'map', mapId, ...page }, { signal: stopped.signal }),
        onHistory: (messages) => stopped.signal.aborted || notify(watch.onHistory, messages),
        onLine(line, via) {
            if (stopped.signal.aborted)
                return;
            const body = { ...line, type: 'chat_message' };
            notify(options.onTraffic, { kind: 'event', topic, body, via });
            notify(watch.onMessage, body);
        },
    });
    let isJoined = false;
    let wasOnline = getState().online;
    lines.catchUp();
    const polling = setInterval(() => {
        if (!isJoined || lines.mayMissLines)
            lines.catchUp();
    }, offlinePollMs(options));
    // A short outage can lose lines without the socket ever noticing.
    const unsubscribe = subscribe(() => {
        if (getState().online === wasOnline)
            return;
        wasOnline = !wasOnline;
        if (wasOnline)
            lines.catchUp();
        else
            lines.lose();
    });
    const leave = keepJoined(supabase, {
        topic,
        config: { presence: { key: watch.as?.userId ?? '' } },
        listen(channel) {
            channel.on('broadcast', { event: 'chat_message' }, ({ payload }) => isMapLine(payload) && lines.hear(payload));
            channel.on('presence', { event: 'sync' }, () => {
                // A player with two tabs open is present twice under one key.
                const present = Object.values(channel.presenceState()).flatMap((tabs) => tabs.slice(0, 1));
                const visitors = present.map(({ userId, characterName }) => ({ userId, characterName }));
                if (!stopped.signal.aborted)
                    notify(watch.onVisitors, visitors.filter((it) => hasTexts(it, ['userId', 'characterName'])));
            });
        },
        onJoined(channel) {
            isJoined = true;
            if (watch.as)
                void channel.track({ ...watch.as, online_at: new Date().toISOString() });
            lines.catchUp();
            notify(watch.onJoined);
        },
        onLost() {
            isJoined = false;
            lines.lose();
            notify(watch.onVisitors, []);
            notify(watch.onLost);
        },
    });
    return () => {
        stopped.abort();
        clearInterval(polling);
        unsubscribe();
        leave();
    };
}
