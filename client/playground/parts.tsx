// Small pieces that several screens share.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { madang } from './game.ts';

export function Meter({
  kind,
  label,
  value,
  max,
}: {
  kind: string;
  label: string;
  value: number;
  max: number;
}): JSX.Element {
  return (
    <div
      class={`meter ${kind}`}
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
    >
      <i style={{ width: `${Math.min(100, Math.max(0, (100 * value) / (max || 1)))}%` }} />
      <span>{label}</span>
      <span>
        {value} / {max}
      </span>
    </div>
  );
}

interface ActionProps {
  run: () => unknown;
  class?: string;
  title?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that ignores clicks while its request is under way. It stays enabled, so that it keeps the focus. */
export function Action({ run, children, ...rest }: ActionProps): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const onClick = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    try {
      await run();
    } finally {
      setBusy(false);
    }
  };
  return (
    <button type="button" {...rest} aria-disabled={isBusy} onClick={onClick}>
      {children}
    </button>
  );
}

/** With a Korean keyboard one Enter arrives twice: once to finish the syllable, then as itself. */
export function ignoreComposingEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && event.isComposing) event.preventDefault();
}

interface LineProps {
  label: string;
  placeholder: string;
  button: string;
  maxLength: number;
  /** False keeps what was typed. Turning true takes the focus. */
  isOpen?: boolean;
  onLine: (text: string) => unknown;
}

export function LineInput({
  label,
  placeholder,
  button,
  maxLength,
  isOpen,
  onLine,
}: LineProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (isOpen) field.current?.focus();
  }, [isOpen]);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const text = field.current?.value.trim();
    if (!field.current || !text || isOpen === false) return;
    field.current.value = '';
    onLine(text);
  };
  return (
    <form class="line" onSubmit={onSubmit}>
      <input
        ref={field}
        aria-label={label}
        placeholder={placeholder}
        maxLength={maxLength}
        autocomplete="off"
        onKeyDown={ignoreComposingEnter}
      />
      <button class="primary" disabled={isOpen === false}>
        {button}
      </button>
    </form>
  );
}

/** Keeps its newest line in view. */
export function Log({
  label,
  newest,
  children,
}: {
  label: string;
  newest: unknown;
  children: ComponentChildren;
}): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void list.current?.scrollTo(0, list.current.scrollHeight), [newest]);
  return (
    <div class="log" role="log" aria-label={label} ref={list}>
      {children}
    </div>
  );
}

export function useServerNow(everyMs = 100): number {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = setInterval(() => redraw({}), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return madang.now();
}

export function Countdown({ until, ofMs }: { until: number; ofMs?: number }): JSX.Element {
  const leftMs = Math.max(0, until - useServerNow());
  return (
    <span class={leftMs < 5000 ? 'countdown urgent' : 'countdown'} role="timer">
      {ofMs && (
        <span class="fuse">
          <i style={{ width: `${Math.min(100, (100 * leftMs) / ofMs)}%` }} />
        </span>
      )}
      {Math.ceil(leftMs / 1000)}초
    </span>
  );
}
