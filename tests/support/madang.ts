// The CLI that ./x builds.
import { join } from 'node:path';
import { REPO } from '../../supabase/local/host.ts';
import { execute } from './execute.ts';

export const MADANG_BIN = process.env.MADANG_BIN ?? join(REPO, 'target/debug/madang');

/** Runs `./x ARGS`, and leaves its exit code for the caller to judge. */
export const executeMadang = (args: string[], env?: object) => execute(MADANG_BIN, args, env);

/** Runs `./x ARGS` against a stack, and returns what it printed. Rejects if it fails. */
export async function madang(env: object, ...args: string[]) {
  const { code, stdout, output } = await executeMadang(args, env);
  if (code !== 0) throw new Error(`${MADANG_BIN} failed: ${output.trim()}`);
  return stdout.trim();
}
