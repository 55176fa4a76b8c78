// Generated from client/src by `node client/build.ts`.
/** Calls the app's code. If that throws, the game must still go on. */
export declare function notify<Args extends unknown[]>(listener: ((...args: Args) => void) | undefined, ...args: Args): void;
/** Those who listen now: a listener may add or remove others. */
export declare function notifyAll<Args extends unknown[]>(listeners: Iterable<(...args: Args) => void>, ...args: Args): void;
/** Returns the function that takes it out again. */
export declare function listen<Listener>(listeners: Set<Listener>, listener: Listener): () => void;
/** Lets many share what `open` starts. It stops when the last has run the function that they were given. */
export declare function shared(open: () => () => void): () => () => void;
