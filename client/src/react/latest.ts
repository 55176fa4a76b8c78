import { useCallback, useInsertionEffect, useRef } from 'react';

/** A function that never changes and calls the latest `listener`, so that an effect need not start again for it. */
export function useLatest<Args extends unknown[]>(
  listener: ((...args: Args) => void) | undefined,
): (...args: Args) => void {
  const latest = useRef(listener);
  useInsertionEffect(() => {
    latest.current = listener;
  });
  return useCallback((...args) => latest.current?.(...args), []);
}
