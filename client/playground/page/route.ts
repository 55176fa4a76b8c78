// Each screen's address. It is in the fragment, so that any host serves every one from the same file.
import { computed, signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';

const read = (): string => (location.hash.startsWith('#/') ? location.hash.slice(2) : '');

/** Such as `shop/armor`. */
export const path = signal(read());
export const screen = computed(() => path.value.split('/')[0] ?? '');
export const detail = computed(() => path.value.split('/')[1] ?? '');

addEventListener('hashchange', () => (path.value = read()));

export function go(to: string): void {
  if (to !== path.peek()) history.pushState(null, '', `#/${to}`);
  path.value = to;
}

/** In place of this address, to which Back should not return. */
export function redirect(to: string): void {
  history.replaceState(null, '', `#/${to}`);
  path.value = to;
}

export function Redirect({ to }: { to: string }): null {
  useLayoutEffect(() => redirect(to), [to]);
  return null;
}
