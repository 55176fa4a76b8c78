// `./x record`: keeps a release as files, which the tests of the promises hold every later one to.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf, REPO, run } from '../../../supabase/local/host.ts';
import { type Checkout, TODAY } from '../checkout.ts';
import { Release } from '../releases.ts';
import { record } from './record.ts';

const HELP = `Usage: ./x record [--checkout DIR]

Keeps what a release offers, and the data of games played on it, in tests/promises/releases/DATE-COMMIT.
Run it at each release, and commit the folder. See docs/compatibility.md.

  --checkout  Another checkout, at the released commit, in which ./x build has run [default: this one]`;

function builtCheckout(dir: string): Checkout {
  const checkout = { root: resolve(dir), cli: resolve(dir, 'target/debug/madang') };
  if (![checkout.cli, join(checkout.root, 'dist')].every(existsSync))
    throw new Error(`Run ./x build in ${checkout.root} first.`);
  return checkout;
}

async function nameOfCommit({ root }: Checkout): Promise<string> {
  const git = (...args: string[]): Promise<string> => run('git', args, { cwd: root });
  if (await git('status', '--porcelain'))
    throw new Error(`${root} has changes that are not committed, so it is no release.`);
  return git('log', '-1', '--abbrev=7', '--format=%cs-%h');
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { checkout: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(HELP);
  if (process.env.CATALOG_DIR || process.env.DICTIONARY_DIR)
    throw new Error(
      'A release is recorded with its own content: unset CATALOG_DIR and DICTIONARY_DIR.',
    );

  const checkout = values.checkout === undefined ? TODAY : builtCheckout(values.checkout);
  const release = new Release(await nameOfCommit(checkout));
  const folder = relative(REPO, release.dir);
  if (existsSync(release.dir)) throw new Error(`${folder} exists, and a record is never replaced.`);
  mkdirSync(release.dir, { recursive: true });
  try {
    await record(checkout, release);
  } catch (error) {
    rmSync(release.dir, { recursive: true });
    throw error;
  }
  console.log(`Recorded ${folder}. Run ./x test promises, and commit it.`);
}

await main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
