import { useCallback, useEffect, useSyncExternalStore } from 'react';
import { type ChatState, NO_CHAT } from '../chat.ts';
import type { Result } from '../types.ts';
import { type CommandStatus, useTracker } from './command.ts';
import { useMadang } from './provider.ts';

export interface ChatControls extends ChatState, CommandStatus {
  /** What the player typed: `/w name text` whispers, `/r text` replies, and the rest is said. */
  send: (line: string) => Promise<Result<'chat'>>;
}

/** The chat of whichever map the player is on, and their whispers. Any number of components share one channel. */
export function useChat(): ChatControls {
  const { chat } = useMadang();
  const { status, track } = useTracker();
  useEffect(() => chat.connect(), [chat]);
  const state = useSyncExternalStore(chat.subscribe, chat.getState, () => NO_CHAT);
  const send = useCallback(
    (line: string) => track(chat.send(line, { untilSettled: true })),
    [chat, track],
  );
  return { ...state, ...status, send };
}
