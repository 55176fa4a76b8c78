// A map's topic: its chat, which only the server writes, and who is there.
import { keepJoined } from './channel.ts';
import type { ChatMessage, MapEvent } from './generated/api.ts';
import type { Madang } from './madang.ts';
import { MapLines } from './map-lines.ts';
import { notify } from './notify.ts';
import { offlinePollMs } from './schedule.ts';
import type { MadangOptions, State, Supabase } from './types.ts';
import { type Visitor, Visitors } from './visitors.ts';

export type { Visitor };

export interface MapWatch {
  /** Who to appear as. Without it the player only listens. Others see the name that the server has. */
  as?: Visitor;
  /** Each new line once, those said while the socket was down included. None from a blocked player. */
  onMessage?: (message: ChatMessage) => void;
  /** Once: up to 50 lines from before the watch, oldest first. */
  onHistory?: (messages: ChatMessage[]) => void;
  /** After each failed attempt to read those. Another follows. */
  onHistoryFailed?: () => void;
  /** Everyone on the map, the player included. */
  onVisitors?: (visitors: Visitor[]) => void;
  /** After each join. */
  onJoined?: () => void;
  /** The channel has closed or failed, and will be joined again. */
  onLost?: () => void;
}

export interface MapServices extends Pick<Madang, 'call' | 'getState' | 'subscribe'> {
  supabase: Supabase;
  options: MadangOptions;
}

/** A notice that only names a blocked player is the server's, and stays. */
export function isHidden({ messageType, senderId }: ChatMessage, { blocked }: State): boolean {
  return messageType !== 'system' && blocked.includes(senderId);
}

export function watchMap(
  mapId: string,
  watch: MapWatch,
  { supabase, options, call, getState, subscribe }: MapServices,
): () => void {
  const topic = `map-chat:${mapId}`;
  const stopped = new AbortController();
  const lines = new MapLines({
    readPage: (page) =>
      call('chat', { action: 'history', only: 'map', mapId, ...page }, { signal: stopped.signal }),
    onHistory: (messages) => stopped.signal.aborted || notify(watch.onHistory, messages),
    onHistoryFailed: () => stopped.signal.aborted || notify(watch.onHistoryFailed),
    onLine(line, via) {
      if (stopped.signal.aborted || isHidden(line, getState())) return;
      const body: MapEvent = { ...line, type: 'chat_message' };
      notify(options.onTraffic, { kind: 'event', topic, body, via });
      notify(watch.onMessage, body);
    },
  });
  const visitors = new Visitors({
    readNames: (playerIds) =>
      call('social', { action: 'names', playerIds }, { signal: stopped.signal }),
    stopped: stopped.signal,
    show: (list) => stopped.signal.aborted || notify(watch.onVisitors, list),
  });
  let isJoined = false;
  let { blocked } = getState();
  let wasOnline = getState().online;

  lines.catchUp();
  const polling = setInterval(() => {
    if (!isJoined || lines.mayMissLines) lines.catchUp();
    visitors.retry();
  }, offlinePollMs(options));
  // A short outage can lose lines without the socket ever noticing.
  const unsubscribe = subscribe(() => {
    if (getState().blocked !== blocked) {
      ({ blocked } = getState());
      visitors.askAgain();
    }
    if (getState().online === wasOnline) return;
    wasOnline = !wasOnline;
    if (wasOnline) lines.catchUp();
    else lines.lose();
  });

  const leave = keepJoined(supabase, {
    topic,
    config: { private: true, presence: { key: watch.as?.userId ?? '' } },
    listen(channel) {
      channel.on('broadcast', { event: 'chat_message' }, ({ payload }) => lines.hear(payload));
      channel.on('presence', { event: 'sync' }, () => {
        if (watch.onVisitors) visitors.take(Object.values(channel.presenceState()).flat());
      });
    },
    onJoined(channel) {
      isJoined = true;
      if (watch.as) void channel.track({ ...watch.as, online_at: new Date().toISOString() });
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
