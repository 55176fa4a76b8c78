// What shows until the game can: that it is on its way, or why it is not.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const SLOW_MS = 2500;

interface OpeningProps {
  /** Something that may pass. */
  trouble?: string;
  /** Something that waiting a moment will not mend. */
  refusal?: string;
  children?: ComponentChildren;
}

export function Opening({ trouble, refusal, children }: OpeningProps): JSX.Element {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  const why = refusal ?? trouble ?? (isSlow && '서버가 응답하지 않습니다.');
  return (
    <main class="opening">
      <h1>마당</h1>
      {why ? <p role="alert">{why}</p> : <p class="loading">마당을 여는 중…</p>}
      {why && !refusal && (
        <>
          <small>기록은 그대로 있습니다. 연결되면 저절로 열립니다.</small>
          <button onClick={() => location.reload()}>다시 시도</button>
        </>
      )}
      {children}
    </main>
  );
}
