// Generated from client/src by `node client/build.ts`.
import { type ReactElement, type ReactNode } from 'react';
import type { ChatMessage, DuelRequest } from '../../src/generated/api.ts';
import type { Madang } from '../madang.ts';
import type { Visitor } from '../map.ts';
import type { ClientBattleState, ClientDuelState, ClientEquipment } from './shapes.ts';
import { type Toast } from './toasts.ts';
interface Store<Filled> {
    setState: (filled: Filled) => void;
}
interface Stores {
    useBattleStore: Store<{
        battle: ClientBattleState;
    }> & {
        getState: () => {
            resetBattle: () => void;
        };
    };
    usePvpStore: Store<{
        activeDuel: ClientDuelState | null;
        pendingRequests: DuelRequest[];
        sentRequest: DuelRequest | null;
    }> & {
        getState: () => {
            setDeclineNotice: (notice: {
                targetName: string;
                timestamp: number;
            }) => void;
        };
    };
    useChatStore: Store<{
        messages: ChatMessage[];
    }>;
    useGameStore: Store<{
        onlineUsers: Visitor[];
        isConnected: boolean;
    }>;
    useEquipmentStore: Store<ClientEquipment & {
        learnedSkills: string[];
    }>;
}
export interface MudWebProviderProps {
    client: Madang;
    /** Everything that `@/application/stores` exports. */
    stores: Stores;
    toast: Toast;
    children?: ReactNode;
}
/** A `MadangProvider` that also fills the stores and shows the toasts. */
export declare function MudWebProvider({ client, stores, toast, children, }: MudWebProviderProps): ReactElement;
export {};
