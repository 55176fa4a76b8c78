// Counts, which no noise touches: database calls, Realtime messages, stored bytes, and the bundles' sizes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Sql } from 'postgres';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { DEFAULT_RELEASE } from '../../supabase/local/workers/workers.ts';
import { post } from '../support/player.ts';
import { atMost, type Figure, report } from './figures.ts';
import { fire, type Shot } from './load.ts';
import { champion, SCENES } from './scenes.ts';
import { onRecordedStage } from './stage.ts';

const ACTIONS = 40;
const WITH_DICTIONARY = ['submit-word', 'word-room', 'sync', 'sweep'];
const REFUSED = {
  attack: { attackType: 'bow' },
  'cast-spell': { spellId: 'no_such_spell' },
  'consume-stamina': { amount: 1_000_000 },
  // The others are refused by coming out of turn.
} as Record<string, object>;

async function stored(admin: Sql) {
  const bytes = (table: string) =>
    admin.unsafe(`(select coalesce(sum(pg_column_size(t.*)), 0) from ${table} t)`);
  const [row] = await admin`select (select count(*) from realtime.messages)::int as messages,
    (${bytes('madang.receipt')} + ${bytes('madang.step')} + ${bytes('madang.event')} + ${bytes('realtime.messages')})::int as bytes,
    ${bytes('madang.receipt')}::int as receipts`;
  return row as { messages: number; bytes: number; receipts: number };
}

export const costs = () =>
  onRecordedStage(async (stage, record, stack): Promise<Figure[]> => {
    const { token } = await champion(stage);
    const scripts: Record<string, Shot[]> = {
      'consume-stamina': Array(ACTIONS + 1).fill({
        name: 'consume-stamina',
        token,
        body: { amount: 1 },
      }),
    };
    for (const [name, scene] of Object.entries(SCENES))
      scripts[name] = await (await scene(stage))(ACTIONS + 1);

    const figures: Figure[] = [];
    for (const [name, shots] of Object.entries(scripts)) {
      const last = shots.pop()!;
      const before = await withDatabase(stack.superuserUrl, stored);
      const calls: number[] = [];
      for (const shot of shots)
        calls.push((await record(() => fire(stack.functionsUrl, shot))).length);
      const after = await withDatabase(stack.superuserUrl, stored);

      const send = (body: object, key: string) =>
        record(() => post(stack.functionsUrl, name, last.token, body, { 'idempotency-key': key }));
      await send(last.body, 'twice');
      figures.push(
        atMost(`${name}: database calls`, Math.max(...calls), 2),
        atMost(`${name}: database calls for a repeat`, (await send(last.body, 'twice')).length, 1),
        atMost(
          `${name}: database calls for a refusal`,
          (await send(REFUSED[name] ?? last.body, 'refused')).length,
          1,
        ),
        report(`${name}: Realtime broadcasts`, (after.messages - before.messages) / ACTIONS),
        report(`${name}: bytes stored`, Math.round((after.bytes - before.bytes) / ACTIONS)),
        report(
          `${name}: of those, bytes in the receipt`,
          Math.round((after.receipts - before.receipts) / ACTIONS),
        ),
      );
    }
    return figures;
  });

export async function bundles(): Promise<Figure[]> {
  const workers = join(DEFAULT_RELEASE, 'workers');
  return readdirSync(workers).map((name) => {
    const files = ['index.js', 'index_bg.wasm'].map((file) =>
      readFileSync(join(workers, name, file)),
    );
    return atMost(
      `${name}: KiB gzipped`,
      Math.ceil(gzipSync(Buffer.concat(files)).length / 1024),
      WITH_DICTIONARY.includes(name) ? 2048 : 600,
    );
  });
}
