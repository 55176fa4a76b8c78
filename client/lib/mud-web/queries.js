// Generated from client/src by `node client/build.ts`.
// The client's three queries of its own tables, answered from the state instead.
import { useMemo } from 'react';
import { useGame } from "../react/state.js";
import { toProficiencies, toProfile } from "./adapters.js";
function usePlayerQuery(userId, select) {
    const player = useGame('player');
    const data = useMemo(() => (player && player.id === userId ? select(player) : undefined), [player, userId, select]);
    return { data, isLoading: userId !== undefined && data === undefined };
}
const inventoryOf = ({ inventory }) => inventory;
const proficienciesOf = ({ proficiencies }) => toProficiencies(proficiencies);
export function useProfile(userId) {
    return usePlayerQuery(userId, toProfile);
}
export function useInventory(userId) {
    return usePlayerQuery(userId, inventoryOf);
}
export function useProficiencies(userId) {
    return usePlayerQuery(userId, proficienciesOf);
}
