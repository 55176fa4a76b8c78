// Whether the migrations produce the schema in sql/.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REPO, run } from '../host.ts';
import { withDatabase } from './connect.ts';
import { findBinDir } from './installation.ts';
import { pushMigrations } from './migrations.ts';
import type { Cluster } from './postgres.ts';
import type { Database } from './server.ts';

async function dump({ superuserUrl }: Database, binDir?: string): Promise<string> {
  const args = ['--schema-only', '--exclude-schema=supabase_migrations', superuserUrl];
  // Each dump has a random key on these lines.
  return (
    (await run(join(findBinDir(binDir), 'pg_dump'), args)).replace(/^\\(un)?restrict .*$/gm, '') +
    '\n'
  );
}

/** A unified diff from what the migrations build to what the sources build. Empty if they agree. */
export async function schemaDrift(
  cluster: Cluster,
  binDir?: string,
  sourceDir: string = join(REPO, 'sql'),
): Promise<string> {
  const [migrated, written] = [await cluster.createDatabase(), await cluster.createDatabase()];
  await pushMigrations(migrated.url);
  await withDatabase(written.url, async (sql) => {
    for (const file of readdirSync(sourceDir).sort())
      if (file.endsWith('.sql')) await sql.file(join(sourceDir, file));
  });
  const dir = mkdtempSync(join(tmpdir(), 'madang-schema-'));
  try {
    writeFileSync(join(dir, 'migrations'), await dump(migrated, binDir));
    writeFileSync(join(dir, 'sql'), await dump(written, binDir));
    // diff exits with 1 when they differ, and with 2 when it fails.
    return await run('sh', ['-c', 'diff -u migrations sql || [ $? = 1 ]'], { cwd: dir });
  } finally {
    rmSync(dir, { recursive: true });
  }
}
