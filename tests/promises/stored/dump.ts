// Writes and loads a release's data, as the COPY statements of pg_dump.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findBinDir } from '../../../supabase/local/database/installation.ts';
import { run } from '../../../supabase/local/host.ts';

/** Not Vault, the sessions or the cron jobs, which hold secrets and addresses. */
const TABLES = ['auth.users', 'public.*', 'madang.*'];
const DATA = /^COPY .* FROM stdin;\n(?:.*\n)*?\\\.$|^SELECT pg_catalog\.setval\(.*$/gm;

export async function dump(superuserUrl: string): Promise<string> {
  const tables = TABLES.map((table) => `--table=${table}`);
  const script = await run(join(findBinDir(), 'pg_dump'), ['--data-only', ...tables, superuserUrl]);
  // The rest is comments and settings, some of which only that version of psql takes.
  return `${script.match(DATA)!.join('\n\n')}\n`;
}

export function dumpedTables(file: string): string[] {
  return [...readFileSync(file, 'utf8').matchAll(/^COPY (\S+) /gm)].map(([, table]) => table!);
}

export async function load(superuserUrl: string, file: string): Promise<void> {
  const preparations = [
    // The triggers' work, such as the ledger, is in the dump already.
    'set session_replication_role = replica',
    // So are the rows that the migrations seed.
    ...dumpedTables(file).map((table) => `delete from ${table}`),
  ];
  const args = ['--no-psqlrc', '--single-transaction', '--set=ON_ERROR_STOP=1'];
  await run(
    join(findBinDir(), 'psql'),
    [...args, `--command=${preparations.join(';')}`, `--file=${file}`, superuserUrl],
    { env: { ...process.env, PGCLIENTENCODING: 'UTF8' } },
  );
}
