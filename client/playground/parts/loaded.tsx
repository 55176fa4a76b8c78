import type { ComponentChildren, JSX } from 'preact';
import type { Reading } from '../server/read.ts';

export function Trouble({ what, why }: { what: string; why?: string }): JSX.Element {
  return (
    <p class="trouble" role="alert">
      {what} 불러오지 못했습니다. {why} <small>저절로 다시 시도합니다.</small>
    </p>
  );
}

export function Loading(): JSX.Element {
  return <p class="empty loading">불러오는 중…</p>;
}

interface LoadedProps<Reply> {
  /** With its particle, such as 상점을. */
  what: string;
  reading: Reading<Reply>;
  children: (reply: Reply) => ComponentChildren;
}

/** Loading, failed and loaded each look different. */
export function Loaded<Reply>({ what, reading, children }: LoadedProps<Reply>): JSX.Element {
  const { reply, trouble } = reading;
  return (
    <>
      {trouble && <Trouble what={what} why={trouble} />}
      {reply ? children(reply) : !trouble && <Loading />}
    </>
  );
}
