import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { describe, test } from 'node:test';
import { attackToTheEnd, startBattle } from '../support/games.ts';
import { type Player, warrior } from '../support/player.ts';
import { atOnce } from '../support/wait.ts';
import { clock, give, hero, newcomer, profileOf, sql, stack } from './world.ts';

const ledgerOf = async ({ id }: Player) => [
  ...(await sql`select item_id, change::int, reason from madang.ledger where player_id = ${id} order by id`),
];

describe('the MUD', () => {
  test('a fist and fireballs beat the scarecrow, and the rewards are in Postgres', async () => {
    const player = await hero();
    await player.ok('travel', { mapId: 'training_ground' });
    const started = await startBattle(player);
    assert.equal(started.seed, undefined);

    // (10 + STR 17 * 0.5) * crush 0.5 = 9.25, give or take 15%.
    const punch = await player.ok('attack', { attackType: 'fist' });
    const [least, most] = {
      missed: [0, 0],
      dodged: [0, 0],
      blocked: [3, 5],
      hit: [7, 10],
      critical: [11, 16],
    }[punch.hitResult as string]!;
    assert.ok(
      punch.damage >= least! && punch.damage <= most!,
      `${punch.hitResult} for ${punch.damage}`,
    );

    let reply = punch;
    let casts = 0;
    while (reply.battle.result === 'ongoing') {
      const hpBefore = reply.battle.monsterCurrentHp;
      reply = await player.ok('cast-spell', { spellId: 'fireball' });
      assert.equal(reply.player.currentMp, 65 - 10 * ++casts);
      assert.ok(reply.battle.monsterCurrentHp <= Math.max(0, hpBefore - reply.damage));
    }
    assert.deepEqual([reply.battle.result, reply.battle.rewards.exp], ['victory', 5]);
    assert.equal(createHash('sha256').update(reply.battle.seed).digest('hex'), started.seedHash);

    const { experience, current_mp } = await profileOf(player);
    assert.deepEqual([experience, current_mp], [5, 65 - 10 * casts]);
    const [stored] =
      await sql`select magic->'fire' as fire, experience from proficiencies join spell_proficiency using (user_id) where user_id = ${player.id}`;
    assert.deepEqual(stored, { fire: 1, experience: casts });
    assert.equal((await player.ok('sync')).battle.rewards.exp, 5);
    await player.refused('not_in_battle', 'attack');
  });

  test("a bandit's gold and drops are in the ledger, under the battle's id", async () => {
    const player = await hero({ current_map_id: 'forest_entrance', level: 30 });
    await startBattle(player, 'forest_bandit');
    const { battle } = await attackToTheEnd(player);
    const reason = `attack in battle ${battle.id}`;
    const drops = battle.rewards.drops.map(
      ({ itemId, quantity }: { itemId: string; quantity: number }) => ({
        item_id: itemId,
        change: quantity,
        reason,
      }),
    );
    assert.deepEqual(
      new Set(await ledgerOf(player)),
      new Set([{ item_id: null, change: 15, reason }, ...drops]),
    );
  });

  test('a defeat sends the player home with 1 HP', async () => {
    const player = await hero({ current_map_id: 'ancient_ruins' });
    await startBattle(player, 'ash_dragon');
    const { battle } =
      (await player.ok('sync')).battle.result === 'ongoing'
        ? await attackToTheEnd(player)
        : await player.ok('sync');
    const { current_hp, current_map_id, injuries } = await profileOf(player);
    assert.deepEqual(
      [battle.result, current_hp, current_map_id],
      ['defeat', 1, 'starting_village'],
    );
    assert.deepEqual(injuries, battle.defeat.injury ? [battle.defeat.injury] : []);
  });

  test('a reload resumes a battle, even after the Workers have restarted', async () => {
    const player = await hero({ current_map_id: 'training_ground' });
    await startBattle(player);
    const { battle } = await player.ok('attack');
    await stack.kill('workers');
    await stack.start('workers');
    assert.deepEqual((await player.ok('sync')).battle, battle);
    await player.refused('in_fight', 'travel', { mapId: 'starting_village' });
    assert.equal((await player.ok('attack')).battle.turn, 3);
  });

  test('of ten starts at once, one begins a fight and pays for it', () =>
    clock.stopped(async () => {
      const player = await hero({ current_map_id: 'training_ground' });
      const start = (index: number) =>
        player.send(index % 2 ? 'battle' : 'skirmish', {
          action: 'start',
          monsterId: 'scarecrow',
          count: 1,
        });
      const codes = (await atOnce(10, start)).map((reply) => reply.code);
      assert.deepEqual(codes.sort(), [...Array(9).fill('in_fight'), undefined]);
      assert.equal((await profileOf(player)).stamina, 102);
    }));

  test('an abandoned battle is lost once, and the next can start', async () => {
    const player = await hero({ current_map_id: 'forest_entrance' });
    await startBattle(player, 'squirrel');
    await clock.pass(31 * 60_000);
    await player.refused('monster_not_here', 'battle', { action: 'start', monsterId: 'squirrel' });
    const { battle, events } = await player.ok('sync', { after: 0 });
    assert.equal(battle.result, 'defeat');
    assert.equal(events.filter(({ type }: { type: string }) => type === 'battle_end').length, 1);
    await player.ok('travel', { mapId: 'training_ground' });
    await startBattle(player);
  });

  test('a potion used twice at once is spent once', () =>
    clock.stopped(async () => {
      const player = await hero({ current_hp: 10 });
      const inventoryId = await give(player, 'health_potion_small');
      const replies = await atOnce(2, () =>
        player.send('inventory', { action: 'use', inventoryId }),
      );
      assert.deepEqual(replies.map((reply) => reply.code).sort(), ['item_not_owned', undefined]);
      assert.equal(
        (await profileOf(player)).current_hp,
        replies.find((reply) => reply.success).player.currentHp,
      );
      assert.deepEqual(
        (await ledgerOf(player)).map(({ change }) => change),
        [1, -1],
      );
    }));

  test('bought gear is worn, fought with and sold', async () => {
    const player = await hero({ gold: 60, current_map_id: 'training_ground' });
    const buy = { action: 'buy', itemId: 'wooden_medium_sword' };
    const purchases = await atOnce(3, () => player.send('inventory', buy));
    assert.deepEqual(purchases.map((reply) => reply.code).sort(), [
      'not_enough_gold',
      'not_enough_gold',
      undefined,
    ]);
    const [{ id: inventoryId }] = (await player.ok('sync')).player.inventory;
    await player.ok('inventory', { action: 'equip', inventoryId });
    await player.ok('inventory', { action: 'move', inventoryId, targetSlot: 4 });
    assert.deepEqual(
      [...(await sql`select equipped_slot, slot_index from inventory where id = ${inventoryId}`)],
      [{ equipped_slot: 'mainHand', slot_index: 4 }],
    );
    await startBattle(player);
    assert.equal((await attackToTheEnd(player)).battle.usedWeaponType, 'medium_sword');
    await player.ok('inventory', { action: 'unequip', slot: 'mainHand' });
    const { gold, inventory } = (await player.ok('inventory', { action: 'sell', inventoryId }))
      .player;
    assert.deepEqual([inventory, (await profileOf(player)).gold], [[], gold]);
    assert.ok(gold > 10 && gold < 60);
  });

  test('faith and self-treatment are stored', async () => {
    const injury = { type: 'light', occurredAt: new Date().toISOString() };
    const player = await hero({ level: 3, karma: 20, injuries: sql.json([injury]) });
    await player.ok('character', { action: 'join-religion', religionId: 'solara' });
    const offered = await player.ok('character', {
      action: 'offer',
      inventoryId: await give(player, 'healing_herb', 1, 'material'),
    });
    await player.ok('character', { action: 'treat', injuryIndex: 0, method: 'first_aid' });
    const { religion, injuries } = await profileOf(player);
    assert.deepEqual([religion, injuries], [offered.player.religion, []]);
    assert.ok(religion.piety > 0);
    assert.equal((await player.ok('sync')).player.proficiencies.medical.first_aid, 1);
  });

  test('of several who want one name at once, by either route, one gets it', async () => {
    const players = await atOnce(6, newcomer);
    const won = await atOnce(6, async (index) => {
      const player = players[index]!;
      const character = warrior(index < 3 ? 'Haneul' : 'HANEUL');
      if (index % 2)
        return (await player.send('character', { action: 'create', character })).success;
      return !(
        await player.supabase.rpc('save_character', {
          p_user_id: player.id,
          p_character: character,
        })
      ).error;
    });
    assert.equal(won.filter(Boolean).length, 1);
  });
});
