// Generated from client/src by `node client/build.ts`.
import type { AttackType, DuelPlayer, DuelRequest, DuelState } from '../../src/generated/api.ts';
import type { Result } from '../types.ts';
import { type CommandStatus } from './command.ts';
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
export declare function useDuel(): DuelControls;
export {};
