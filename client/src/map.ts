// The public topic of a map: its chat, and who is there. Anyone can write to it, so nothing on it is trusted.
import { keepJoined } from './channel.ts';
import type { ChatMessage, MapEvent } from './generated/api.ts';
import type { Madang } from './madang.ts';
import { MapLines } from './map-lines.ts';
import { notify } from './notify.ts';
import { offlinePollMs } from './schedule.ts';
import type { MadangOptions, Supabase } from './types.ts';

export interface Visitor {
  userId: string;
  characterName: string;
}

export interface MapWatch {
  /** Who to appear as. Without it the player only listens. */
  as?: Visitor;
  /** Each new line once, those said while the socket was down included. */
  onMessage?: (message: ChatMessage) => void;
  /** Once: up to 50 lines from before the watch, oldest first. */
  onHistory?: (messages: ChatMessage[]) => void;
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

const MESSAGE_FIELDS = [
  'id',
  'mapId',
  'senderId',
  'senderName',
  'messageType',
  'content',
  'createdAt',
] as const;

function hasTexts(
  value: Record<string, unknown> | null | undefined,
  fields: readonly string[],
): boolean {
  return fields.every((field) => typeof value?.[field] === 'string');
}

/** The server sends no whisper here, so one that claims to be is forged. */
function isMapLine(payload: Record<string, unknown> | undefined): boolean {
  return (
    hasTexts(payload, MESSAGE_FIELDS) &&
    payload?.messageType !== 'whisper' &&
    !Number.isNaN(Date.parse(String(payload?.createdAt)))
  );
}

export function watchMap(
  mapId: string,
  watch: MapWatch,
  { supabase, options, call, getState, subscribe }: MapServices,
): () => void {
  const topic = `map:${mapId}`;
  const stopped = new AbortController();
  const lines = new MapLines({
    readPage: (page) =>
      call('chat', { action: 'history', only: 'map', mapId, ...page }, { signal: stopped.signal }),
    onHistory: (messages) => stopped.signal.aborted || notify(watch.onHistory, messages),
    onLine(line, via) {
      if (stopped.signal.aborted) return;
      const body: MapEvent = { ...line, type: 'chat_message' };
      notify(options.onTraffic, { kind: 'event', topic, body, via });
      notify(watch.onMessage, body);
    },
  });
  let isJoined = false;
  let wasOnline = getState().online;

  lines.catchUp();
  const polling = setInterval(() => {
    if (!isJoined || lines.mayMissLines) lines.catchUp();
  }, offlinePollMs(options));
  // A short outage can lose lines without the socket ever noticing.
  const unsubscribe = subscribe(() => {
    if (getState().online === wasOnline) return;
    wasOnline = !wasOnline;
    if (wasOnline) lines.catchUp();
    else lines.lose();
  });

  const leave = keepJoined(supabase, {
    topic,
    config: { presence: { key: watch.as?.userId ?? '' } },
    listen(channel) {
      channel.on(
        'broadcast',
        { event: 'chat_message' },
        ({ payload }) => isMapLine(payload) && lines.hear(payload),
      );
      channel.on('presence', { event: 'sync' }, () => {
        // A player with two tabs open is present twice under one key.
        const present = Object.values(channel.presenceState<Visitor>()).flatMap((tabs) =>
          tabs.slice(0, 1),
        );
        const visitors = present.map(({ userId, characterName }) => ({ userId, characterName }));
        if (!stopped.signal.aborted)
          notify(
            watch.onVisitors,
            visitors.filter((it) => hasTexts(it, ['userId', 'characterName'])),
          );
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
