import { ServerClock } from './clock.ts';
import { Follower, type Services } from './follower.ts';
import { type MapWatch, watchMap } from './map.ts';
import { Mirror, type News } from './mirror.ts';
import { notify } from './notify.ts';
import { Transport } from './transport.ts';
import type { Body, CallOptions, EventOf, FunctionName, GameEvent, MadangOptions, Result, State, Supabase } from './types.ts';

/** No member needs `this`, so each can be passed on as it is. */
export interface Madang {
  /** Never throws for a refusal or a lost connection: look at `success`. */
  call: <Name extends FunctionName, Sent extends Body<Name>>(
    name: Name,
    body: Sent & Known<Sent, Body<Name>>,
    options?: CallOptions,
  ) => Promise<Result<Name, Sent>>;
  /** Follows whoever is signed in, until every caller has run the function that it returns. */
  connect: () => () => void;
  /** The same object until something changes. */
  getState: () => State;
  subscribe: (listener: () => void) => () => void;
  /** The player's and their room's events while connected, in order and once each. */
  on: <Type extends GameEvent['type'] | '*'>(type: Type, listener: (event: EventOf<Type>, topic: string) => void) => () => void;
  /** The server's time in epoch milliseconds, which is what every deadline is in. */
  now: () => number;
  /** For an app that has no `map:{id}` channel of its own: supabase-js allows one for each topic. */
  watchMap: (mapId: string, watch: MapWatch) => () => void;
}

/** The server ignores a misspelt field, so the compiler must not. */
type Known<Sent, Allowed> = { [Field in keyof Sent]: Field extends (Allowed extends unknown ? keyof Allowed : never) ? unknown : never };

function listen<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Opens nothing by itself, so it is safe in a module that the server renders too. */
export function createMadang(supabase: Supabase, options: MadangOptions): Madang {
  const transport = new Transport(supabase, options);
  const mirror = new Mirror();
  const clock = new ServerClock();
  const eventListeners = new Set<(event: GameEvent, topic: string) => void>();
  const connections = new Set<object>();
  let follower: Follower | undefined;
  let stopWatchingAuth: (() => void) | undefined;
  let actionsInFlight = 0;

  async function sync(body: unknown, callOptions?: CallOptions): Promise<Result<'sync'>> {
    const [ticket, askedAt] = [mirror.ticket(), performance.now()];
    const result = (await transport.send('sync', body, callOptions)) as Result<'sync'>;
    if (!result.success) return result;
    clock.observe(result.world.serverTime, askedAt);
    if (!mirror.take(result, ticket, 'sync')) follower?.catchUp();
    return result;
  }

  async function act(name: FunctionName, body: object, callOptions?: CallOptions): Promise<unknown> {
    const [ticket, mapId] = [mirror.ticket(), mirror.state.player?.currentMapId];
    actionsInFlight++;
    const result = await transport.send(name, body, callOptions).finally(() => actionsInFlight--);
    const hasLeftRoom = result.success && name === 'word-room' && 'action' in body && body.action === 'leave';
    if (hasLeftRoom) mirror.leaveRoom();
    const isCertain = hasLeftRoom || mirror.take(result as News, ticket, 'action');
    // Another map has other monsters, and these two spend without returning the player.
    const isPartial = mirror.state.player?.currentMapId !== mapId || name === 'consume-stamina' || name === 'duel';
    // A key of the caller's may have fetched an old reply.
    if (!isCertain || isPartial || callOptions?.key) follower?.catchUp();
    else if (result.success) follower?.afterAction();
    return result;
  }

  const services: Services = {
    supabase, options, mirror, clock,
    sync: (body, signal) => sync(body, { signal }),
    isActing: () => actionsInFlight > 0,
    deliver(event, topic, via) {
      notify(options.onTraffic, { kind: 'event', topic, body: event, via });
      for (const listener of [...eventListeners]) notify(listener, event, topic);
    },
  };

  function follow(playerId: string | undefined): void {
    if (playerId === follower?.playerId) return;
    const previous = follower?.playerId ?? mirror.state.player?.id;
    follower?.stop();
    if (previous && previous !== playerId) mirror.clear();
    follower = playerId ? new Follower(playerId, services) : undefined;
  }

  function watchAuth(): () => void {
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

  return {
    call: (name, body, callOptions) => (name === 'sync' ? sync(body, callOptions) : act(name, body, callOptions)) as never,
    connect() {
      const release = listen(connections, {});
      stopWatchingAuth ??= watchAuth();
      return () => {
        release();
        if (connections.size > 0) return;
        stopWatchingAuth?.();
        stopWatchingAuth = undefined;
      };
    },
    getState: () => mirror.state,
    subscribe: (listener) => listen(mirror.listeners, () => listener()),
    on: (type, listener) =>
      listen(eventListeners, (event, topic) => (type === '*' || type === event.type) && listener(event as never, topic)),
    now: () => clock.now(),
    watchMap: (mapId, watch) => watchMap(supabase, mapId, watch, options),
  };
}
