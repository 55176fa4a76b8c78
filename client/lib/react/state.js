// Generated from client/src by `node client/build.ts`.
import { useEffect, useSyncExternalStore } from 'react';
import { NO_STATE } from "../mirror.js";
import { useLatest } from "./latest.js";
import { useMadang } from "./provider.js";
export function useGame(field) {
    const { subscribe, getState } = useMadang();
    const read = (state) => (field ? state[field] : state);
    return useSyncExternalStore(subscribe, () => read(getState()), () => read(NO_STATE));
}
/** For sounds and notices. `listener` may be a new function at every render. */
export function useGameEvent(type, listener) {
    const { on } = useMadang();
    const hear = useLatest(listener);
    useEffect(() => on(type, hear), [on, type, hear]);
}
