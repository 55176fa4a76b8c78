import { signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Alerts } from '../frame/alerts.tsx';

/** The last is on top. */
export const openDialogs = signal<string[]>([]);

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const shown = dialog.current;
    shown?.showModal();
    openDialogs.value = [...openDialogs.peek(), id];
    return () => {
      openDialogs.value = openDialogs.peek().filter((other) => other !== id);
      shown?.close();
      opener?.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <button class="quiet" aria-label="닫기" onClick={onClose}>
          ✕
        </button>
      </header>
      {children}
      {/* Everything outside a modal dialog is out of reach, and a challenge must not be. */}
      {openDialogs.value.at(-1) === id && <Alerts />}
    </dialog>
  );
}
