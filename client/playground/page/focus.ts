// Where the keyboard is after the screen has changed under it.

const PAUSE_MS = 700;

export function isTyping(): boolean {
  return document.activeElement?.matches('input, textarea, select') ?? false;
}

/** Each screen may mark its main control with `data-main-control`. */
export function focusScreen(): void {
  const control = document.querySelector<HTMLElement>('main [data-main-control]');
  (control ?? document.querySelector('main'))?.focus({ preventScroll: true });
}

/**
 * When the focused control goes, as a fight's moves do at its end, the screen's main control takes over. One that
 * leads away from a result is marked `data-after-pause`, so that an Enter meant for the last move does not press it.
 */
export function keepFocusInPage(root: HTMLElement): void {
  let focused: Element | undefined;
  const isLost = (): boolean =>
    !!focused && !focused.isConnected && document.activeElement === document.body;
  root.addEventListener('focusin', ({ target }) => (focused = target as Element));
  new MutationObserver(() => {
    const control = isLost() && root.querySelector<HTMLElement>('main [data-main-control]');
    if (!control) return;
    const waitMs = control.hasAttribute('data-after-pause') ? PAUSE_MS : 0;
    setTimeout(() => isLost() && control.focus({ preventScroll: true }), waitMs);
  }).observe(root, { childList: true, subtree: true });
}
