// Applies and checks the migrations with the real supabase CLI, as operators do on a hosted project.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Log, NO_TELEMETRY, REPO, run } from '../host.ts';
import { remembered } from '../keys.ts';
import type { Cluster } from './postgres.ts';

type Digests = Record<string, string>;

/** Runs `supabase ARGS` against the database at `url`, and returns its standard output. */
export function supabaseCli(args: string[], url: string, workdir: string = REPO): Promise<string> {
  const cli = join(REPO, 'node_modules/supabase/dist/supabase.js');
  const options = { env: { ...process.env, ...NO_TELEMETRY, SUPABASE_NO_UPDATE_NOTIFIER: '1' } };
  return run(
    process.execPath,
    [cli, ...args, `--remote=${url}`, '--workdir', workdir, '--agent', 'no'],
    options,
  );
}

export async function pushMigrations(url: string, workdir: string = REPO): Promise<void> {
  await supabaseCli(['db', 'push', '--yes'], url, workdir);
}

function digests(workdir: string): Digests {
  const dir = join(workdir, 'supabase/migrations');
  const files = existsSync(dir) ? readdirSync(dir).filter((file) => file.endsWith('.sql')) : [];
  return Object.fromEntries(
    files.map((file) => [
      file,
      createHash('sha256')
        .update(readFileSync(join(dir, file)))
        .digest('hex'),
    ]),
  );
}

/** Pushes only when there is a file that this cluster has not had: the CLI is slow to start. */
export async function migrate(cluster: Cluster, workdir: string, log: Log): Promise<void> {
  const record = join(cluster.home, 'migrations.json');
  const pushed = remembered<Digests>(record, () => ({}));
  const present = digests(workdir);
  for (const [file, digest] of Object.entries(pushed)) {
    if (present[file] === digest) continue;
    log(
      `${file} has changed since it was applied, and is not applied twice. To start afresh, remove ${cluster.home}`,
    );
  }
  if (Object.keys(present).every((file) => file in pushed)) return;
  log('Applying the migrations');
  await pushMigrations(cluster.url, workdir);
  writeFileSync(record, JSON.stringify({ ...present, ...pushed }, null, 2));
}
