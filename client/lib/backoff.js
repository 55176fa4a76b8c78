// Generated from client/src by `node client/build.ts`.
/** Doubles from `firstMs` up to `longestMs`. Half is random, so that players who failed together return apart. */
export function backoffMs(failures, firstMs, longestMs) {
    return Math.min(firstMs * 2 ** failures, longestMs) * (0.5 + Math.random() / 2);
}
