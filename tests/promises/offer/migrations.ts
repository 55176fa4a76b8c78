// Each migration with its checksum, as sha256sum prints them.
import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const MIGRATIONS = 'supabase/migrations';

export function migrationLines(root: string): string[] {
  const dir = join(root, MIGRATIONS);
  return readdirSync(dir)
    .filter((file) => file.endsWith('.sql'))
    .map((file) => `${hash('sha256', readFileSync(join(dir, file)))}  ${file}`);
}

export function migrationFile(line: string): string {
  return line.split('  ')[1]!;
}
