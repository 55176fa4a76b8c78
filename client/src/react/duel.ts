import { useMemo } from 'react';
import type { AttackType, DuelPlayer, DuelRequest, DuelState } from '../generated/api.ts';
import type { Result } from '../types.ts';
import { useClosedFight } from './closed-fight.ts';
import { type CommandStatus, useTracker } from './command.ts';
import { useGame } from './state.ts';

interface DuelMoves {
  challenge: (targetId: string) => Promise<Result<'duel'>>;
  /** Takes back the player's own challenge. */
  cancel: () => Promise<Result<'duel'>>;
  accept: (challengerId: string) => Promise<Result<'duel'>>;
  decline: (challengerId: string) => Promise<Result<'duel'>>;
  attack: (attackType: AttackType) => Promise<Result<'duel-action'>>;
  flee: () => Promise<Result<'duel-action'>>;
}

export interface DuelControls extends DuelMoves, CommandStatus {
  /** With its whole log. It stays after its end, until `close`. */
  duel: DuelState | null;
  me: DuelPlayer | null;
  opponent: DuelPlayer | null;
  isMyTurn: boolean;
  /** Null until the duel is over. */
  winner: DuelPlayer | null;
  /** The challenges to the player, oldest first. */
  incoming: DuelRequest[];
  outgoing: DuelRequest | null;
  /** Puts away a duel that has ended, for good. */
  close: () => void;
}

export function useDuel(): DuelControls {
  const playerId = useGame('player')?.id;
  const latest = useGame('duel');
  const battleLog = useGame('duelLog');
  const challenges = useGame('challenges');
  const { isClosed, close } = useClosedFight(
    latest?.result === 'ongoing' ? undefined : latest?.duelId,
  );
  const { status, call } = useTracker();
  const duel = useMemo(
    () => (latest && !isClosed ? { ...latest, battleLog } : null),
    [latest, isClosed, battleLog],
  );
  const incoming = useMemo(
    () =>
      challenges
        .filter(({ targetId }) => targetId === playerId)
        .sort((a, b) => a.requestedAt - b.requestedAt),
    [challenges, playerId],
  );
  const moves = useMemo(
    (): DuelMoves => ({
      challenge: (targetId) => call('duel', { action: 'request', targetId }),
      cancel: () => call('duel', { action: 'cancel' }),
      accept: (challengerId) => call('duel', { action: 'respond', challengerId, accept: true }),
      decline: (challengerId) => call('duel', { action: 'respond', challengerId, accept: false }),
      attack: (attackType) => call('duel-action', { action: 'attack', attackType }),
      flee: () => call('duel-action', { action: 'flee' }),
    }),
    [call],
  );

  const duelists = duel ? [duel.player1, duel.player2] : [];
  return {
    duel,
    me: duelists.find(({ id }) => id === playerId) ?? null,
    opponent: duelists.find(({ id }) => id !== playerId) ?? null,
    isMyTurn: duel?.result === 'ongoing' && duel.currentTurnId === playerId,
    winner:
      duel && { ongoing: null, player1_win: duel.player1, player2_win: duel.player2 }[duel.result],
    incoming,
    outgoing: challenges.find(({ challengerId }) => challengerId === playerId) ?? null,
    close,
    ...moves,
    ...status,
  };
}
