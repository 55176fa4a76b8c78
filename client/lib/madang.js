// Generated from client/src by `node client/build.ts`.
import { createChat } from "./chat.js";
import { ServerClock } from "./clock.js";
import { laneOf } from "./command-kinds.js";
import { Follower } from "./follower.js";
import { watchMap } from "./map.js";
import { Mirror } from "./mirror.js";
import { newsIn } from "./news.js";
import { listen, notify, notifyAll, shared } from "./notify.js";
import { CommandQueue } from "./queue.js";
import { Transport } from "./transport.js";
const CATALOG_KEPT_MS = 60_000;
/** Opens nothing by itself, so it is safe in a module that the server renders too. */
export function createMadang(supabase, options) {
    const mirror = new Mirror();
    const clock = new ServerClock();
    const eventListeners = new Set();
    const settledListeners = new Set();
    let follower;
    /** Of the last `sync`, while the state is just what that one said. */
    let knownTag;
    let catalog;
    const transport = new Transport(supabase, options, {
        setOnline(online) {
            if (online === mirror.state.online)
                return;
            mirror.set(online ? { online } : { online, live: false });
            follower?.onLiveChanged();
        },
        setPlayer: (playerId) => queue.dropAllBut(playerId),
        isFollowing: () => follower !== undefined,
    });
    const queue = new CommandQueue({
        transport,
        mirror,
        options,
        knownTime: () => clock.known(),
        onAnswer: takeAnswer,
        onDoubt: () => follower?.catchUp(),
        onSettled: (call, result) => notifyAll(settledListeners, result, call),
    });
    function noteBan(answer) {
        if (answer.success || answer.code === 'unchanged')
            mirror.set({ ban: null });
        else if (answer.code === 'banned')
            mirror.set({ ban: { message: answer.message, until: answer.until } });
    }
    function takeAnswer(call, answer, { ticket, sentAt, mayBeOld }) {
        const { name, body } = call;
        knownTag = undefined;
        if (!mayBeOld)
            noteBan(answer);
        const news = newsIn(name, answer);
        const mapId = mirror.state.player?.currentMapId;
        if (news.room && !mayBeOld)
            clock.observe(news.room.server_time, sentAt);
        const hasLeftRoom = answer.success && name === 'word-room' && body.action === 'leave';
        if (hasLeftRoom)
            mirror.leaveRoom();
        const isCertain = hasLeftRoom || mirror.take(news, ticket, 'action');
        // Another map has other monsters, and these two spend without returning the player.
        const isPartial = mirror.state.player?.currentMapId !== mapId || name === 'consume-stamina' || name === 'duel';
        if (!isCertain || isPartial || mayBeOld)
            follower?.catchUp();
        else if (answer.success && laneOf(call))
            follower?.afterAction(answer.events);
    }
    async function sync(body, callOptions) {
        const ticket = mirror.ticket();
        const askedAt = performance.now();
        const result = await transport.read('sync', body, callOptions);
        noteBan(result);
        const isFine = result.success || ['unchanged', 'not_member', 'aborted'].includes(result.code);
        mirror.set({ syncError: isFine ? null : result });
        if (!result.success) {
            const { world } = mirror.state;
            if (result.clock)
                clock.observe(result.clock.serverTime, askedAt);
            if (result.clock && world)
                mirror.set({ world: { ...world, ...result.clock } });
            return result;
        }
        clock.observe(result.world.serverTime, askedAt);
        const isCertain = mirror.take(newsIn('sync', result), ticket, 'sync', body.wholeLog);
        knownTag = isCertain ? result.tag : undefined;
        if (!isCertain)
            follower?.catchUp();
        return result;
    }
    async function send(call, callOptions = {}) {
        if (call.name === 'sync')
            return sync(call.body, callOptions);
        const lane = laneOf(call);
        if (lane) {
            const answer = await queue.send(call, lane, callOptions);
            // It may have happened all the same, and its events would have been in the reply.
            if (!answer.success && answer.code === 'aborted')
                follower?.catchUp();
            return answer;
        }
        const delivery = { ticket: mirror.ticket(), sentAt: performance.now(), mayBeOld: false };
        const answer = await transport.read(call.name, call.body, callOptions);
        if (call.name !== 'chat' && call.name !== 'social')
            takeAnswer(call, answer, delivery);
        return answer;
    }
    function fetchCatalog() {
        if (catalog && Date.now() < catalog.keptUntil)
            return catalog.result;
        const result = transport.catalog().then((fetched) => {
            if (!fetched.success)
                catalog = undefined;
            return fetched;
        });
        catalog = { result, keptUntil: Date.now() + CATALOG_KEPT_MS };
        return result;
    }
    const services = {
        supabase,
        options,
        mirror,
        clock,
        sync: (body, signal) => sync({ ...body, knownTag }, { signal }),
        isActing: () => queue.isBusy,
        deliver(event, topic, via) {
            notify(options.onTraffic, { kind: 'event', topic, body: event, via });
            notifyAll(eventListeners, event, topic);
        },
    };
    function follow(playerId) {
        if (playerId === follower?.playerId)
            return;
        const previous = follower?.playerId ?? mirror.state.player?.id;
        follower?.stop();
        follower = undefined;
        if (previous && previous !== playerId) {
            queue.dropAllBut(playerId);
            mirror.clear();
        }
        if (playerId)
            follower = new Follower(playerId, services);
    }
    function watchAuth() {
        let isWatching = true;
        const { subscription } = supabase.auth.onAuthStateChange((_event, session) => {
            // supabase-js holds its lock during this callback, and following asks it for the session.
            setTimeout(() => isWatching && follow(session?.user.id));
        }).data;
        return () => {
            isWatching = false;
            subscription.unsubscribe();
            follower?.stop();
            follower = undefined;
        };
    }
    const madang = {
        // The compiler cannot see that a generic name and its body make one of `Call`'s pairs.
        call: (name, body, callOptions) => send({ name, body }, callOptions),
        onSettled: (listener) => listen(settledListeners, (result, call) => listener(result, call)),
        connect: shared(watchAuth),
        getState: () => mirror.state,
        subscribe: (listener) => listen(mirror.listeners, () => listener()),
        on: (type, listener) => listen(eventListeners, (event, topic) => (type === '*' || type === event.type) && listener(event, topic)),
        now: () => clock.now(),
        catalog: fetchCatalog,
        watchMap: (mapId, watch) => watchMap(mapId, watch, { ...madang, supabase, options }),
    };
    return { ...madang, chat: createChat(madang) };
}
