// `./x demo`: plays every game against a running stack with unmodified supabase-js, and tells the story.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs, parseEnv } from 'node:util';
import { messageOf, REPO } from '../../supabase/local/host.ts';
import type { StackEnv } from '../../supabase/local/stack.ts';
import { tellStory } from './story.ts';

const HELP = `Usage: ./x demo

Signs up players and plays every game against the running ./x dev. It waits up to a minute for pg_cron.
For another stack, set SUPABASE_URL, SUPABASE_PUBLISHABLE_KEY and DATABASE_URL.`;

async function findStack() {
  const file = join(REPO, '.local/env');
  const isNamed =
    process.env.SUPABASE_URL && process.env.SUPABASE_PUBLISHABLE_KEY && process.env.DATABASE_URL;
  const env = (isNamed
    ? process.env
    : existsSync(file) && parseEnv(readFileSync(file, 'utf8'))) as unknown as StackEnv | false;
  const health =
    env && (await fetch(`${env.SUPABASE_URL}/functions/v1/health`).catch(() => undefined));
  assert.ok(
    env && health && health.ok,
    'Madang is not running: start ./x dev in another terminal.',
  );
  return env;
}

try {
  if (parseArgs({ options: { help: { type: 'boolean', short: 'h' } } }).values.help)
    console.log(HELP);
  else await tellStory(await findStack());
  // The sockets would keep it alive.
  process.exit(0);
} catch (error) {
  console.error(messageOf(error));
  process.exit(1);
}
