'use client';
export { type BattleControls, useBattle } from './battle.ts';
export { type CatalogStatus, useCatalog } from './catalog.ts';
export { type ChatControls, useChat } from './chat.ts';
export { type CommandControls, type CommandStatus, useCommand } from './command.ts';
export { type DuelControls, useDuel } from './duel.ts';
export { MadangProvider, type MadangProviderProps, useMadang } from './provider.ts';
export { useGame, useGameEvent } from './state.ts';
