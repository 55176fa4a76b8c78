import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useGame } from '../../src/react/index.ts';
import { tell } from '../page/notices.ts';
import { hasPendingMove, isMove } from '../server/connection.ts';

interface ActionProps {
  run: (click: MouseEvent) => unknown;
  /** Why it cannot be used now. Pressing it says so. */
  whyNot?: string | false;
  class?: string;
  'aria-label'?: string;
  'aria-pressed'?: boolean;
  'data-main-control'?: boolean;
  'data-after-pause'?: boolean;
  children: ComponentChildren;
}

/** A button that sends a move. It waits while any other is pending, and is never `disabled`, which would drop the focus. */
export function Action({ run, whyNot, children, ...rest }: ActionProps): JSX.Element {
  const isWaiting = useGame('pending').some(isMove);
  const isRunning = useRef(false);
  const onClick = async (click: MouseEvent): Promise<void> => {
    if (whyNot) return tell(whyNot);
    if (isRunning.current || hasPendingMove()) return;
    isRunning.current = true;
    try {
      await run(click);
    } finally {
      isRunning.current = false;
    }
  };
  return (
    <button
      type="button"
      {...rest}
      aria-disabled={isWaiting || !!whyNot}
      data-waiting={isWaiting && !whyNot ? '' : undefined}
      onClick={onClick}
    >
      {children}
    </button>
  );
}
