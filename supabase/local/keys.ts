// The project's keys. They are random for each state folder, and stay the same across restarts.
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

export interface Keys {
  publishableKey: string;
  secretKey: string;
  jwtSecret: string;
  cronSecret: string;
}

export function randomToken(bytes: number): string {
  return randomBytes(bytes).toString('hex');
}

export function newKeys(): Keys {
  return {
    publishableKey: `sb_publishable_${randomToken(11)}_${randomToken(4)}`,
    secretKey: `sb_secret_${randomToken(11)}_${randomToken(4)}`,
    jwtSecret: randomToken(32),
    cronSecret: randomToken(32),
  };
}

/** Reads a private JSON file, which `create` fills the first time. */
export function remembered<Value>(file: string, create: () => Value): Value {
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(create(), null, 2), { mode: 0o600 });
  return JSON.parse(readFileSync(file, 'utf8')) as Value;
}
