// What a deployment puts into the database after the migrations.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withDatabase } from './connect.ts';

export function provision(
  url: string,
  secrets: Record<string, string>,
  releaseDir: string,
): Promise<void> {
  return withDatabase(url, async (sql) => {
    for (const [name, value] of Object.entries(secrets)) {
      const updated =
        await sql`select vault.update_secret(id, ${value}) from vault.secrets where name = ${name}`;
      if (updated.length === 0) await sql`select vault.create_secret(${value}, ${name})`;
    }
    const catalog = join(releaseDir, 'catalog.json');
    if (!existsSync(catalog)) return;
    // Sent as text, which the driver does not encode a second time.
    await sql`select madang.publish_catalog(${readFileSync(catalog, 'utf8')}::text::jsonb)`;
    // pg_cron can miss jobs that were scheduled inside a large migration, until cron.job is next written.
    await sql`select madang.schedule_jobs()`;
  });
}
