// Generated from ../src by `node client/build.ts`.
// src/clock.ts
var ServerClock = class {
  #offset;
  now() {
    return this.#offset === void 0 ? Date.now() : performance.now() + this.#offset;
  }
  /**
   * The server read its clock between `askedAt` and now. The estimate moves only as far as that requires,
   * so a slow reply does not jolt it, and it errs on the late side, so no deadline is visited early.
   */
  observe(serverTime, askedAt) {
    const [least, most] = [serverTime - performance.now(), serverTime - askedAt];
    const isPossible = this.#offset !== void 0 && this.#offset >= least && this.#offset <= most + 1;
    if (!isPossible) this.#offset = least;
  }
};

// src/backoff.ts
function backoffMs(failures, firstMs, longestMs) {
  return Math.min(firstMs * 2 ** failures, longestMs) * (0.5 + Math.random() / 2);
}

// src/notify.ts
function notify(listener, ...args) {
  try {
    listener?.(...args);
  } catch (error) {
    console.error(error);
  }
}

// src/mirror.ts
var NO_STATE = {
  player: null,
  world: null,
  battle: null,
  duel: null,
  skirmish: null,
  room: null,
  challenges: [],
  live: false
};
var FIGHTS = ["battle", "duel", "skirmish"];
var FIELDS = ["player", "world", "challenges", "room", ...FIGHTS];
function progress(match) {
  if ("seq" in match) return [match.id, match.seq];
  if ("mana" in match) return [match.id, match.result === "ongoing" ? match.serverTime : Infinity];
  return ["duelId" in match ? match.duelId : match.id, match.battleLog.at(-1)?.no ?? 0];
}
function isFurtherOn(field, news, state) {
  if (field === "player" || field === "world" || field === "challenges") return void 0;
  const [offered, held] = [news[field], state[field]].map((match) => match && progress(match));
  return offered && held && offered[0] === held[0] && offered[1] !== held[1] ? offered[1] > held[1] : void 0;
}
function reflects({ battle, duel, skirmish, room, player }, event, topic) {
  if (topic === `room:${room?.id}`) return event.seq <= (room?.seq ?? 0);
  const hasReached = (match, [id, step]) => match !== null && progress(match)[0] === id && progress(match)[1] >= step;
  switch (event.type) {
    case "battle_log":
      return hasReached(battle, [event.battleId, event.entries.at(-1)?.no ?? 0]);
    case "battle_end":
      return battle?.id === event.battleId && battle.result !== "ongoing";
    case "skirmish_update":
      return hasReached(skirmish, progress(event.skirmish));
    case "skirmish_kill":
      return hasReached(skirmish, [event.skirmishId, event.at]);
    case "duel_action":
      return event.action.actorId === player?.id && duel?.turnDeadline === event.turnDeadline;
    default:
      return false;
  }
}
var Mirror = class {
  state = NO_STATE;
  listeners = /* @__PURE__ */ new Set();
  #writes = 0;
  #clearedAt = 0;
  #writtenAt = {};
  /** Take one before a request, and hand it back with the reply. */
  ticket() {
    return this.#writes;
  }
  /** Returns false if another reply crossed this one, so that only a new `sync` can tell which is right. */
  take(news, ticket, source) {
    if (ticket < this.#clearedAt) return true;
    const changes = {};
    let isCertain = true;
    for (const field of FIELDS) {
      if (!news[field] && source === "action") continue;
      const isNewer = isFurtherOn(field, news, this.state);
      const wasCrossed = isNewer === void 0 && (this.#writtenAt[field] ?? 0) > ticket;
      if (wasCrossed) isCertain = false;
      if (isNewer ?? (!wasCrossed || source === "action")) Object.assign(changes, { [field]: news[field] });
    }
    if (FIGHTS.some((fight) => changes[fight])) for (const fight of FIGHTS) changes[fight] ??= null;
    this.#writes++;
    for (const field of FIELDS) if (field in changes) this.#writtenAt[field] = this.#writes;
    this.set(changes);
    return isCertain;
  }
  /** The reply to `leave` still describes the room. */
  leaveRoom() {
    this.#writtenAt.room = ++this.#writes;
    this.set({ room: null });
  }
  /** Replies to requests from before this are ignored. */
  clear() {
    this.#clearedAt = ++this.#writes;
    this.set(NO_STATE);
  }
  /** A field that is equal keeps its identity, so that a poll makes React draw nothing again. */
  set(changes) {
    const changed = Object.entries(changes).filter(
      ([field, value]) => JSON.stringify(value) !== JSON.stringify(this.state[field])
    );
    if (changed.length === 0) return;
    this.state = { ...this.state, ...Object.fromEntries(changed) };
    for (const listener of [...this.listeners]) notify(listener);
  }
};

// src/schedule.ts
var SKIRMISH_POLL_MS = 500;
var LONGEST_POLL_IN_ROOM_MS = 45e3;
var OFFLINE_SPEED_UP = 4;
var AFTER_DEADLINE_MS = 20;
var SOONEST_MS = 100;
function pollMs({ duel, skirmish, room, challenges, live }, options) {
  const { idlePollMs = 2e4, busyPollMs = 4e3 } = options;
  const awaitsOthers = duel?.result === "ongoing" || room !== null || challenges.length > 0;
  return Math.min(
    (awaitsOthers ? busyPollMs : idlePollMs) / (live ? 1 : OFFLINE_SPEED_UP),
    skirmish?.result === "ongoing" ? SKIRMISH_POLL_MS : Infinity,
    room ? LONGEST_POLL_IN_ROOM_MS : Infinity
  );
}
function nextDeadline({ duel, room, challenges, world }) {
  return Math.min(
    duel?.turnDeadline ?? Infinity,
    room?.due_at ?? Infinity,
    world ? world.serverTime + Math.min(world.msToNextPeriod, world.msToNextWeather) : Infinity,
    ...challenges.map(({ expiresAt }) => expiresAt)
  );
}
function msToNextSync(state, serverNow, msSinceSync, options) {
  const msToDeadline = nextDeadline(state) + AFTER_DEADLINE_MS - serverNow;
  return Math.max(SOONEST_MS, Math.min(pollMs(state, options) - msSinceSync, msToDeadline));
}

// src/channel.ts
function keepJoined(supabase, plan) {
  let current;
  let retry;
  let failures = 0;
  let isWanted = true;
  const drop = () => {
    const old = current;
    current = void 0;
    clearTimeout(retry);
    retry = void 0;
    if (old && old.state !== "closed") void old.unsubscribe();
  };
  const retryLater = () => {
    plan.onLost?.();
    if (isWanted) retry ??= setTimeout(open, backoffMs(failures++, 1e3, 15e3));
  };
  const join = async () => {
    drop();
    await supabase.realtime.setAuth();
    if (!isWanted) return;
    const channel = current = supabase.channel(plan.topic, { config: plan.config });
    plan.listen(channel);
    channel.subscribe((status) => {
      if (channel !== current) return;
      if (status !== "SUBSCRIBED") return retryLater();
      clearTimeout(retry);
      [retry, failures] = [void 0, 0];
      plan.onJoined(channel);
    });
  };
  const open = () => void join().catch(retryLater);
  open();
  return () => {
    isWanted = false;
    drop();
  };
}

// src/stream.ts
var Stream = class {
  topic;
  /** The last event delivered. Unknown until a snapshot says where to start. */
  seq;
  isLive = false;
  #isOpen = true;
  #owner;
  #leave;
  constructor(supabase, topic, seq, owner) {
    this.topic = topic;
    this.seq = seq;
    this.#owner = owner;
    const setLive = (isLive) => {
      this.isLive = isLive;
      owner.onLiveChanged();
    };
    this.#leave = keepJoined(supabase, {
      topic,
      config: { private: true },
      listen: (channel) => channel.on("broadcast", { event: "*" }, ({ payload }) => this.#take(payload, "realtime")),
      onJoined: () => {
        setLive(true);
        owner.catchUp(this);
      },
      onLost: () => setLive(false)
    });
  }
  close() {
    this.#isOpen = false;
    this.#leave();
  }
  takePage({ events, more, reset, seq }) {
    if (!this.#isOpen) return;
    this.seq ??= seq;
    if (reset) {
      this.seq = seq;
      this.#owner.deliver({ type: "reset", seq }, this.topic, "sync");
    }
    for (const event of events) this.#take(event, "sync");
    if (more) this.#owner.catchUp(this);
  }
  #take(event, via) {
    if (!this.#isOpen) return;
    if (this.seq === void 0 || event.seq > this.seq + 1) return this.#owner.catchUp(this);
    if (event.seq !== this.seq + 1) return;
    this.seq = event.seq;
    this.#owner.deliver(event, this.topic, via);
  }
};

// src/follower.ts
var GRACE_MS = 250;
var Follower = class {
  playerId;
  #services;
  #own;
  #room;
  #behind = /* @__PURE__ */ new Set();
  /** Delivered since the last request for a snapshot. */
  #unconfirmed = [];
  #stopped = new AbortController();
  #timer;
  #graceTimer;
  #isSyncing = false;
  #syncedAt = 0;
  #failures = 0;
  constructor(playerId, services) {
    this.playerId = playerId;
    this.#services = services;
    this.#own = new Stream(services.supabase, `player:${playerId}`, void 0, this);
    services.mirror.listeners.add(this.#onState);
    for (const type of ["online", "visibilitychange"]) {
      globalThis.addEventListener?.(type, () => this.catchUp(), { signal: this.#stopped.signal });
    }
    this.#onState();
    this.catchUp();
  }
  stop() {
    this.#stopped.abort();
    this.#services.mirror.listeners.delete(this.#onState);
    clearTimeout(this.#timer);
    clearTimeout(this.#graceTimer);
    this.#own.close();
    this.#room?.close();
    this.#services.mirror.set({ live: false });
  }
  catchUp(stream = this.#own) {
    this.#behind.add(stream);
    if (!this.#isSyncing) void this.#syncAll();
  }
  deliver(event, topic, via) {
    this.#services.deliver(event, topic, via);
    if (via === "sync") return;
    this.#unconfirmed.push([event, topic]);
    if (this.#services.isActing()) this.#reconcileSoon();
    else this.#reconcile();
  }
  onLiveChanged() {
    this.#services.mirror.set({ live: this.#own.isLive && (this.#room?.isLive ?? true) });
  }
  /** Without Realtime, nothing else would bring the events of the player's own move before the next poll. */
  afterAction() {
    if (!this.#own.isLive) this.catchUp();
  }
  #onState = () => {
    if (this.#stopped.signal.aborted) return;
    const { room } = this.#services.mirror.state;
    const topic = room ? `room:${room.id}` : void 0;
    if (topic !== this.#room?.topic) {
      this.#room?.close();
      this.#room = topic ? new Stream(this.#services.supabase, topic, room?.seq, this) : void 0;
      this.onLiveChanged();
    }
    if (this.#roomIsAhead()) this.#reconcileSoon();
    if (!this.#isSyncing && this.#failures === 0) this.#plan();
  };
  #roomIsAhead() {
    return (this.#services.mirror.state.room?.seq ?? 0) > (this.#room?.seq ?? Infinity);
  }
  #reconcileSoon() {
    if (this.#stopped.signal.aborted) return;
    this.#graceTimer ??= setTimeout(() => {
      this.#graceTimer = void 0;
      if (this.#roomIsAhead()) this.catchUp(this.#room);
      else this.#reconcile();
    }, GRACE_MS);
  }
  /** Events say what happened, not all that followed from it. That takes a snapshot. */
  #reconcile() {
    const { state } = this.#services.mirror;
    if (!this.#unconfirmed.splice(0).every(([event, topic]) => reflects(state, event, topic))) this.catchUp();
  }
  #plan() {
    const { mirror, clock, options } = this.#services;
    const waitMs = this.#failures > 0 ? backoffMs(this.#failures, 1e3, 3e4) : msToNextSync(mirror.state, clock.now(), performance.now() - this.#syncedAt, options);
    clearTimeout(this.#timer);
    if (!this.#stopped.signal.aborted) this.#timer = setTimeout(() => this.catchUp(), waitMs);
  }
  /** One request at a time, however many reasons there are to ask. */
  async #syncAll() {
    const { signal } = this.#stopped;
    this.#isSyncing = true;
    clearTimeout(this.#timer);
    for (const stream of this.#behind) {
      this.#behind.delete(stream);
      if (signal.aborted || stream !== this.#own && stream !== this.#room) continue;
      this.#unconfirmed = [];
      const page = await this.#services.sync({ stream: stream.topic, after: stream.seq }, signal);
      if (page.success) {
        this.#failures = 0;
        stream.takePage(page);
        if (stream === this.#own) this.#syncedAt = performance.now();
      } else if (page.code === "not_member" && stream !== this.#own) {
        this.#behind.add(this.#own);
      } else {
        this.#failures++;
        break;
      }
    }
    this.#isSyncing = false;
    this.#plan();
  }
};

// src/map.ts
var MESSAGE_FIELDS = ["id", "mapId", "senderId", "senderName", "messageType", "content", "createdAt"];
function hasTexts(value, fields) {
  return fields.every((field) => typeof value?.[field] === "string");
}
function watchMap(supabase, mapId, watch, { onTraffic }) {
  const topic = `map:${mapId}`;
  return keepJoined(supabase, {
    topic,
    config: { presence: { key: watch.as?.userId ?? "" } },
    listen(channel) {
      channel.on("broadcast", { event: "chat_message" }, ({ payload }) => {
        if (!hasTexts(payload, MESSAGE_FIELDS)) return;
        const body = { ...payload, type: "chat_message" };
        notify(onTraffic, { kind: "event", topic, body, via: "realtime" });
        notify(watch.onMessage, body);
      });
      channel.on("presence", { event: "sync" }, () => {
        const present = Object.values(channel.presenceState()).flatMap((tabs) => tabs.slice(0, 1));
        const visitors = present.map(({ userId, characterName }) => ({ userId, characterName }));
        notify(watch.onVisitors, visitors.filter((visitor) => hasTexts(visitor, ["userId", "characterName"])));
      });
    },
    onJoined(channel) {
      if (watch.as) void channel.track({ ...watch.as, online_at: (/* @__PURE__ */ new Date()).toISOString() });
      notify(watch.onJoined);
    },
    onLost: () => notify(watch.onVisitors, [])
  });
}

// src/transport.ts
var MESSAGES = {
  unauthorized: "로그인이 필요합니다",
  unreachable: "서버에 연결할 수 없습니다. 잠시 후 다시 시도해주세요",
  aborted: "요청을 취소했습니다"
};
function failed(code, status = 0) {
  return { success: false, code, message: MESSAGES[code], status };
}
function isPassing(status) {
  return status === 0 || status >= 502;
}
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).reduce((key, part) => key + part.toString(16).padStart(8, "0"), "");
}
async function within(ms, outer, use) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, outer?.aborted ? 0 : ms);
  outer?.addEventListener("abort", abort);
  try {
    return await use(controller.signal);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", abort);
  }
}
function pause(ms, signal) {
  return within(ms, signal, (over) => new Promise((resolve) => over.addEventListener("abort", resolve)));
}
var Transport = class {
  #supabase;
  #options;
  #url;
  #calls = 0;
  constructor(supabase, options) {
    const { origin, pathname } = new URL(options.functionsUrl);
    this.#url = origin + (pathname.replace(/\/+$/, "") || "/functions/v1");
    this.#supabase = supabase;
    this.#options = options;
  }
  async send(name, body, { key: chosenKey, signal } = {}) {
    const { retryForMs = 3e4, onTraffic } = this.#options;
    const [id, json, giveUpAt] = [++this.#calls, JSON.stringify(body), performance.now() + retryForMs];
    const key = chosenKey ?? (name === "sync" ? void 0 : newKey());
    let caller;
    let hasRefreshed = false;
    for (let attempt = 1; !signal?.aborted; attempt++) {
      const { data: { session }, error } = await this.#supabase.auth.getSession();
      caller ??= session?.user.id;
      if (session ? session.user.id !== caller : !error) return { ...failed("unauthorized", 401), key };
      const sentAt = performance.now();
      notify(onTraffic, { kind: "request", id, name, body, attempt, key });
      const answer = session ? await this.#post(name, json, session.access_token, key, signal) : failed("unreachable");
      const status = answer.success ? 200 : answer.status;
      notify(onTraffic, { kind: "reply", id, name, body: answer, status, ms: performance.now() - sentAt });
      if (answer.success) return answer;
      if (status === 401 && !hasRefreshed) {
        hasRefreshed = true;
        if (!(await this.#supabase.auth.refreshSession()).error) continue;
      }
      if (!isPassing(status) || performance.now() >= giveUpAt) return { ...answer, key };
      await pause(backoffMs(attempt - 1, 200, 4e3), signal);
    }
    return { ...failed("aborted"), key };
  }
  async #post(name, body, token, key, outer) {
    const { fetch = globalThis.fetch, timeoutMs = 15e3 } = this.#options;
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", ...key && { "idempotency-key": key } };
    try {
      return await within(timeoutMs, outer, async (signal) => {
        const response = await fetch(`${this.#url}/${name}`, { method: "POST", headers, body, signal });
        const { status } = response;
        const answer = await response.json().catch(() => null);
        if (answer?.success === true) return answer;
        if (answer?.success === false) return { ...answer, status };
        return failed("unreachable", response.ok ? 0 : status);
      });
    } catch {
      return failed("unreachable");
    }
  }
};

// src/madang.ts
function listen(listeners, listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
function createMadang(supabase, options) {
  const transport = new Transport(supabase, options);
  const mirror = new Mirror();
  const clock = new ServerClock();
  const eventListeners = /* @__PURE__ */ new Set();
  const connections = /* @__PURE__ */ new Set();
  let follower;
  let stopWatchingAuth;
  let actionsInFlight = 0;
  async function sync(body, callOptions) {
    const [ticket, askedAt] = [mirror.ticket(), performance.now()];
    const result = await transport.send("sync", body, callOptions);
    if (!result.success) return result;
    clock.observe(result.world.serverTime, askedAt);
    if (!mirror.take(result, ticket, "sync")) follower?.catchUp();
    return result;
  }
  async function act(name, body, callOptions) {
    const [ticket, mapId] = [mirror.ticket(), mirror.state.player?.currentMapId];
    actionsInFlight++;
    const result = await transport.send(name, body, callOptions).finally(() => actionsInFlight--);
    const hasLeftRoom = result.success && name === "word-room" && "action" in body && body.action === "leave";
    if (hasLeftRoom) mirror.leaveRoom();
    const isCertain = hasLeftRoom || mirror.take(result, ticket, "action");
    const isPartial = mirror.state.player?.currentMapId !== mapId || name === "consume-stamina" || name === "duel";
    if (!isCertain || isPartial || callOptions?.key) follower?.catchUp();
    else if (result.success) follower?.afterAction();
    return result;
  }
  const services = {
    supabase,
    options,
    mirror,
    clock,
    sync: (body, signal) => sync(body, { signal }),
    isActing: () => actionsInFlight > 0,
    deliver(event, topic, via) {
      notify(options.onTraffic, { kind: "event", topic, body: event, via });
      for (const listener of [...eventListeners]) notify(listener, event, topic);
    }
  };
  function follow(playerId) {
    if (playerId === follower?.playerId) return;
    const previous = follower?.playerId ?? mirror.state.player?.id;
    follower?.stop();
    if (previous && previous !== playerId) mirror.clear();
    follower = playerId ? new Follower(playerId, services) : void 0;
  }
  function watchAuth() {
    let isWatching = true;
    const { subscription } = supabase.auth.onAuthStateChange((_event, session) => {
      setTimeout(() => isWatching && follow(session?.user.id));
    }).data;
    return () => {
      isWatching = false;
      subscription.unsubscribe();
      follower?.stop();
      follower = void 0;
    };
  }
  return {
    call: (name, body, callOptions) => name === "sync" ? sync(body, callOptions) : act(name, body, callOptions),
    connect() {
      const release = listen(connections, {});
      stopWatchingAuth ??= watchAuth();
      return () => {
        release();
        if (connections.size > 0) return;
        stopWatchingAuth?.();
        stopWatchingAuth = void 0;
      };
    },
    getState: () => mirror.state,
    subscribe: (listener) => listen(mirror.listeners, () => listener()),
    on: (type, listener) => listen(eventListeners, (event, topic) => (type === "*" || type === event.type) && listener(event, topic)),
    now: () => clock.now(),
    watchMap: (mapId, watch) => watchMap(supabase, mapId, watch, options)
  };
}
export {
  NO_STATE,
  createMadang
};
