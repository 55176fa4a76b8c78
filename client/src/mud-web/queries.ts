// The client's three queries of its own tables, answered from the state instead.
import { useMemo } from 'react';
import type { InventoryItem, Player } from '../generated/api.ts';
import { useGame } from '../react/state.ts';
import { toProficiencies, toProfile } from './adapters.ts';
import type { ClientProficiencies, ClientProfile } from './shapes.ts';

/** As much of React Query's result as the client's screens read. */
export interface Query<Data> {
  data: Data | undefined;
  isLoading: boolean;
}

function usePlayerQuery<Data>(
  userId: string | undefined,
  select: (player: Player) => Data,
): Query<Data> {
  const player = useGame('player');
  const data = useMemo(
    () => (player && player.id === userId ? select(player) : undefined),
    [player, userId, select],
  );
  return { data, isLoading: userId !== undefined && data === undefined };
}

const inventoryOf = ({ inventory }: Player): InventoryItem[] => inventory;
const proficienciesOf = ({ proficiencies }: Player): ClientProficiencies =>
  toProficiencies(proficiencies);

export function useProfile(userId: string | undefined): Query<ClientProfile> {
  return usePlayerQuery(userId, toProfile);
}

export function useInventory(userId: string | undefined): Query<InventoryItem[]> {
  return usePlayerQuery(userId, inventoryOf);
}

export function useProficiencies(userId: string | undefined): Query<ClientProficiencies> {
  return usePlayerQuery(userId, proficienciesOf);
}
