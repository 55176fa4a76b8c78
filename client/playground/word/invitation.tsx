// The link that brings a friend to a room, and what happens when it is opened.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Failed, Room } from '../../src/index.ts';
import { useGame } from '../../src/react/index.ts';
import { tell } from '../page/notices.ts';
import { detail, Redirect, redirect, screen } from '../page/route.ts';
import { madang } from '../server/connection.ts';
import { pageAddress } from '../server/session.ts';
import { Leave } from './leave.tsx';

const RETRY_MS = 3000;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
/** Waiting does not help with these. */
const FINAL_CODES = ['room_not_found', 'kicked', 'bad_request'];

export function InviteLink({ room }: { room: Room }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const link = `${pageAddress()}#/join/${room.join_code ?? room.id}`;
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      tell('초대 링크를 복사했습니다.', 'news');
    } catch {
      tell('선택된 링크를 직접 복사해 주세요.');
    }
  };
  return (
    <div class="line">
      <input ref={field} aria-label="초대 링크" readOnly value={link} />
      <button onClick={copy}>초대 링크 복사</button>
    </div>
  );
}

export function Invitation(): JSX.Element {
  const room = useGame('room');
  // A messenger may take the full stop after a link for a part of it.
  const key = /^[\w-]*/.exec(detail.value)?.[0] ?? '';
  const [refusal, setRefusal] = useState<Failed>();
  useEffect(() => {
    if (room) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    const join = async (): Promise<void> => {
      const joined = await (UUID.test(key)
        ? madang.call('word-room', { action: 'join', room_id: key })
        : madang.call('word-room', { action: 'join-by-code', code: key }));
      if (joined.success) return void (screen.peek() === 'join' && redirect('room'));
      if (!isWanted) return;
      setRefusal(joined);
      if (!FINAL_CODES.includes(joined.code)) timer = setTimeout(join, RETRY_MS);
    };
    setRefusal(undefined);
    void join();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key, room?.id]);

  const invited = [room?.id, room?.join_code].some(
    (own) => own?.toLowerCase() === key.toLowerCase(),
  );
  if (invited) return <Redirect to="room" />;
  const sequel =
    refusal && !FINAL_CODES.includes(refusal.code) ? '. 자리가 나면 저절로 들어갑니다.' : '.';
  return (
    <section class="panel">
      <div class="form narrow padded">
        <h2 class="title">끝말잇기 초대</h2>
        <p role="status">
          {room && '이미 다른 방에 있습니다. 그 방에서 나오면 초대받은 방으로 들어갑니다.'}
          {!room && (refusal ? refusal.message + sequel : '방에 들어가는 중…')}
        </p>
        {room && <Leave room={room} />}
        <a href={room ? '#/room' : '#/word'}>
          {room ? '있던 방으로 돌아가기' : '다른 방 찾아보기'}
        </a>
      </div>
    </section>
  );
}
