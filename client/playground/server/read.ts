// A list that is read from the server, and read again until it has come.
import { useEffect, useState } from 'preact/hooks';
import type { CallOptions, Failed } from '../../src/index.ts';
import { useGame } from '../../src/react/index.ts';

const RETRY_MS = 3000;

export interface Reading<Reply> {
  /** The latest that came. */
  reply?: Reply;
  /** Why the latest attempt brought nothing. */
  trouble?: string;
}

/** Starts afresh when `key` changes. With `everyMs` it stays current for as long as the tab is shown. */
export function useRead<Reply extends { success: true }>(
  read: (options: CallOptions) => Promise<Reply | Failed>,
  key: string,
  everyMs?: number,
): Reading<Reply> {
  const [reading, setReading] = useState<Reading<Reply> & { key: string }>({ key });
  const online = useGame('online');
  useEffect(() => {
    const stopped = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const look = async (isFirst = false): Promise<void> => {
      if (document.hidden && !isFirst) return void (timer = setTimeout(look, RETRY_MS));
      const result = await read({ signal: stopped.signal });
      if (stopped.signal.aborted) return;
      if (result.success) setReading({ key, reply: result });
      else setReading((last) => ({ ...(last.key === key && last), key, trouble: result.message }));
      const waitMs = result.success ? everyMs : RETRY_MS;
      if (waitMs) timer = setTimeout(look, waitMs);
    };
    void look(true);
    return () => {
      stopped.abort();
      clearTimeout(timer);
    };
  }, [key]);

  const current: Reading<Reply> = reading.key === key ? reading : {};
  // The package tries for half a minute before it reports an outage as a failure.
  return online || current.reply ? current : { trouble: '서버에 연결할 수 없습니다.' };
}
