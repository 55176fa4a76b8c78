// A cluster for one file's tests, and a project on it with the settings to deploy there.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import type { Sql } from 'postgres';
import { connect } from '../../supabase/local/database/connect.ts';
import { type Database, startPostgres } from '../../supabase/local/stack.ts';
import { settingsFile } from './cli.ts';

export const cluster = await startPostgres();
const connections: Sql[] = [];
after(async () => {
  await Promise.all(connections.map((sql) => sql.end({ timeout: 0 })));
  await cluster.stop();
});

export function projectOn(database: Database) {
  const sql = connect(database.url);
  connections.push(sql);
  // With characters that a dotenv reader or psql might take for its own.
  const secret = `$HOME\\:x'${randomBytes(16).toString('hex')}`;
  const settings = {
    DATABASE_URL: database.url,
    CRON_SECRET: secret,
    FUNCTIONS_URL: 'http://127.0.0.1:9/',
    BACKUP_DIR: 'backups',
  };
  const file = settingsFile('staging', settings);
  const backupDir = join(dirname(file), 'backups');
  const column = async (query: string) =>
    (await sql.unsafe(query).values()).map(([value]) => value);
  return {
    sql,
    secret,
    settings,
    file,
    column,
    args: ['deploy', '--database-only', '--env', file],
    backups: () =>
      existsSync(backupDir)
        ? readdirSync(backupDir)
            .sort()
            .map((name) => join(backupDir, name))
        : [],
    open: () => column('select name from madang.legacy_feature where is_open order by name'),
    assertUntouched: async () => {
      assert.deepEqual(
        await column(
          `select name from vault.secrets union all select nspname from pg_namespace where nspname = 'madang'`,
        ),
        [],
      );
    },
  };
}
