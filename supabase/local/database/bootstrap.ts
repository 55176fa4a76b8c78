// Gives an empty database what a new hosted project has before its first migration.
import { join } from 'node:path';
import type { Sql } from 'postgres';

/** Whether new objects in `public` are granted to the API roles, as on older projects, or to nobody. */
export type DefaultGrants = 'old' | 'new';

function script(name: string): string {
  return join(import.meta.dirname, 'sql', `${name}.sql`);
}

export async function createRoles(superuser: Sql, password: string): Promise<void> {
  await superuser.file(script('roles'));
  for (const role of ['postgres', 'authenticator'])
    await superuser.unsafe(`alter role ${role} password '${password}'`);
}

export async function bootstrap(
  superuser: Sql,
  defaultGrants: DefaultGrants,
  pgCron: boolean,
): Promise<void> {
  const { emitWarning } = process;
  // Only the tables: lite's `ensureSystemSchema` would also take the CLI's migration history for itself.
  const { getAuthSchemaSql } = await import('@supabase/lite');
  // lite replaces it with one that throws on Node's own warnings.
  process.emitWarning = emitWarning;
  const scripts = [
    'project',
    'auth',
    'realtime',
    'net',
    'vault',
    pgCron ? 'pg-cron' : 'cron-stand-in',
  ];
  if (defaultGrants === 'old') scripts.push('old-default-grants');
  await superuser.begin(async (sql) => {
    await sql.unsafe(getAuthSchemaSql());
    for (const name of [...scripts, 'event-triggers']) await sql.file(script(name));
  });
}
