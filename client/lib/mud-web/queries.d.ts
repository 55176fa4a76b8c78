// Generated from client/src by `node client/build.ts`.
import type { InventoryItem } from '../../src/generated/api.ts';
import type { ClientProficiencies, ClientProfile } from './shapes.ts';
/** As much of React Query's result as the client's screens read. */
export interface Query<Data> {
    data: Data | undefined;
    isLoading: boolean;
}
export declare function useProfile(userId: string | undefined): Query<ClientProfile>;
export declare function useInventory(userId: string | undefined): Query<InventoryItem[]>;
export declare function useProficiencies(userId: string | undefined): Query<ClientProficiencies>;
