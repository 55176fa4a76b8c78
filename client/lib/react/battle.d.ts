// Generated from client/src by `node client/build.ts`.
import type { BattleState, Stance } from '../../src/generated/api.ts';
import type { Result } from '../types.ts';
import { type CommandStatus } from './command.ts';
interface BattleMoves {
    start: (monsterId: string) => Promise<Result<'battle'>>;
    /** With the weapon in hand. */
    attack: () => Promise<Result<'attack'>>;
    castSkill: (skillId: string) => Promise<Result<'attack'>>;
    castSpell: (spellId: string) => Promise<Result<'cast-spell', {
        spellId: string;
    }>>;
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
export declare function useBattle(): BattleControls;
export {};
