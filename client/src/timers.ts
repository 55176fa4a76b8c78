/** Runs `use` with a signal that also fires after `ms`. `AbortSignal.any` is too new for some phones. */
export async function within<T>(
  ms: number,
  outer: AbortSignal | undefined,
  use: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, outer?.aborted ? 0 : ms);
  outer?.addEventListener('abort', abort);
  try {
    return await use(controller.signal);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', abort);
  }
}

export function pause(ms: number, signal: AbortSignal | undefined): Promise<unknown> {
  return within(
    ms,
    signal,
    (over) => new Promise((resolve) => over.addEventListener('abort', resolve)),
  );
}

/** In Node, a timer would otherwise keep the program from ending. A browser's is only a number. */
export function letProcessExit(timer: ReturnType<typeof setTimeout>): void {
  if (typeof timer === 'object') timer.unref();
}

/** However often the result is called while `work` runs, that makes it run only once more. */
export function oneAtATime(work: () => Promise<void>): () => void {
  let isRunning = false;
  let isWanted = false;
  const run = async (): Promise<void> => {
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await work();
    }
    isRunning = false;
  };
  return () => {
    isWanted = true;
    if (!isRunning) void run();
  };
}
