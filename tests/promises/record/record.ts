// Writes a release's folder from its built checkout.
import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Sql } from 'postgres';
import { withDatabase } from '../../../supabase/local/database/connect.ts';
import { type Stack, startStack } from '../../../supabase/local/stack.ts';
import { type Checkout, x } from '../checkout.ts';
import { OFFER } from '../offer/offer.ts';
import type { Release } from '../releases.ts';
import { stopClockAt } from '../stored/clock.ts';
import { dump } from '../stored/dump.ts';
import type { Memory } from '../stored/memory.ts';
import { Cast } from './cast.ts';
import { playStory } from './story.ts';

async function recordOffer(checkout: Checkout, sql: Sql, release: Release): Promise<void> {
  cpSync(join(checkout.root, 'client/openapi.json'), release.path('openapi.json'));
  cpSync(join(checkout.root, 'data'), release.path('catalog'), {
    recursive: true,
    filter: (path) => basename(path) !== 'dictionary',
  });
  for (const [file, read] of Object.entries(OFFER)) {
    const lines = [...new Set(await read(checkout, sql))].sort();
    writeFileSync(release.path(file), `${lines.join('\n')}\n`);
  }
}

async function recordPlay(
  checkout: Checkout,
  stack: Stack,
  sql: Sql,
  release: Release,
): Promise<void> {
  const cast = new Cast(stack.env);
  const clock = await stopClockAt(sql, new Date().toISOString());
  await playStory({ cast, sql, clock, operate: (...args) => x(checkout, args, stack.env) });

  const [now] = await sql`select madang.clock()`;
  const memory: Memory = {
    at: now!.clock.toISOString(),
    roles: cast.actors.map(({ role }) => role),
    readings: cast.readings,
    receipts: cast.receipts,
  };
  writeFileSync(release.path('players.json'), `${JSON.stringify(memory, null, 1)}\n`);
  writeFileSync(release.path('data.sql'), await dump(stack.superuserUrl));
}

export async function record(checkout: Checkout, release: Release): Promise<void> {
  const stack = await startStack({
    releaseDir: join(checkout.root, 'dist'),
    migrationsWorkdir: checkout.root,
    rateLimit: false,
  });
  try {
    await withDatabase(stack.env.DATABASE_URL, async (sql) => {
      await recordOffer(checkout, sql, release);
      await recordPlay(checkout, stack, sql, release);
    });
  } finally {
    await stack.stop();
  }
}
