import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { stackForFile } from '../stack/fixture.ts';
import { execute } from '../support/execute.ts';
import { MADANG_BIN } from '../support/madang.ts';
import { type Json, Player, warrior } from '../support/player.ts';
import { fails, scratch, succeeds } from './cli.ts';

const { stack, sql } = await stackForFile({ rateLimit: false });
const admin = (...args: string[]) => succeeds(['admin', ...args], stack.env);
const refused = (message: RegExp, ...args: string[]) =>
  fails(message, ['admin', ...args], stack.env);

async function booked({ id }: Player) {
  const rows =
    await sql`select item_id, change::int, reason from madang.ledger where player_id = ${id} order by id`;
  return rows.map((row) => Object.values(row));
}

test('grants reach the game, and are in the ledger with their reason', async () => {
  const player = await Player.create(stack.env);
  const before = await booked(player);
  const reason = `점검 보상 '; :x \\q`;
  assert.match(
    await admin('grant', 'gold', player.name, '500', '--reason', reason),
    /\+500 gold, now 500/,
  );
  assert.match(await admin('grant', 'gold', player.id, '-120'), /-120 gold, now 380/);
  assert.match(
    await admin('grant', 'item', player.id, 'acorn', '120', '--reason', 'event'),
    /now 120/,
  );

  assert.deepEqual((await booked(player)).slice(before.length), [
    [null, 500, `admin: ${reason}`],
    [null, -120, 'admin: grant'],
    ['acorn', 99, 'admin: event'],
    ['acorn', 21, 'admin: event'],
  ]);
  const { gold, inventory } = (await player.ok('sync')).player;
  assert.equal(gold, 380);
  assert.deepEqual(
    inventory
      .filter((it: Json) => it.itemId === 'acorn')
      .map((it: Json) => it.quantity)
      .sort(),
    [21, 99],
  );
  assert.equal((await sql`select from madang.ledger_mismatch`).length, 0);

  const ledger = await admin('ledger', player.id, '--limit', '3');
  assert.match(
    ledger,
    /acorn +\+21 += 120 +admin: event\n.*\n.*gold +-120 += 380 +admin: grant\n$/,
  );
});

test('a grant with a key pays once, however many run at once', async () => {
  const [player, other] = [await Player.create(stack.env), await Player.create(stack.env)];
  const before = (await booked(player)).length;
  const grant = ({ id }: Player) => admin('grant', 'gold', id, '50', '--key', 'outage');
  const outputs = await Promise.all([grant(player), grant(player), grant(player)]);
  assert.equal(outputs.filter((output) => output.includes('not paid again')).length, 2);
  assert.match(await grant(other), /now 50/);
  await refused(
    /That key gave .* \+50 gold/,
    'grant',
    'item',
    player.id,
    'acorn',
    '--key',
    'outage',
  );
  // One that fails leaves its key free.
  await refused(/less than no gold/, 'grant', 'gold', player.id, '-60', '--key', 'fine');
  await admin('grant', 'gold', player.id, '-10', '--key', 'fine');
  assert.deepEqual(
    (await booked(player)).slice(before).map(([, change]) => change),
    [50, -10],
  );
});

test('part of a name finds a player to look at, and never one to pay', async () => {
  const [one, two] = [
    await Player.create(stack.env, warrior('홍길동Kim')),
    await Player.create(stack.env, warrior('고길동')),
  ];
  assert.ok((await admin('player', '동ki')).startsWith(`홍길동Kim (${one.id})`));
  assert.ok(
    (await refused(/2 players have that in their names/, 'player', '길동')).includes(two.id),
  );
  await refused(/No player has/, 'player', '%');
  await refused(/No player has/, 'grant', 'gold', '동ki', '5');
});

test('a grant that cannot be made says why, and changes nothing', async () => {
  const player = await Player.create(stack.env);
  await admin('grant', 'gold', player.id, '5');
  const before = await booked(player);
  await refused(/less than no gold. They have 5\./, 'grant', 'gold', player.id, '-6');
  await refused(/more gold than a profile can hold/, 'grant', 'gold', player.id, '2147483647');
  await refused(/nothing to grant/, 'grant', 'gold', player.id, '0');
  await refused(/invalid value '1,000'/, 'grant', 'gold', player.id, '1,000');
  await refused(/no item "도토리". Similar ones:\n +acorn/, 'grant', 'item', player.id, '도토리');
  await refused(/not in 1..=999/, 'grant', 'item', player.id, 'acorn', '0');
  await refused(/No player has/, 'grant', 'gold', 'nobody', '5');
  assert.deepEqual(await booked(player), before);
});

test('a player is found by id, name or e-mail, with their items and matches', async () => {
  const player = await Player.create(stack.env);
  await admin('grant', 'item', player.id, 'acorn', '3');
  await player.ok('travel', { mapId: 'training_ground' });
  const { battle } = await player.ok('battle', { action: 'start', monsterId: 'scarecrow' });
  const [{ email }] = (await sql`select email from auth.users where id = ${player.id}`) as Json;

  const shown = await admin('player', player.id);
  for (const line of [
    /map +training_ground/,
    /acorn +3/,
    new RegExp(`${battle.id} +battle +running`),
  ])
    assert.match(shown, line);
  // A Mac may hand over Hangul as separate letters.
  for (const who of [player.name.normalize('NFD'), email.toUpperCase()])
    assert.equal(await admin('player', who), shown);
});

test('a shared name is not guessed at, and cannot drive the terminal', async () => {
  const twins = [await Player.create(stack.env), await Player.create(stack.env)];
  const name = '쌍 둥이\u001b[2J';
  await sql`update profiles set "character" = "character" || ${sql.json({ name })} where id in ${sql(twins.map(({ id }) => id))}`;
  const output = await refused(/2 players are called that/, 'grant', 'gold', name, '5');
  for (const { id } of twins) assert.ok(output.includes(id));
  assert.ok(!output.includes('\u001b'));
});

test('a legacy switch opens and closes the client’s own write', async () => {
  const player = await Player.create(stack.env);
  const win = async (gold: number) =>
    (await player.supabase.from('profiles').update({ gold }).eq('id', player.id)).status;
  assert.match(
    await admin('legacy', 'list'),
    /^battle +off .*\n +hooks: useStartBattle[^]*^travel +on/m,
  );
  assert.equal(await win(10), 403);

  assert.match(await admin('legacy', 'battle', 'on'), /switches: battle, broadcast, travel\n/);
  assert.equal(await win(10), 204);
  assert.deepEqual((await booked(player)).at(-1), [null, 10, 'legacy: battle']);

  assert.match(await admin('legacy', 'all', 'off'), /switches: none\n/);
  await refused(
    /unknown legacy feature: battel \(there are: all, battle/,
    'legacy',
    'battle,battel',
    'on',
  );
  await refused(/Say on or off/, 'legacy', 'battle');
  assert.equal(await win(20), 403);
});

test('a settings file is read as people save it, and its errors quote no secret', async () => {
  const file = join(scratch(), '.env.staging');
  const url = stack.env.DATABASE_URL;
  const args = ['admin', 'legacy', 'list', '--env', file];
  const readable = [
    `\ufeff# 스테이징\r\n\r\nexport DATABASE_URL = "${url}"  # ours\r\n`,
    Buffer.from(`\ufeffDATABASE_URL=\nDATABASE_URL='${url}'`, 'utf16le'),
  ];
  for (const content of readable) {
    writeFileSync(file, content);
    assert.match(await succeeds(args, { DATABASE_URL: 'not this one' }), /^travel/m);
  }

  const unreadable: [string, RegExp][] = [
    ['A=1\nDATABASE_URL: hunter2', /line 2 is not NAME=value/],
    ['CRON_SECRET="hunter2', /line 1: CRON_SECRET needs a pair of straight quotes/],
    ['CRON_SECRET=hunter2\nCRON_SECRET=hunter3', /line 2 gives CRON_SECRET a second/],
    [
      'DATABASE_URL=postgres://postgres:12#hunter2@127.0.0.1/postgres',
      /percent-encode its password/,
    ],
    ['CRON_SECRET=hunter2', /DATABASE_URL is not set in .*\.env\.staging/],
  ];
  for (const [content, message] of unreadable) {
    writeFileSync(file, content);
    assert.doesNotMatch(await fails(message, args, stack.env), /hunter/);
  }
});

test('every command that changes something is in the audit log, and no other', async () => {
  const player = await Player.create(stack.env);
  await sql`delete from madang.audit`;
  const changes = [
    ['grant', 'gold', player.name, '5'],
    ['grant', 'item', player.name, 'acorn'],
    ['mute', player.name, '--reason', 'two words', '--for', '90m'],
    ['ban', player.name, '--reason', 'gold'],
    ['unban', player.name],
    ['names', 'reserve', '촌장'],
    ['legacy', 'travel', 'on'],
    ['announce', '안녕'],
    ['maintenance', 'on'],
    ['maintenance', 'off'],
  ];
  for (const args of changes) await admin(...args);
  await succeeds(['dict', 'add', '마당놀이꾼'], stack.env);
  assert.match(await admin('unban', player.name), /was not banned/);
  await refused(/less than no gold/, 'grant', 'gold', player.name, '-9');
  await refused(/no report 77/, 'reports', 'close', '77');
  await refused(/30m, 12h or 7d/, 'ban', player.name, '--reason', 'x', '--for', '3');
  await refused(/blank/, 'ban', player.name, '--reason', ' ');
  assert.match(
    await admin('sanctions'),
    new RegExp(`mute +${player.name} +${player.id} +until .* UTC +two words`),
  );

  const typed = changes.map(
    (args) => `admin ${args.join(' ').replace('two words', '"two words"')}`,
  );
  const entries = await sql`select command, player_id from madang.audit order by id`;
  assert.deepEqual(
    entries.map(({ command }) => command),
    [...typed, 'dict add 마당놀이꾼'],
  );
  assert.equal(entries[3]!.player_id, player.id);
  assert.match(
    await admin('audit', '--limit', '1'),
    /^Audit log\n.* UTC .* dict add 마당놀이꾼\s*$/,
  );
});

test('a second mute says which one it replaces', async () => {
  const { id } = await Player.signUp(stack.env);
  assert.doesNotMatch(await admin('mute', id, '--reason', 'first'), /replaces/);
  assert.match(
    await admin('mute', id, '--reason', 'second', '--for', '1m'),
    /muted until .*\n.*replaces being muted with no end/,
  );
});

test('a reader that stops early, as head does, brings no error message', async () => {
  // Which line first finds the pipe closed is a race, so it is run many times.
  for (let run = 0; run < 20; run++) {
    const { output } = await execute(
      'sh',
      ['-c', '"$0" admin settings | head -1', MADANG_BIN],
      stack.env,
    );
    assert.equal(output, 'Settings\n');
  }
});
