// What the tests of the operator's commands share: checks of how one ended, and files to give it.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REPO } from '../../supabase/local/host.ts';
import { executeMadang } from '../support/madang.ts';
import type { Json } from '../support/player.ts';

export { executeMadang as madang };

export type Values = Record<string, string | undefined>;

export async function succeeds(args: string[], env?: object) {
  const { code, output } = await executeMadang(args, env);
  assert.equal(code, 0, output);
  return output;
}

export async function fails(message: RegExp, args: string[], env?: object) {
  const { code, output } = await executeMadang(args, env);
  assert.match(output, message);
  assert.ok(code === 1 || code === 2, `exit code ${code}: ${output}`);
  return output;
}

const scratchRoot = mkdtempSync(join(tmpdir(), 'madang-operate-'));
process.once('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A folder outside the checkout, until the file's tests end. */
export const scratch = () => mkdtempSync(join(scratchRoot, 'dir-'));

export function settingsFile(name: string, values: Values) {
  const file = join(scratch(), `.env.${name}`);
  const lines = Object.entries(values).map(([key, value]) => `${key}=${value ?? ''}\n`);
  writeFileSync(file, lines.join(''));
  return file;
}

/** A catalog folder in which one monster is edited. */
export function catalogWith(monsterId: string, edit: (monster: Json) => void) {
  const catalog = JSON.parse(readFileSync(join(REPO, 'data/monsters/monsters.json'), 'utf8'));
  edit(catalog.monsters.find(({ id }: Json) => id === monsterId));
  const dir = scratch();
  mkdirSync(join(dir, 'monsters'));
  writeFileSync(join(dir, 'monsters/monsters.json'), JSON.stringify(catalog));
  return dir;
}
