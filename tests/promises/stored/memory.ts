// What the players of a recorded release asked and were told: `players.json` in its folder.
import type { Json } from '../../support/player.ts';

export const PASSWORD = 'a long password';

export function emailOf(role: string): string {
  return `${role}@example.com`;
}

export interface Asked {
  role: string;
  name: string;
  body: Json;
}

export interface Memory {
  /** The game's time at the dump. */
  at: string;
  roles: string[];
  /** Requests that only read, each with as much of its reply as comes from what is stored. */
  readings: (Asked & { reply: Json })[];
  /** Requests that had an Idempotency-Key, each with the exact text of its reply. */
  receipts: (Asked & { key: string; text: string })[];
}

/** The live edits of the dictionary in every dump. The word files lack the first and have the second. */
export const ADDED_WORD = '켓사나';
export const PROHIBITED_WORD = '자전거';
