// Running npm and what it installs, as an app's developer would.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { REPO } from '../../supabase/local/host.ts';

export async function runWith(
  env: NodeJS.ProcessEnv,
  cwd: string,
  program: string,
  ...args: string[]
): Promise<string> {
  // Not spawnSync: the front door is served by this process.
  const finished = await promisify(execFile)(program, args, { cwd, env }).catch((error) =>
    assert.fail(`${error.message}${error.stdout}`),
  );
  return finished.stdout;
}

export const run = (cwd: string, program: string, ...args: string[]) =>
  runWith(process.env, cwd, program, ...args);

/** Returns the path of the package's tarball. */
export async function pack(into: string): Promise<string> {
  return join(
    into,
    (await run(join(REPO, 'client'), 'npm', 'pack', '--silent', '--pack-destination', into)).trim(),
  );
}
