// What the client's screens have no place for, told in its toasts.
import { createContext, useContext, useEffect, useRef } from 'react';
import { useDuel } from '../react/duel.ts';
import { useMadang } from '../react/provider.ts';
import { useGame, useGameEvent } from '../react/state.ts';
import { noticesOf } from './notices.ts';

const TURN_WARNING_MS = 20_000;

/** react-hot-toast's. */
export type Toast = ((message: string) => unknown) & { error: (message: string) => unknown };

export const ToastContext = createContext<Toast | null>(null);

export function useToast(): Toast {
  const toast = useContext(ToastContext);
  if (!toast) throw new Error("madang/mud-web's hooks need a <MudWebProvider> above them");
  return toast;
}

export function Announcer(): null {
  const madang = useMadang();
  const toast = useToast();
  const { player, world, online, pending } = useGame();
  const { duel, isMyTurn } = useDuel();

  useGameEvent('battle_log', async (event) => {
    if (event.result === 'ongoing') return;
    const catalog = await madang.catalog();
    for (const notice of noticesOf(event, catalog.success ? catalog : undefined)) toast(notice);
  });
  useGameEvent('duel_request', ({ challengerId, targetName }) => {
    if (challengerId === player?.id) toast(`${targetName}님에게 결투를 신청했습니다`);
  });

  const stuckKey = online ? undefined : pending[0]?.key;
  const announcedKey = useRef<string>(undefined);
  useEffect(() => {
    // Once for a command, however often the network comes and goes.
    if (!stuckKey || stuckKey === announcedKey.current) return;
    announcedKey.current = stuckKey;
    toast.error('연결이 끊겼습니다. 다시 연결되면 방금 한 행동을 보냅니다');
  }, [toast, stuckKey]);

  // The client's duel panel has no clock. A duellist polls every few seconds, which is often enough for this.
  const isRunningOut =
    isMyTurn && (duel?.turnDeadline ?? Infinity) - (world?.serverTime ?? 0) <= TURN_WARNING_MS;
  useEffect(() => {
    if (isRunningOut) toast('곧 차례가 끝납니다. 행동하지 않으면 패배합니다');
  }, [toast, isRunningOut]);
  return null;
}
