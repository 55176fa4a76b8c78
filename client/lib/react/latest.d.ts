// Generated from client/src by `node client/build.ts`.
/** A function that never changes and calls the latest `listener`, so that an effect need not start again for it. */
export declare function useLatest<Args extends unknown[]>(listener: ((...args: Args) => void) | undefined): (...args: Args) => void;
