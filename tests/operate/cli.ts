// Runs the operator's commands as ./x does, with none of this shell's own deployment settings.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { NO_TELEMETRY, REPO } from '../../supabase/local/host.ts';
import type { Json } from '../support/player.ts';

export type Values = Record<string, string | undefined>;

const OURS =
  /^(SUPABASE_|CLOUDFLARE_|DATABASE_|CRON_SECRET|FUNCTIONS_URL|MADANG_ENV|BACKUP_DIR|PGPASSWORD)/;
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !OURS.test(name)),
);

export async function execute(program: string, args: string[], env: object = {}) {
  const child = spawn(program, args, {
    env: { ...inherited, ...NO_TELEMETRY, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code: code as number, output: stdout + stderr };
}

export const madang = (args: string[], env?: object) =>
  execute(process.env.MADANG_BIN ?? join(REPO, 'target/debug/madang'), args, env);

export async function succeeds(args: string[], env?: object) {
  const { code, output } = await madang(args, env);
  assert.equal(code, 0, output);
  return output;
}

export async function fails(message: RegExp, args: string[], env?: object) {
  const { code, output } = await madang(args, env);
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
