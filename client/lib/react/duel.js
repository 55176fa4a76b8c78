// Generated from client/src by `node client/build.ts`.
import { useMemo } from 'react';
import { useClosedFight } from "./closed-fight.js";
import { useTracker } from "./command.js";
import { useGame } from "./state.js";
export function useDuel() {
    const playerId = useGame('player')?.id;
    const latest = useGame('duel');
    const battleLog = useGame('duelLog');
    const challenges = useGame('challenges');
    const { isClosed, close } = useClosedFight(latest?.result === 'ongoing' ? undefined : latest?.duelId);
    const { status, call } = useTracker();
    const duel = useMemo(() => (latest && !isClosed ? { ...latest, battleLog } : null), [latest, isClosed, battleLog]);
    const incoming = useMemo(() => challenges
        .filter(({ targetId }) => targetId === playerId)
        .sort((a, b) => a.requestedAt - b.requestedAt), [challenges, playerId]);
    const moves = useMemo(() => ({
        challenge: (targetId) => call('duel', { action: 'request', targetId }),
        cancel: () => call('duel', { action: 'cancel' }),
        accept: (challengerId) => call('duel', { action: 'respond', challengerId, accept: true }),
        decline: (challengerId) => call('duel', { action: 'respond', challengerId, accept: false }),
        attack: (attackType) => call('duel-action', { action: 'attack', attackType }),
        flee: () => call('duel-action', { action: 'flee' }),
    }), [call]);
    const duelists = duel ? [duel.player1, duel.player2] : [];
    return {
        duel,
        me: duelists.find(({ id }) => id === playerId) ?? null,
        opponent: duelists.find(({ id }) => id !== playerId) ?? null,
        isMyTurn: duel?.result === 'ongoing' && duel.currentTurnId === playerId,
        winner: duel && { ongoing: null, player1_win: duel.player1, player2_win: duel.player2 }[duel.result],
        incoming,
        outgoing: challenges.find(({ challengerId }) => challengerId === playerId) ?? null,
        close,
        ...moves,
        ...status,
    };
}
