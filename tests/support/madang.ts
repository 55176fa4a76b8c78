import { join } from 'node:path';
import { REPO, run } from '../../supabase/local/host.ts';

/** Runs `./x ARGS` against a stack, and returns what it printed. Rejects if it fails. */
export function madang(env: object, ...args: string[]) {
  return run(process.env.MADANG_BIN ?? join(REPO, 'target/debug/madang'), args, {
    env: { ...process.env, ...env },
  });
}
