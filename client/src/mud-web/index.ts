'use client';
// For the existing Next.js client, whose package is called mud_web: docs/moving-the-client.md.
export * from './adapters.ts';
export { useBagClick } from './bag.ts';
export { type DuelPanels, useDuelPanels } from './duel-panels.ts';
export { MudWebProvider, type MudWebProviderProps } from './provider.ts';
export { type Query, useInventory, useProficiencies, useProfile } from './queries.ts';
export type * from './shapes.ts';
