// The room that the page really has.
import { type ReadonlySignal, signal } from '@preact/signals';

function matching(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener('change', () => (matches.value = media.matches));
  return matches;
}

/** Whether the sheet and the chat fit beside the screen. */
export const isWide = matching('(min-width: 1100px) and (min-height: 520px)');
export const hasMouse = matching('(hover: hover)');
export const prefersStillness = matching('(prefers-reduced-motion: reduce)');

/** Safari lays its keyboard over the page and does not shrink it. The styles go by the size of `root`. */
export function fitAboveKeyboard(root: HTMLElement): void {
  const fit = (): void => {
    const { height = 0, offsetTop = 0, scale = 1 } = visualViewport ?? {};
    const isCovered = scale === 1 && height > 0 && height < innerHeight - 1;
    root.style.height = isCovered ? `${height}px` : '';
    root.style.top = isCovered ? `${offsetTop}px` : '';
  };
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, fit);
}
