// The settings of a deployment, and which programs know each.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Checkout } from '../checkout.ts';

/** Documented, but not for a settings file. */
const EXPORTED_ONLY = ['MADANG_ENV', 'DICTIONARY_DIR'];

function workerModules(root: string): Buffer[] {
  const dir = join(root, 'dist/workers');
  return readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.wasm'))
    .map((file) => readFileSync(join(dir, file)));
}

export function settingLines({ root, cli }: Checkout): string[] {
  const listed = Object.keys(parseEnv(readFileSync(join(root, '.env.example'), 'utf8')));
  // A program cannot read a setting whose name it does not hold.
  const knownTo = (who: string, binaries: Buffer[]): string[] =>
    [...listed, ...EXPORTED_ONLY]
      .filter((name) => binaries.some((binary) => binary.includes(name)))
      .map((name) => `${name} is known to ${who}`);
  return [
    ...listed.map((name) => `${name} is in .env.example`),
    ...knownTo('the CLI', [readFileSync(cli)]),
    ...knownTo('the Workers', workerModules(root)),
  ];
}
