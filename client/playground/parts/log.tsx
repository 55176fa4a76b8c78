import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

const NEAR_END_PX = 24;

interface LogProps {
  label: string;
  /** Changes with each new line. */
  newest: unknown;
  children: ComponentChildren;
}

/** Keeps its newest line in view, unless the reader has scrolled up. */
export function Log({ label, newest, children }: LogProps): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const lastTop = useRef(0);
  const [hasUnseen, setUnseen] = useState(false);
  const toEnd = (): void => list.current?.scrollTo(0, list.current.scrollHeight);

  useLayoutEffect(() => (isAtEnd.current ? toEnd() : setUnseen(true)), [newest]);
  useEffect(() => {
    const resizing = new ResizeObserver(() => isAtEnd.current && toEnd());
    resizing.observe(list.current!);
    return () => resizing.disconnect();
  }, []);
  const onScroll = (): void => {
    // A scroll is told a frame late, when the log may have gone.
    if (!list.current) return;
    const { scrollTop, scrollHeight, clientHeight } = list.current;
    // A new line also moves the end away, so only a scroll upwards means that the reader has left it.
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) isAtEnd.current = true;
    else if (scrollTop < lastTop.current) isAtEnd.current = false;
    lastTop.current = scrollTop;
    if (isAtEnd.current) setUnseen(false);
  };

  return (
    <div class="log-frame">
      <div class="log" role="log" aria-label={label} tabIndex={0} ref={list} onScroll={onScroll}>
        {children}
      </div>
      {hasUnseen && (
        <button class="unseen" onClick={toEnd}>
          새 글 ↓
        </button>
      )}
    </div>
  );
}
