import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useGame } from '../../src/react/index.ts';
import { speak } from '../page/notices.ts';
import { play } from '../page/sound.ts';
import { madang } from '../server/connection.ts';

const LAST_SECONDS = 5;

export function useServerNow(everyMs = 100): number {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = setInterval(() => redraw({}), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return madang.now();
}

interface CountdownProps {
  until: number;
  /** With it, a fuse burns down beside the figure. */
  ofMs?: number;
  label?: string;
  /** The player's own last seconds are heard as well as seen. */
  isOwn?: boolean;
}

export function Countdown({
  until,
  ofMs,
  label = '남은 시간',
  isOwn,
}: CountdownProps): JSX.Element {
  const isStopped = useGame('maintenance') !== null;
  const leftMs = Math.max(0, until - useServerNow());
  const seconds = Math.ceil(leftMs / 1000);
  const isUrgent = seconds <= LAST_SECONDS && !isStopped;
  useEffect(() => {
    if (!isOwn || !isUrgent || seconds === 0) return;
    play('tick');
    if (seconds === LAST_SECONDS) speak(`${seconds}초 남았습니다`);
  }, [seconds]);

  const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  const figure = seconds > 90 ? minutes : `${seconds}초`;
  return (
    <span class={isUrgent ? 'countdown urgent' : 'countdown'} role="timer" aria-label={label}>
      {ofMs && !isStopped && (
        <span class="fuse">
          <i style={{ width: `${Math.min(100, (100 * leftMs) / ofMs)}%` }} />
        </span>
      )}
      <b>{isStopped ? '멈춤' : figure}</b>
    </span>
  );
}
