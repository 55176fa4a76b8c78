// Generated from client/src by `node client/build.ts`.
'use client';
// For the existing Next.js client, whose package is called mud_web: docs/moving-the-client.md.
export * from "./adapters.js";
export { useBagClick } from "./bag.js";
export { useDuelPanels } from "./duel-panels.js";
export { MudWebProvider } from "./provider.js";
export { useInventory, useProficiencies, useProfile } from "./queries.js";
