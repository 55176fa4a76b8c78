// The commands that report on the whole game, and the settings.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stackForFile } from '../stack/fixture.ts';
import { attackToTheEnd, startBattle } from '../support/games.ts';
import { type Json, Player } from '../support/player.ts';
import { fails, settingsFile, succeeds } from './cli.ts';

const { stack, sql } = await stackForFile({ rateLimit: false });
const admin = (...args: string[]) => succeeds(['admin', ...args], stack.env);
const json = async (...args: string[]) => JSON.parse(await admin(...args, '--json'));
const refused = (message: RegExp, ...args: string[]) =>
  fails(message, ['admin', ...args], stack.env);
const ids = (rows: Json[]) => rows.map(({ player_id }) => player_id);

const players: Player[] = [];
for (let count = 0; count < 6; count++) players.push(await Player.create(stack.env));
const [fighter, forger, veteran, gifted] = players as [Player, Player, Player, Player];

test('stats counts what was played', async () => {
  await Player.signUp(stack.env);
  await fighter.ok('travel', { mapId: 'training_ground' });
  await startBattle(fighter);
  await attackToTheEnd(fighter);
  await admin('grant', 'gold', gifted.id, '90000', '--reason', 'any text');
  await admin('grant', 'gold', gifted.id, '-30');

  const { days, gold_by_reason, tables, quotas } = await json('stats', '--days', '3');
  const total = (figure: (day: Json) => number) =>
    days.reduce((sum: number, day: Json) => sum + figure(day), 0);
  assert.deepEqual(
    [
      days.length,
      total((day) => day.new_players),
      total((day) => day.matches.battle ?? 0),
      total((day) => day.gold_spent),
    ],
    [3, 7, 1, 30],
  );
  assert.deepEqual(gold_by_reason[0], { reason: 'admin', made: 90_000, spent: 30 });
  assert.ok(tables.some(({ name }: Json) => name === 'madang.letter'));
  assert.deepEqual([quotas[0].included, quotas[1].used], [500_000_000, 6]);
  assert.match(
    await admin('stats', '--plan', 'pro'),
    /admin +90000 +█{20} +30 +█\n[^]*of 8000.0 MB/,
  );
});

test('suspects names the forger and the rich of the old days, and not the gifted', async () => {
  await sql`update profiles set gold = gold + 40, experience = experience + 20`;
  await sql`insert into inventory (user_id, item_id, quantity) select id, 'acorn', 2 from profiles`;
  await sql`insert into madang.ledger (player_id, change, reason)
    select id, case id when ${veteran.id} then 999999 else 300 end, 'opening balance' from profiles`;
  await admin('legacy', 'battle', 'on');
  const forged = { gold: 5040, level: 3, experience: 20 };
  assert.ifError((await forger.supabase.from('profiles').update(forged).eq('id', forger.id)).error);
  assert.ifError(
    (
      await forger.supabase
        .from('inventory')
        .insert({ user_id: forger.id, item_id: 'bone', quantity: 90 })
    ).error,
  );

  const found = await json('suspects');
  for (const list of ['gold', 'experience', 'items'])
    assert.deepEqual(ids(found[list]), [forger.id], list);
  assert.deepEqual(ids(found.gold_at_adoption), [veteran.id]);
  assert.deepEqual(found.legacy, [
    {
      player_id: forger.id,
      name: forger.name,
      gold: 5000,
      experience: 300,
      items: 90,
      switches: ['battle'],
    },
  ]);
  assert.match(
    await admin('suspects'),
    new RegExp(`${forger.name} +${forger.id} +3 +5040 +40 +126`),
  );
});

test('those who forged the same level before adoption do not hide each other', async () => {
  const forgers = [];
  for (let count = 0; count < 5; count++) forgers.push((await Player.signUp(stack.env)).id);
  await sql`update profiles set level = 99 where id in ${sql(forgers)}`;
  await sql`insert into madang.ledger (player_id, change, reason)
    select id, 999999, 'opening balance' from profiles where id in ${sql(forgers)}`;
  const { gold_at_adoption } = await json('suspects');
  assert.deepEqual(ids(gold_at_adoption).sort(), [veteran.id, ...forgers].sort());
});

test("a player's page shows a spent budget", async () => {
  const until = async () => (await json('player', fighter.id)).player.over_budget_until;
  const spend = (bytes: number) =>
    sql`update madang.usage set hour_bytes = ${bytes} where player_id = ${fighter.id}`;
  await spend(40_000_000);
  assert.ok(Date.parse(await until()) > Date.now());
  await spend(0);
  assert.equal(await until(), null);
});

test('every setting is listed, takes what it shows, and refuses what could be misread', async () => {
  const { settings } = await json('settings');
  const columns =
    await sql`select attname from pg_attribute where attrelid = 'madang.settings'::regclass and attnum > 0 and not attisdropped`;
  const unlisted = columns.filter(
    ({ attname }) => !settings.some(({ name }: Json) => name === attname),
  );
  assert.deepEqual(
    unlisted.map(({ attname }) => attname),
    ['only_row', 'word_edits_revision'],
  );
  await sql`delete from madang.audit`;
  for (const { name, text } of settings) await admin('settings', name, text);
  assert.deepEqual((await json('audit')).audit, []);

  await refused(/with its unit/, 'settings', 'keep_matches', '30');
  await refused(/a minute or more/, 'settings', 'keep_receipts', '5s');
  await refused(/from 100 to/, 'settings', 'keep_lines', '1,000');
  await refused(/from 1 to/, 'settings', 'day_cycle_hours', '-2');
  await refused(/on or off/, 'settings', 'skirmish_rewards', 'maybe');
  await refused(/with its zone/, 'settings', 'game_epoch', '2027-01-05');
  await refused(/no such setting. There are: .*keep_matches/, 'settings', 'only_row', 'false');
  assert.deepEqual((await json('settings')).settings, settings);

  assert.match(
    await admin('settings', 'keep_matches', '30 days'),
    /was 7d, and is now\n +keep_matches +30d/,
  );
  assert.match(await admin('settings', 'keep_cron_history', '1m'), /keep_cron_history +1min /);
  await admin('settings', 'lines_per_minute', '1');
  await fighter.ok('chat', { action: 'say', content: '하나' });
  await fighter.refused('too_fast', 'chat', { action: 'say', content: '둘' });
  assert.equal((await json('audit')).audit.length, 3);
});

test('each report has JSON and an example, and no name can steer a terminal through either form', async () => {
  const name = '악\u001b[2J\u009b\u202e';
  await sql`update profiles set "character" = "character" || ${sql.json({ name })} where id = ${forger.id}`;
  await admin('mute', forger.id, '--reason', name);
  await fighter.ok('social', { action: 'report', playerId: forger.id, reason: 'chat' });
  const naming = [
    ['suspects'],
    ['player', forger.id],
    ['sanctions'],
    ['reports'],
    ['reports', 'show', '1'],
    ['export', forger.id],
  ];
  for (const args of [
    ...naming,
    ['ledger', forger.id],
    ['audit'],
    ['names', 'list'],
    ['legacy', 'list'],
    ['maintenance'],
  ]) {
    const printed = await admin(...args, '--json');
    assert.equal(
      JSON.stringify(JSON.parse(printed)).includes(JSON.stringify(name)),
      naming.includes(args),
      args[0],
    );
    for (const text of [printed, await admin(...args)])
      assert.doesNotMatch(text.replaceAll('\n', ''), /[\p{Cc}\u202e]/u, args[0]);
  }
  const env = settingsFile('local', { ...stack.env });
  assert.equal(
    JSON.parse(await admin('reports', '--env', env, '--json', 'show', '1')).report.id,
    1,
  );
  const commands = (await admin('--help')).match(/(?<=^ {2})(?!help)[a-z][a-z-]+(?= {2})/gm)!;
  assert.ok(commands.includes('end-match'));
  for (const command of commands)
    assert.match(
      await admin(command, '--help'),
      new RegExp(`--env[^]*Example: ./x admin ${command}`),
    );
});
