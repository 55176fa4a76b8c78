// What a checkout offers to programs, as lists of lines. Each line is something that a program can rely on,
// worded so that an addition adds lines and only a breach takes one away.
import type { Sql } from 'postgres';
import type { Checkout } from '../checkout.ts';
import { clientLines } from './client.ts';
import { commandLines } from './commands.ts';
import { databaseLines } from './database.ts';
import { migrationLines } from './migrations.ts';
import { settingLines } from './settings.ts';

type Reader = (checkout: Checkout, migrated: Sql) => string[] | Promise<string[]>;

/** By the file that keeps each list in a release's folder. */
export const OFFER: Record<string, Reader> = {
  'client.txt': ({ root }) => clientLines(root),
  'commands.txt': (checkout) => commandLines(checkout),
  'database.txt': (_, migrated) => databaseLines(migrated),
  'migrations.txt': ({ root }) => migrationLines(root),
  'settings.txt': (checkout) => settingLines(checkout),
};

export function withdrawn(released: string[], today: string[]): string[] {
  const offered = new Set(today);
  return released.filter((line) => !offered.has(line));
}
