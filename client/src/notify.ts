/** Calls the app's code. If that throws, the game must still go on. */
export function notify<Args extends unknown[]>(listener: ((...args: Args) => void) | undefined, ...args: Args): void {
  try {
    listener?.(...args);
  } catch (error) {
    console.error(error);
  }
}
