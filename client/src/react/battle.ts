import { useMemo } from 'react';
import type { BattleState, Stance } from '../generated/api.ts';
import type { Result } from '../types.ts';
import { useClosedFight } from './closed-fight.ts';
import { type CommandStatus, useTracker } from './command.ts';
import { useGame } from './state.ts';

interface BattleMoves {
  start: (monsterId: string) => Promise<Result<'battle'>>;
  /** With the weapon in hand. */
  attack: () => Promise<Result<'attack'>>;
  castSkill: (skillId: string) => Promise<Result<'attack'>>;
  castSpell: (spellId: string) => Promise<Result<'cast-spell', { spellId: string }>>;
  takeStance: (stance: Stance) => Promise<Result<'battle'>>;
  consume: (inventoryId: string) => Promise<Result<'inventory'>>;
  flee: () => Promise<Result<'battle'>>;
}

export interface BattleControls extends BattleMoves, CommandStatus {
  /** With its whole log. It stays after its end, until `close`. */
  battle: BattleState | null;
  /** Puts away a battle that has ended, for good. */
  close: () => void;
}

export function useBattle(): BattleControls {
  const latest = useGame('battle');
  const battleLog = useGame('battleLog');
  const { isClosed, close } = useClosedFight(latest?.result === 'ongoing' ? undefined : latest?.id);
  const { status, call } = useTracker();
  const battle = useMemo(
    () => (latest && !isClosed ? { ...latest, battleLog } : null),
    [latest, isClosed, battleLog],
  );
  const moves = useMemo(
    (): BattleMoves => ({
      start: (monsterId) => call('battle', { action: 'start', monsterId }),
      attack: () => call('attack', {}),
      castSkill: (skillId) => call('attack', { skillId }),
      castSpell: (spellId) => call('cast-spell', { spellId }),
      takeStance: (stance) => call('battle', { action: 'stance', stance }),
      consume: (inventoryId) => call('inventory', { action: 'use', inventoryId }),
      flee: () => call('battle', { action: 'flee' }),
    }),
    [call],
  );
  return { battle, close, ...moves, ...status };
}
