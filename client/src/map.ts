// The public topic of a map: its chat, and who is there. Anyone can write to it, so nothing on it is trusted.
import { keepJoined } from './channel.ts';
import type { ChatMessage, MapEvent } from './generated/api.ts';
import { notify } from './notify.ts';
import type { MadangOptions, Supabase } from './types.ts';

export interface Visitor {
  userId: string;
  characterName: string;
}

export interface MapWatch {
  /** Who to appear as. Without it the player only listens. */
  as?: Visitor;
  onMessage?: (message: ChatMessage) => void;
  /** Everyone on the map, the player included. */
  onVisitors?: (visitors: Visitor[]) => void;
  /** After each join. What was said while away is not sent again, so this is the time to read the history. */
  onJoined?: () => void;
}

const MESSAGE_FIELDS = ['id', 'mapId', 'senderId', 'senderName', 'messageType', 'content', 'createdAt'] as const;

function hasTexts(value: Record<string, unknown> | null | undefined, fields: readonly string[]): boolean {
  return fields.every((field) => typeof value?.[field] === 'string');
}

export function watchMap(supabase: Supabase, mapId: string, watch: MapWatch, { onTraffic }: MadangOptions): () => void {
  const topic = `map:${mapId}`;
  return keepJoined(supabase, {
    topic,
    config: { presence: { key: watch.as?.userId ?? '' } },
    listen(channel) {
      channel.on('broadcast', { event: 'chat_message' }, ({ payload }) => {
        if (!hasTexts(payload, MESSAGE_FIELDS)) return;
        const body: MapEvent = { ...payload, type: 'chat_message' };
        notify(onTraffic, { kind: 'event', topic, body, via: 'realtime' });
        notify(watch.onMessage, body);
      });
      channel.on('presence', { event: 'sync' }, () => {
        // A player with two tabs open is present twice under one key.
        const present = Object.values(channel.presenceState<Visitor>()).flatMap((tabs) => tabs.slice(0, 1));
        const visitors = present.map(({ userId, characterName }) => ({ userId, characterName }));
        notify(watch.onVisitors, visitors.filter((visitor) => hasTexts(visitor, ['userId', 'characterName'])));
      });
    },
    onJoined(channel) {
      if (watch.as) void channel.track({ ...watch.as, online_at: new Date().toISOString() });
      notify(watch.onJoined);
    },
    onLost: () => notify(watch.onVisitors, []),
  });
}
