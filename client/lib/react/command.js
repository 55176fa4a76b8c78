// Generated from client/src by `node client/build.ts`.
import { useCallback, useRef, useState } from 'react';
import { useProvided } from "./provider.js";
export function useTracker() {
    const { madang, onError } = useProvided();
    const [unanswered, setUnanswered] = useState(0);
    const [error, setError] = useState(null);
    const latest = useRef(null);
    const track = useCallback(async (sent) => {
        latest.current = sent;
        setError(null);
        setUnanswered((count) => count + 1);
        const outcome = await sent.finally(() => setUnanswered((count) => count - 1));
        const answer = outcome;
        // The player asked for these two themselves.
        if (!answer.success && answer.code !== 'replaced' && answer.code !== 'aborted') {
            if (latest.current === sent)
                setError(answer);
            onError(answer);
        }
        return outcome;
    }, [onError]);
    const call = useCallback((name, body, options) => track(madang.call(name, body, { untilSettled: true, ...options })), [madang, track]);
    return { status: { isPending: unanswered > 0, error }, track, call };
}
export function useCommand(name) {
    const { status, call } = useTracker();
    const run = useCallback((body, options) => call(name, body, options), [call, name]);
    return { ...status, run };
}
