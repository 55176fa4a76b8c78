// What a screen reads from the server, so that it keeps no copy of a rule or of the content.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, test } from 'node:test';
import { assertDocumentedCatalog } from '../support/contract.ts';
import { firstIs, startBattle, startDuel } from '../support/games.ts';
import { connectTo, type Json } from '../support/player.ts';
import { clock, env, give, hero, newcomer, profileOf, sql } from './world.ts';

const CATALOG = `${env.SUPABASE_URL}/functions/v1/catalog`;
const numbers = (log: Json[]) => log.map(({ no }) => no);
const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

describe('what a screen needs', () => {
  test('the catalog needs no token, and has what the rules leave out', async () => {
    const response = await fetch(CATALOG);
    const catalog: Json = await response.json();
    assertDocumentedCatalog(catalog);
    assert.equal(response.headers.get('access-control-allow-origin'), '*');
    assert.equal(
      catalog.hash,
      (await sql`select content->>'hash' as hash from madang.catalog`)[0]!.hash,
    );
    assert.deepEqual((await connectTo(env).functions.invoke('catalog')).data, catalog);
    const slash = catalog.skills.find(({ id }: Json) => id === 'slash');
    assert.deepEqual([slash.nameEn, slash.icon, slash.type], ['Slash', '⚔️', 'weapon_attack']);
    const { monster } = await startBattle(await hero({ current_map_id: 'training_ground' }));
    assert.deepEqual(
      catalog.monsters.find(({ id }: Json) => id === monster.id),
      monster,
    );
  });

  test('the catalog is sent again only to a cache that lacks it', async () => {
    const { headers } = await fetch(CATALOG, { method: 'HEAD' });
    const etag = headers.get('etag')!;
    const tag = etag.replace('W/', '');
    assert.deepEqual(
      [headers.get('cache-control'), headers.get('access-control-expose-headers')],
      ['public, no-cache', 'etag'],
    );
    for (const [held, status] of [
      [tag, 304],
      [`W/${tag}`, 304],
      [`"old", ${tag}`, 304],
      ['*', 304],
      ['"old"', 200],
      ['', 200],
    ] as const) {
      const response = await fetch(CATALOG, { headers: { 'if-none-match': held } });
      const isEmpty = (await response.text()) === '';
      assert.deepEqual(
        [response.status, isEmpty, response.headers.get('etag')?.replace('W/', '')],
        [status, status === 304, tag],
        held,
      );
    }
  });

  test("the player has the profile's character, gems, traits and premium", async () => {
    const player = await newcomer();
    const { character, gems, traits, isPremium } = (await player.ok('sync')).player;
    assert.deepEqual([character, gems, traits, isPremium], [null, 0, [], false]);
    const made = {
      name: `용사${player.id.slice(0, 8)}`,
      gender: 'female',
      race: 'human',
      bodyType: 0,
      colors: { hair: '112233' },
      stats: { str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 12, lck: 10 },
    };
    const created = await player.ok('character', { action: 'create', character: made });
    assert.deepEqual(created.player.character, (await profileOf(player)).character);

    const trait = { id: 'brave', source: 'birth', acquiredAt: '2026-01-01T00:00:00.000Z' };
    await sql`update profiles set gems = 7, traits = ${sql.json([trait, 'junk'])}, is_premium = true, premium_until = '2030-01-01Z',
      "character" = "character" || '{"title": "the client keeps its own"}' where id = ${player.id}`;
    const later = (await player.ok('travel', { mapId: 'training_ground' })).player;
    assert.deepEqual(
      [later.character, later.gems, later.traits, later.isPremium, later.premiumUntil],
      [
        { ...created.player.character, title: 'the client keeps its own' },
        7,
        [trait],
        true,
        '2030-01-01T00:00:00.000Z',
      ],
    );
  });

  test("an injury that the old client wrote keeps its id through another's healing, and is treated at the price shown", async () => {
    const { world } = await (await newcomer()).ok('sync');
    const light = {
      type: 'light',
      occurredAt: '2026-01-01T00:00:00Z',
      naturalHealAt: new Date(world.serverTime + 600_000).toISOString(),
    };
    const critical = { type: 'critical', occurredAt: '2026-01-01T00:00:00Z' };
    const player = await hero({ gold: 2000, injuries: sql.json([light, critical, critical]) });
    const [healing, first, second] = (await player.ok('sync')).player.injuries;
    await clock.pass(600_000);
    await player.refused('unknown_injury', 'character', { action: 'treat', injuryId: healing.id });
    const treated = (await player.ok('character', { action: 'treat', injuryId: first.id })).player;
    assert.deepEqual(
      [treated.gold, treated.injuries, treated.recoverableHp],
      [2000 - first.treatmentPrice, [second], second.hpCap],
    );
    await player.refused('unknown_injury', 'character', { action: 'treat', injuryId: first.id });
    assert.deepEqual((await player.ok('sync')).player.injuries, [second]);
    assert.equal((await player.post('character', { action: 'treat' })).status, 400);
  });

  test('a rare stack sells for the price that it shows', async () => {
    const player = await hero();
    const inventoryId = await give(player, 'squirrel_tail', 3, 'material');
    const [{ sellPrice }] = (await player.ok('sync')).player.inventory;
    assert.deepEqual(
      [
        sellPrice,
        (await player.ok('inventory', { action: 'sell', inventoryId, quantity: 3 })).player.gold,
      ],
      [50, 150],
    );
  });

  test("everyone has the client's two passive skills, and thorns answer a hit on a guard", async () => {
    const player = await hero({ current_map_id: 'forest_entrance', level: 50, current_hp: null });
    let battle = await startBattle(player, 'forest_bandit');
    assert.deepEqual((await player.ok('sync')).player.learnedSkills.slice(-2), [
      'iron_skin',
      'thorns_aura',
    ]);
    await player.refused('passive_skill', 'attack', { skillId: 'thorns_aura' });
    while (battle.monsterCurrentHp === battle.monster.stats.hp)
      ({ battle } = await player.ok('battle', { action: 'stance', stance: 'guard' }));
    const { action, damage, message } = battle.battleLog.at(-1);
    assert.deepEqual(
      [action, damage, message],
      ['passive', 5, '가시 오라 발동! 숲속 도적에게 5 데미지를 되돌려주었다!'],
    );
  });

  test("a battle's whole log can be fetched, without the battle before it", async () => {
    const player = await hero({ current_map_id: 'training_ground' });
    let battle = await startBattle(player);
    while (battle.result === 'ongoing')
      ({ battle } = await player.ok('battle', { action: 'flee' }));
    const seen = new Map<number, Json>();
    for (let round = 0; round <= 9; round++) {
      battle =
        round === 0
          ? await startBattle(player)
          : (await player.ok('battle', { action: 'stance', stance: 'dodge' })).battle;
      for (const entry of battle.battleLog) seen.set(entry.no, entry);
    }
    assert.deepEqual(numbers((await player.ok('sync')).battle.battleLog), [6, 7, 8, 9, 10]);
    assert.deepEqual((await player.ok('sync', { wholeLog: true })).battle.battleLog, [
      ...seen.values(),
    ]);
    await sql`delete from madang.event where topic = ${`player:${player.id}`}`;
    assert.deepEqual(
      (await player.ok('sync', { wholeLog: true })).battle.battleLog,
      battle.battleLog,
    );
  });

  test("a duel's whole log is the same for both, to its timeout", async () => {
    const players = [await hero({ level: 30 }), await hero({ level: 30 })];
    let duel = await startDuel(players[0]!, players[1]!);
    for (let turn = 0; turn < 8; turn++) {
      ({ duel } = await firstIs(duel.currentTurnId, players)[0].ok('duel-action', {
        action: 'attack',
        attackType: 'fist',
      }));
    }
    await clock.pass(60_000);
    const logs = [];
    for (const player of players)
      logs.push((await player.ok('sync', { wholeLog: true })).duel.battleLog);
    assert.deepEqual(numbers(logs[0]), upTo(10));
    assert.deepEqual(
      logs[0].map(({ action }: Json) => action),
      ['start', ...Array(8).fill('attack'), 'end'],
    );
    assert.deepEqual(logs[0], logs[1]);
  });

  test("sync tells what came of a key, to the key's owner, for an hour", async () => {
    const [player, other] = [await hero(), await hero()];
    const key = randomUUID();
    assert.equal((await player.ok('sync', { outcomeOf: key })).outcome, undefined);
    const reply = await player.ok('consume-stamina', { amount: 3 }, key);
    assert.deepEqual((await player.ok('sync', { outcomeOf: key })).outcome, reply);
    assert.equal((await other.ok('sync', { outcomeOf: key })).outcome, undefined);
    await clock.pass(3_600_000);
    assert.equal((await player.ok('sync', { outcomeOf: key })).outcome, undefined);
  });
});
