// Generated from client/src by `node client/build.ts`.
/** Runs `use` with a signal that also fires after `ms`. `AbortSignal.any` is too new for some phones. */
export declare function within<T>(ms: number, outer: AbortSignal | undefined, use: (signal: AbortSignal) => Promise<T>): Promise<T>;
export declare function pause(ms: number, signal: AbortSignal | undefined): Promise<unknown>;
/** In Node, a timer would otherwise keep the program from ending. A browser's is only a number. */
export declare function letProcessExit(timer: ReturnType<typeof setTimeout>): void;
/** However often the result is called while `work` runs, that makes it run only once more. */
export declare function oneAtATime(work: () => Promise<void>): () => void;
