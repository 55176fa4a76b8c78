// Generated from client/src by `node client/build.ts`.
export * from './adapters.ts';
export { useBagClick } from './bag.ts';
export { type DuelPanels, useDuelPanels } from './duel-panels.ts';
export { MudWebProvider, type MudWebProviderProps } from './provider.ts';
export { type Query, useInventory, useProficiencies, useProfile } from './queries.ts';
export type * from './shapes.ts';
