// Generated from client/src by `node client/build.ts`.
import type { DuelRequest } from '../../src/generated/api.ts';
import type { Visitor } from '../map.ts';
import { type ClientDuelState, type ClientProficiencyType } from './shapes.ts';
export interface DuelPanels {
    /** For `PlayerList`. */
    onDuelRequest: (target: Visitor) => void;
    /** For `DuelRequestModal`, while there is a challenge to answer. */
    requestModal: {
        request: DuelRequest;
        onAccept: () => void;
        onDecline: () => void;
    } | null;
    /** For `DuelBattlePanel`, while there is a duel to show. */
    battlePanel: {
        userId: string;
        duel: ClientDuelState;
        onAttack: (attackType: ClientProficiencyType) => void;
        onFlee: () => void;
        onClose: () => void;
    } | null;
}
export declare function useDuelPanels(): DuelPanels;
