// Generated from client/src by `node client/build.ts`.
import { useMemo } from 'react';
import { useClosedFight } from "./closed-fight.js";
import { useTracker } from "./command.js";
import { useGame } from "./state.js";
export function useBattle() {
    const latest = useGame('battle');
    const battleLog = useGame('battleLog');
    const { isClosed, close } = useClosedFight(latest?.result === 'ongoing' ? undefined : latest?.id);
    const { status, call } = useTracker();
    const battle = useMemo(() => (latest && !isClosed ? { ...latest, battleLog } : null), [latest, isClosed, battleLog]);
    const moves = useMemo(() => ({
        start: (monsterId) => call('battle', { action: 'start', monsterId }),
        attack: () => call('attack', {}),
        castSkill: (skillId) => call('attack', { skillId }),
        castSpell: (spellId) => call('cast-spell', { spellId }),
        takeStance: (stance) => call('battle', { action: 'stance', stance }),
        consume: (inventoryId) => call('inventory', { action: 'use', inventoryId }),
        flee: () => call('battle', { action: 'flee' }),
    }), [call]);
    return { battle, close, ...moves, ...status };
}
