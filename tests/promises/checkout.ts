// A built checkout: today's, or that of a release which is being recorded.
import { join } from 'node:path';
import { REPO, run } from '../../supabase/local/host.ts';

export interface Checkout {
  root: string;
  /** The CLI that was built from it. */
  cli: string;
}

export const TODAY: Checkout = {
  root: REPO,
  cli: process.env.MADANG_BIN ?? join(REPO, 'target/debug/madang'),
};

/** Runs its `./x ARGS` without building anything, and returns what that printed. Rejects if it fails. */
export function x({ root, cli }: Checkout, args: string[], env: object = {}): Promise<string> {
  return run(join(root, 'x'), args, {
    env: { ...process.env, MADANG_BIN: cli, MADANG_IS_BUILT: '1', ...env },
  });
}
