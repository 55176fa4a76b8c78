// Where the keyboard is after the screen has changed under it.

export function isTyping(): boolean {
  return document.activeElement?.matches('input, textarea, select') ?? false;
}

/** Each screen may mark its main control with `data-main-control`. */
export function focusScreen(): void {
  const control = document.querySelector<HTMLElement>('main [data-main-control]');
  (control ?? document.querySelector('main'))?.focus({ preventScroll: true });
}

/** When the focused control goes, as a fight's moves do at its end, the screen's main control takes over. */
export function keepFocusInPage(root: HTMLElement): void {
  let focused: Element | undefined;
  root.addEventListener('focusin', ({ target }) => (focused = target as Element));
  new MutationObserver(() => {
    const isLost = focused && !focused.isConnected && document.activeElement === document.body;
    if (isLost && root.querySelector('main [data-main-control]')) focusScreen();
  }).observe(root, { childList: true, subtree: true });
}
