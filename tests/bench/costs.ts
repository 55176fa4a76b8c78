// Counts, which no noise touches: database calls, Realtime messages, stored bytes, and the bundles' sizes.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Sql } from 'postgres';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import type { Stack } from '../../supabase/local/stack.ts';
import { DEFAULT_RELEASE, SOCKET_RELEASE } from '../../supabase/local/workers/workers.ts';
import { type Player, post } from '../support/player.ts';
import { Random } from '../support/random.ts';
import { atMost, type Figure, report, sum } from './figures.ts';
import { fire, type Shot } from './load.ts';
import { champion, SCENES, type Stage } from './scenes.ts';
import { type Exchange, onRecordedStage, type Recorder } from './stage.ts';

const ACTIONS = 40;
const WITH_DICTIONARY = ['submit-word', 'word-room', 'sync', 'sweep'];
const REFUSED = {
  attack: { attackType: 'bow' },
  'cast-spell': { spellId: 'no_such_spell' },
  'consume-stamina': { amount: 1_000_000 },
  // The others are refused by coming out of turn.
} as Record<string, object>;

const MOST_MESSAGES = { attack: 0, 'cast-spell': 0, 'duel-action': 2 } as Record<string, number>;
const LASTING = {
  receipts: ['madang.receipt', 'madang.reply_base'],
  steps: ['madang.step'],
  events: ['madang.event'],
  broadcasts: ['realtime.messages'],
  matches: ['madang.match'],
  ledger: ['madang.ledger'],
};

/** Realtime bills a broadcast once, and once more for each who hears it. A room here has two members. */
async function stored(admin: Sql) {
  const bytes = (table: string) => `(select coalesce(sum(pg_column_size(t.*)), 0) from ${table} t)`;
  const sums = Object.entries(LASTING).map(
    ([name, tables]) => `(${tables.map(bytes).join(' + ')})::int as ${name}`,
  );
  const [row] = await admin.unsafe(`select ${sums.join(', ')},
    (select coalesce(sum(case when topic like 'room:%' then 3 else 2 end), 0) from realtime.messages)::int as messages`);
  return row as unknown as Record<keyof typeof LASTING | 'messages', number>;
}

const bytesOf = (exchanges: Exchange[]) =>
  sum(exchanges.map(({ answer }) => Buffer.byteLength(answer)));

/** What each of these costs on average. */
async function meter(record: Recorder, stack: Stack, shots: Iterable<Shot> | AsyncIterable<Shot>) {
  const before = await withDatabase(stack.superuserUrl, stored);
  const calls: Exchange[][] = [];
  for await (const shot of shots) calls.push(await record(() => fire(stack.functionsUrl, shot)));
  const after = await withDatabase(stack.superuserUrl, stored);
  const each = (name: keyof typeof before) => (after[name] - before[name]) / calls.length;
  return {
    calls: calls.flat().length / calls.length,
    mostCalls: Math.max(...calls.map(({ length }) => length)),
    egress: Math.round(bytesOf(calls.flat()) / calls.length),
    messages: each('messages'),
    bytesIn: (table: keyof typeof LASTING) => Math.round(each(table)),
    bytes: Math.round(each('receipts') + each('steps') + each('events') + each('broadcasts')),
  };
}

async function oneFunction(
  name: string,
  script: (count: number) => Promise<Shot[]>,
  record: Recorder,
  stack: Stack,
) {
  const echoed = await meter(
    record,
    stack,
    (await script(ACTIONS)).map((shot) => ({ ...shot, wantsEcho: true })),
  );
  const shots = await script(ACTIONS + 1);
  const last = shots.pop()!;
  const cost = await meter(record, stack, shots);
  const send = (body: object, key: string) =>
    record(() => post(stack.functionsUrl, name, last.token, body, { 'idempotency-key': key }));
  await send(last.body, 'twice');
  const targeted = (figure: string, value: number, most: number | undefined) =>
    most === undefined
      ? report(`${name}: ${figure}`, value)
      : atMost(`${name}: ${figure}`, value, most);
  return [
    targeted('database calls', cost.calls, name in SCENES ? 1.1 : 2),
    targeted('database calls for a repeat', (await send(last.body, 'twice')).length, 1),
    targeted(
      'database calls for a refusal',
      (await send(REFUSED[name] ?? last.body, 'refused')).length,
      1,
    ),
    targeted('Realtime messages billed', cost.messages, MOST_MESSAGES[name]),
    report(`${name}: the same without inline events`, echoed.messages),
    targeted('bytes stored', cost.bytes, name === 'attack' ? 2000 : undefined),
    report(`${name}: of those, bytes in the receipt`, cost.bytesIn('receipts')),
    report(`${name}: bytes stored without inline events`, echoed.bytes),
    report(`${name}: bytes from the database`, cost.egress),
  ];
}

/** Whole battles, each begun through `battle`, with a spell for one move in four. */
async function* mixedPlay(stage: Stage, player: Player): AsyncGenerator<Shot> {
  const random = new Random('mixed play');
  const shot = (name: string, body: object) => ({ name, token: player.token, body });
  const isFighting = async () =>
    (await stage.sql`select madang.is_fighting(${player.id}) as it`)[0]!.it;
  for (let battles = 0; battles < ACTIONS; battles++) {
    yield shot('battle', { action: 'start', monsterId: 'forest_bandit' });
    while (await isFighting())
      yield random.chance(0.25) ? shot('cast-spell', { spellId: 'fireball' }) : shot('attack', {});
  }
}

async function syncs(player: Player, record: Recorder) {
  const { seq } = await player.ok('sync');
  const ask = async (body: object) => {
    let answer!: Awaited<ReturnType<Player['post']>>;
    const exchanges = await record(
      async () => (answer = await player.post('sync', { after: seq, ...body })),
    );
    return { ...answer, egress: bytesOf(exchanges) };
  };
  const whole = await ask({});
  const unchanged = await ask({ knownTag: whole.reply.tag });
  assert.equal(unchanged.reply.code, 'unchanged');
  return Object.entries({ sync: whole, 'sync with nothing new': unchanged }).flatMap(
    ([name, { text, egress }]) => [
      report(`${name}: bytes in the reply`, Buffer.byteLength(text)),
      report(`${name}: bytes from the database`, egress),
    ],
  );
}

export const costs = () =>
  onRecordedStage(async (stage, record, stack): Promise<Figure[]> => {
    const player = await champion(stage);
    const spend = { name: 'consume-stamina', token: player.token, body: { amount: 1 } };
    const figures = await oneFunction(
      spend.name,
      async (count) => Array(count).fill(spend),
      record,
      stack,
    );
    for (const [name, scene] of Object.entries(SCENES))
      figures.push(...(await oneFunction(name, await scene(stage), record, stack)));

    const mixed = await meter(record, stack, mixedPlay(stage, player));
    return [
      ...figures,
      report('mixed play: database calls', mixed.calls),
      atMost('mixed play: most database calls for one action', mixed.mostCalls, 2),
      report('mixed play: Realtime messages billed', mixed.messages),
      report('mixed play: bytes from the database', mixed.egress),
      ...(['receipts', 'steps', 'events', 'matches', 'ledger'] as const).map((table) =>
        report(`mixed play: bytes stored in ${table}`, mixed.bytesIn(table)),
      ),
      ...(await syncs(player, record)),
    ];
  });

export async function bundles(): Promise<Figure[]> {
  const kibOf = (release: string, name: string) => {
    const files = ['index.js', 'index_bg.wasm'].map((file) =>
      readFileSync(join(release, 'workers', name, file)),
    );
    return Math.ceil(gzipSync(Buffer.concat(files)).length / 1024);
  };
  const names = readdirSync(join(DEFAULT_RELEASE, 'workers'));
  const added = names.map((name) => kibOf(SOCKET_RELEASE, name) - kibOf(DEFAULT_RELEASE, name));
  return [
    ...names.map((name) =>
      atMost(
        `${name}: KiB gzipped`,
        kibOf(DEFAULT_RELEASE, name),
        WITH_DICTIONARY.includes(name) ? 3072 : 600,
      ),
    ),
    report('the most that the socket adds: KiB gzipped', Math.max(...added)),
  ];
}
