// A chat box's state: the lines of whichever map the player is on, their whispers, and who else is there.
import type { ChatMessage } from './generated/api.ts';
import type { Madang } from './madang.ts';
import { isHidden, type Visitor } from './map.ts';
import { listen, notifyAll, shared } from './notify.ts';
import { oneAtATime, pause } from './timers.ts';
import type { Body, CallOptions, Result } from './types.ts';

/** Counted apart, so that a busy map does not push out a whisper. */
const MAP_LINES_KEPT = 200;
const WHISPERS_KEPT = 100;
const RETRY_MS = 5000;

export interface ChatState {
  /** Oldest first. */
  messages: ChatMessage[];
  /** Everyone on the map, the player included. */
  visitors: Visitor[];
  /** Whether the map's channel is joined. If not, lines come by polling, and nobody is listed. */
  isJoined: boolean;
  /** Of this map's earlier lines. After `failed` it keeps trying. */
  history: 'loading' | 'failed' | 'loaded';
}

export interface Chat {
  /** Follows the player from map to map, until every caller has run the function that it returns. */
  connect: () => () => void;
  getState: () => ChatState;
  subscribe: (listener: () => void) => () => void;
  /** What the player typed: `/w name text` whispers, `/r text` replies, and the rest is said. */
  send: (line: string, options?: CallOptions) => Promise<Result<'chat'>>;
}

export const NO_CHAT: ChatState = {
  messages: [],
  visitors: [],
  isJoined: false,
  history: 'loading',
};

/** The server refuses to say whatever else looks like a command. */
function commandIn(line: string): Exclude<Body<'chat'>, { action: 'history' }> {
  const [, to, whisper] = /^\/w\s+(\S+)\s+(.+)$/.exec(line) ?? [];
  const [, reply] = /^\/r\s+(.+)$/.exec(line) ?? [];
  if (whisper) return { action: 'whisper', to, content: whisper };
  return reply ? { action: 'reply', content: reply } : { action: 'say', content: line };
}

function isWhisper({ messageType }: ChatMessage): boolean {
  return messageType === 'whisper';
}

function merged(held: ChatMessage[], heard: ChatMessage[]): ChatMessage[] {
  const added = heard.filter(({ id }) => held.every((known) => known.id !== id));
  if (added.length === 0) return held;
  const all = [...held, ...added].sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
  const kept = new Set([
    ...all.filter(isWhisper).slice(-WHISPERS_KEPT),
    ...all.filter((line) => !isWhisper(line)).slice(-MAP_LINES_KEPT),
  ]);
  return all.filter((line) => kept.has(line));
}

export function createChat(madang: Omit<Madang, 'chat'>): Chat {
  const listeners = new Set<() => void>();
  let state = NO_CHAT;
  /** Whose chat it is, and where. */
  let place: { playerId: string; mapId: string; leave: () => void } | undefined;

  function set(changes: Partial<ChatState>): void {
    state = { ...state, ...changes };
    notifyAll(listeners);
  }

  /** A reply may come after the player has moved on, or signed out. */
  function belongsHere(line: ChatMessage): boolean {
    if (!place || isHidden(line, madang.getState())) return false;
    return isWhisper(line)
      ? [line.senderId, line.recipientId].includes(place.playerId)
      : line.mapId === place.mapId;
  }

  function add(lines: ChatMessage[]): void {
    const messages = merged(state.messages, lines.filter(belongsHere));
    if (messages !== state.messages) set({ messages });
  }

  function hideBlocked(): void {
    const messages = state.messages.filter((line) => !isHidden(line, madang.getState()));
    if (messages.length < state.messages.length) set({ messages });
  }

  function leaveMap(keepsWhispers: boolean): void {
    place?.leave();
    place = undefined;
    set({ ...NO_CHAT, messages: keepsWhispers ? state.messages.filter(isWhisper) : [] });
  }

  function followPlayer(): void {
    const { player } = madang.getState();
    const hero = player?.name
      ? { playerId: player.id, mapId: player.currentMapId, name: player.name }
      : undefined;
    if (hero?.playerId === place?.playerId && hero?.mapId === place?.mapId) return;
    leaveMap(hero?.playerId === place?.playerId);
    if (!hero) return;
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

  function open(): () => void {
    const stopped = new AbortController();
    const readWhispers: () => void = oneAtATime(async () => {
      const page = await madang.call(
        'chat',
        { action: 'history', only: 'whispers' },
        { signal: stopped.signal },
      );
      if (page.success) return add(page.messages);
      // An outage is made good below, when it ends. A server that answers with an error gives no such sign.
      if (page.status !== 429 && page.status !== 500) return;
      await pause(RETRY_MS, stopped.signal);
      if (!stopped.signal.aborted) readWhispers();
    });
    let lastRead: string | undefined;
    const onState = (): void => {
      followPlayer();
      hideBlocked();
      // The stream brings whispers from its first snapshot on, so the history is read again once that is live.
      const { online, live } = madang.getState();
      const reason = place && online ? `${place.playerId} ${live}` : undefined;
      if (reason === lastRead) return;
      lastRead = reason;
      if (reason) readWhispers();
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
      for (const stop of stops) stop();
      leaveMap(false);
    };
  }

  return {
    connect: shared(open),
    getState: () => state,
    subscribe: (listener) => listen(listeners, () => listener()),
    async send(line, options) {
      const result = await madang.call('chat', commandIn(line.trim()), options);
      if (result.success) add([result.chatMessage]);
      return result;
    },
  };
}
