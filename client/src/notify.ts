/** Calls the app's code. If that throws, the game must still go on. */
export function notify<Args extends unknown[]>(
  listener: ((...args: Args) => void) | undefined,
  ...args: Args
): void {
  try {
    listener?.(...args);
  } catch (error) {
    console.error(error);
  }
}

/** Those who listen now: a listener may add or remove others. */
export function notifyAll<Args extends unknown[]>(
  listeners: Iterable<(...args: Args) => void>,
  ...args: Args
): void {
  for (const listener of [...listeners]) notify(listener, ...args);
}

/** Returns the function that takes it out again. */
export function listen<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Lets many share what `open` starts. It stops when the last has run the function that they were given. */
export function shared(open: () => () => void): () => () => void {
  const users = new Set<object>();
  let close: (() => void) | undefined;
  return () => {
    const release = listen(users, {});
    close ??= open();
    return () => {
      release();
      if (users.size > 0) return;
      close?.();
      close = undefined;
    };
  };
}
