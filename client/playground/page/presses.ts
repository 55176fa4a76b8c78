// The second half of a double click does nothing, whichever control has slid under the pointer meanwhile.
export const DOUBLE_CLICK_MS = 500;
/** A finger does not land on the same pixel twice. */
const SAME_SPOT_PX = 20;

export function ignoreDoublePresses(): void {
  let last: MouseEvent | undefined;
  const onClick = (click: MouseEvent): void => {
    const control = (click.target as Element).closest('button, a, summary');
    // A click by the keyboard has no `detail`, and a stepper is meant to be pressed quickly.
    if (!control || click.detail === 0 || control.hasAttribute('data-repeats')) return;
    const isSecond =
      last &&
      click.timeStamp - last.timeStamp < DOUBLE_CLICK_MS &&
      Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < SAME_SPOT_PX;
    if (!isSecond) return void (last = click);
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener('click', onClick, { capture: true });
  // An Enter that is held down presses again and again.
  addEventListener('keydown', (key) => key.repeat && key.key === 'Enter' && key.preventDefault());
}
