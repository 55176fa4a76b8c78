// Generated from client/src by `node client/build.ts`.
'use client';
export { useBattle } from "./battle.js";
export { useCatalog } from "./catalog.js";
export { useChat } from "./chat.js";
export { useCommand } from "./command.js";
export { useDuel } from "./duel.js";
export { MadangProvider, useMadang } from "./provider.js";
export { useGame, useGameEvent } from "./state.js";
