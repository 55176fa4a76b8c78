import assert from 'node:assert/strict';
import { createHash, randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { stackForFile } from '../stack/fixture.ts';
import { takeClock } from '../support/clock.ts';
import { type Json, Player } from '../support/player.ts';
import { catalogWith, fails, succeeds } from './cli.ts';

const { stack, sql } = await stackForFile({ rateLimit: false });
const { env } = stack;
const clock = await takeClock(sql);

async function hero(map: string, level = 1) {
  const player = await Player.create(env);
  await sql`update profiles set current_map_id = ${map}, level = ${level} where id = ${player.id}`;
  return player;
}

async function playBattle() {
  const player = await hero('training_ground');
  let { battle } = await player.ok('battle', { action: 'start', monsterId: 'scarecrow' });
  while (battle.result === 'ongoing') ({ battle } = await player.ok('attack'));
  return { player, battle };
}

/** The core crate's `fingerprint`. */
const fingerprint = (...parts: string[]) =>
  createHash('sha256')
    .update(parts.join('\0') + '\0')
    .digest('hex')
    .slice(0, 24);

/** Edits the steps as a careful forger would: the chain of hashes fits afterwards. */
async function forge(id: string, edit: (record: string) => string) {
  let chain = '';
  for (const {
    no,
    record,
  } of await sql`select no, record from madang.step where match_id = ${id} order by no`) {
    await sql`update madang.step set record = ${edit(record)} where match_id = ${id} and no = ${no}`;
    chain = fingerprint(chain, edit(record));
  }
  await sql`update madang.match set document = regexp_replace(document::text, '"chain":"\\w+"', ${`"chain":"${chain}"`})::json where id = ${id}`;
}

test('a battle replays turn by turn, with its seed', async () => {
  const { player, battle } = await playBattle();
  const story = await succeeds(['replay', battle.id], env);
  assert.ok(story.includes(`Seed ${battle.seed} matches its hash ${battle.seedHash}`));
  for (const { message } of battle.battleLog) assert.ok(story.includes(message), message);
  assert.match(
    story,
    new RegExp(
      `2 +[\\d.]+ s  ${player.name}: attack[^]*"result":"victory"[^]*All \\d+ steps replay as recorded.\n$`,
    ),
  );
});

test('a duel replays, but not while it runs', async () => {
  const pair = [await hero('arena', 10), await hero('arena', 10)] as const;
  await pair[0].ok('duel', { action: 'request', targetId: pair[1].id });
  let { duel } = await pair[1].ok('duel', {
    action: 'respond',
    challengerId: pair[0].id,
    accept: true,
  });
  assert.doesNotMatch(await fails(/still running/, ['replay', duel.duelId], env), /Seed/);
  let last: Json;
  while (duel.result === 'ongoing') {
    last = await pair
      .find(({ id }) => id === duel.currentTurnId)!
      .ok('duel-action', { action: 'attack', attackType: 'fist' });
    ({ duel } = last);
  }
  const story = await succeeds(['replay', duel.duelId], env);
  assert.equal(
    story.split(`${last.action.message} (HP 0)`).length,
    2,
    'the last blow is told once',
  );
  assert.ok(story.includes(`${last.result.winnerId} wins`));
});

test('a skirmish replays', async () => {
  const player = await hero('training_ground');
  const { skirmish } = await player.ok('skirmish', {
    action: 'start',
    monsterId: 'scarecrow',
    count: 2,
  });
  await player.ok('cast-spell', { skillId: 401 });
  await clock.pass(3_600_000);
  const { result } = (await player.ok('sync')).skirmish;
  const story = await succeeds(['replay', skirmish.id], env);
  assert.match(
    story,
    new RegExp(`cast-spell .*401[^]*scarecrow HP \\[[^]*time passes[^]*"result":"${result}"`),
  );
});

test('a word game replays, and its room is no match', async () => {
  const player = await hero('starting_village');
  const room_id = (await player.ok('word-room', { action: 'create' })).room.id;
  await player.ok('word-room', { action: 'add-computer', room_id, level: 'easy' });
  await player.ok('word-room', { action: 'start', room_id });
  await clock.pass(3_600_000);
  await player.ok('sync');
  const [{ game_id }] = (await player.ok('word-room', { action: 'history' })).history;
  assert.match(
    await succeeds(['admin', 'player', player.id], env),
    new RegExp(`${game_id} +word +ended`),
  );
  assert.match(
    await succeeds(['replay', game_id], env),
    /게임이 시작되었습니다[^]*시간 초과[^]*게임이 종료되었습니다[^]*replay as recorded/,
  );
  await fails(/is a word room/, ['replay', room_id], env);
});

test('--all counts the four kinds', async () => {
  assert.match(
    await succeeds(['replay', '--all'], env),
    /^matches: 4 \(battle: 1, duel: 1, skirmish: 1, word: 1\).*\nreplayed: 4, tampered: 0/,
  );
});

test('changed content and rules are named, whether or not they alter the match', async () => {
  const { battle } = await playBattle();
  const renamed = catalogWith('squirrel', (monster) => (monster.nameKo = '날다람쥐'));
  assert.match(
    await succeeds(['replay', battle.id], { ...env, CATALOG_DIR: renamed }),
    /the content has changed, with no effect/,
  );
  const tougher = catalogWith('scarecrow', (monster) => (monster.stats.hp += 100));
  const output = await fails(
    /step 1 does not lead .* the content has changed since/,
    ['replay', battle.id],
    { ...env, CATALOG_DIR: tougher },
  );
  assert.doesNotMatch(output, /tampered/);

  await forge(battle.id, (record) => record.replace(/"rules":"\w+"/, '"rules":"older"'));
  assert.match(
    await succeeds(['replay', battle.id], env),
    /the rules have changed, with no effect/,
  );
});

test('a tampered record fails, alone and in --all', async () => {
  const tamperings: [RegExp, (id: string) => PromiseLike<unknown>][] = [
    [
      /a step was changed/,
      (id) =>
        sql`update madang.step set record = replace(record, '"level":1', '"level":9') where match_id = ${id}`,
    ],
    [
      /a step was changed, added or removed/,
      (id) => sql`delete from madang.step where match_id = ${id} and no = 2`,
    ],
    [
      /seed does not match/,
      (id) => sql`update madang.match set seed_hash = reverse(seed_hash) where id = ${id}`,
    ],
    [
      /its final state/,
      (id) =>
        sql`update madang.match set document = replace(document::text, '"gold":', '"gold":9')::json where id = ${id}`,
    ],
    [
      /step 1 does not lead .* are the same/,
      (id) => forge(id, (record) => record.replace('"level":1', '"level":9')),
    ],
  ];
  const ids = [];
  for (const [message, tamper] of tamperings) {
    const { id } = (await playBattle()).battle;
    await tamper(id);
    await fails(message, ['replay', id], env);
    ids.push(id);
  }
  const output = await fails(/tampered: 4, diverged: 1/, ['replay', '--all'], env);
  for (const id of ids) assert.ok(output.includes(id));
});

test('an unknown or malformed id is named', async () => {
  await fails(/There is no match/, ['replay', randomUUID()], env);
  await fails(/invalid value 'latest'/, ['replay', 'latest'], env);
});
