// Generated from client/src by `node client/build.ts`.
import { useCallback, useEffect, useSyncExternalStore } from 'react';
import { NO_CHAT } from "../chat.js";
import { useTracker } from "./command.js";
import { useMadang } from "./provider.js";
/** The chat of whichever map the player is on, and their whispers. Any number of components share one channel. */
export function useChat() {
    const { chat } = useMadang();
    const { status, track } = useTracker();
    useEffect(() => chat.connect(), [chat]);
    const state = useSyncExternalStore(chat.subscribe, chat.getState, () => NO_CHAT);
    const send = useCallback((line) => track(chat.send(line, { untilSettled: true })), [chat, track]);
    return { ...state, ...status, send };
}
