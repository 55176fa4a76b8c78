// Generated from client/src by `node client/build.ts`.
/** Calls the app's code. If that throws, the game must still go on. */
export function notify(listener, ...args) {
    try {
        listener?.(...args);
    }
    catch (error) {
        console.error(error);
    }
}
/** Those who listen now: a listener may add or remove others. */
export function notifyAll(listeners, ...args) {
    for (const listener of [...listeners])
        notify(listener, ...args);
}
/** Returns the function that takes it out again. */
export function listen(listeners, listener) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
}
/** Lets many share what `open` starts. It stops when the last has run the function that they were given. */
export function shared(open) {
    const users = new Set();
    let close;
    return () => {
        const release = listen(users, {});
        close ??= open();
        return () => {
            release();
            if (users.size > 0)
                return;
            close?.();
            close = undefined;
        };
    };
}
