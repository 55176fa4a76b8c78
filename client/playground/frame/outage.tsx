// That the server is out of reach, and what is waiting for it.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { FunctionName, PendingCall } from '../../src/index.ts';
import { useGame } from '../../src/react/index.ts';

/** A network that swallows requests gives no error for a long time. */
const SLOW_MS = 2000;

const WAITING: Partial<Record<FunctionName, string>> = {
  attack: '공격',
  battle: '전투 행동',
  'cast-spell': '주문',
  chat: '보낸 말',
  duel: '결투 신청',
  'duel-action': '결투 행동',
  inventory: '물건 다루기',
  skirmish: '난전 행동',
  travel: '이동',
};

function nameOf({ name, body }: PendingCall): string {
  return name === 'submit-word' ? `낱말 ‘${body.word}’` : (WAITING[name] ?? '요청');
}

function useIsSlow(key: string | undefined): boolean {
  const [slowKey, setSlowKey] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSlowKey(key), SLOW_MS);
    return () => clearTimeout(timer);
  }, [key]);
  return key !== undefined && key === slowKey;
}

export function Outage(): JSX.Element | null {
  const { player, online, pending, syncError, ban } = useGame();
  const isSlow = useIsSlow(pending[0]?.key);
  // Before the game has opened, the opening screen says the same.
  const isFailing = player && !ban && syncError;
  if (!isSlow && !isFailing && (online || (!player && pending.length === 0))) return null;
  const trouble = isFailing ? '서버에 문제가 있습니다' : '응답이 늦습니다';
  const waiting = [...new Set(pending.map(nameOf))].join(', ');
  return (
    <p class="outage" role="alert">
      <b>{online ? trouble : '연결 끊김'}</b> ·{' '}
      {waiting ? `기다리는 중: ${waiting}` : '다시 연결하는 중…'}
    </p>
  );
}
