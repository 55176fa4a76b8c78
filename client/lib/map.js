// Generated from client/src by `node client/build.ts`.
// A map's topic: its chat, which only the server writes, and who is there.
import { keepJoined } from "./channel.js";
import { MapLines } from "./map-lines.js";
import { notify } from "./notify.js";
import { offlinePollMs } from "./schedule.js";
import { Visitors } from "./visitors.js";
/** A notice that only names a blocked player is the server's, and stays. */
export function isHidden({ messageType, senderId }, { blocked }) {
    return messageType !== 'system' && blocked.includes(senderId);
}
export function watchMap(mapId, watch, { supabase, options, call, getState, subscribe }) {
    const topic = `map-chat:${mapId}`;
    const stopped = new AbortController();
    const lines = new MapLines({
        readPage: (page) => call('chat', { action: 'history', only: 'map', mapId, ...page }, { signal: stopped.signal }),
        onHistory: (messages) => stopped.signal.aborted || notify(watch.onHistory, messages),
        onHistoryFailed: () => stopped.signal.aborted || notify(watch.onHistoryFailed),
        onLine(line, via) {
            if (stopped.signal.aborted || isHidden(line, getState()))
                return;
            const body = { ...line, type: 'chat_message' };
            notify(options.onTraffic, { kind: 'event', topic, body, via });
            notify(watch.onMessage, body);
        },
    });
    const visitors = new Visitors({
        readNames: (playerIds) => call('social', { action: 'names', playerIds }, { signal: stopped.signal }),
        stopped: stopped.signal,
        show: (list) => stopped.signal.aborted || notify(watch.onVisitors, list),
    });
    let isJoined = false;
    let { blocked } = getState();
    let wasOnline = getState().online;
    lines.catchUp();
    const polling = setInterval(() => {
        if (!isJoined || lines.mayMissLines)
            lines.catchUp();
        visitors.retry();
    }, offlinePollMs(options));
    // A short outage can lose lines without the socket ever noticing.
    const unsubscribe = subscribe(() => {
        if (getState().blocked !== blocked) {
            ({ blocked } = getState());
            visitors.askAgain();
        }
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
        config: { private: true, presence: { key: watch.as?.userId ?? '' } },
        listen(channel) {
            channel.on('broadcast', { event: 'chat_message' }, ({ payload }) => lines.hear(payload));
            channel.on('presence', { event: 'sync' }, () => {
                if (watch.onVisitors)
                    visitors.take(Object.values(channel.presenceState()).flat());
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
            visitors.take([]);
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
