// Generated from client/src by `node client/build.ts`.
/** Doubles from `firstMs` up to `longestMs`. Half is random, so that players who failed together return apart. */
export declare function backoffMs(failures: number, firstMs: number, longestMs: number): number;
