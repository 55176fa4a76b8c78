// The existing client's RPCs hold four rules in SQL that the functions hold in Rust. Twins take a route each.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { type Json, type Player, STATS, warrior } from '../support/player.ts';
import { Random } from '../support/random.ts';
import { clock, hero, newcomer, profileOf, sql } from './world.ts';

const maps: string[] = [
  'starting_village',
  'training_ground',
  'market_square',
  'forest_entrance',
  'deep_forest',
  'ancient_ruins',
  'arena',
];
const setBoth = (twins: Player[], columns: Json) =>
  sql`update profiles set ${sql(columns)} where id in ${sql(twins.map(({ id }) => id))}`;

async function assertSameColumns([a, b]: Player[], columns: string[], message: string) {
  const pick = async (player: Player) => {
    const profile = await profileOf(player);
    return columns.map((column) => profile[column]);
  };
  assert.deepEqual(await pick(a!), await pick(b!), message);
}

describe('SQL and Rust agree', () => {
  test('on stamina', () =>
    clock.stopped(async () => {
      const random = new Random('stamina');
      const twins = [await hero(), await hero()] as const;
      const outcomes = new Set();
      for (let step = 0; step < 60; step++) {
        await clock.pass(
          random.pick([0, 1, 29_999, 30_000, 59_999, 60_000, 7 * 60_000 + 1, 200 * 60_000]),
        );
        const amount = random.pick([1, 5, 40, 70, 105, 106]);
        const { code: _, ...rust } = await twins[0].send('consume-stamina', { amount });
        const { data } = await twins[1].supabase.rpc('consume_stamina', {
          p_user_id: twins[1].id,
          p_amount: amount,
        });
        assert.deepEqual(data, rust, `step ${step}`);
        await assertSameColumns([...twins], ['stamina', 'stamina_updated_at'], `step ${step}`);
        outcomes.add(rust.success);
      }
      assert.equal(outcomes.size, 2);
    }));

  test('on creation', async () => {
    const random = new Random('creation');
    const twins = [await newcomer(), await newcomer()] as const;
    const races = { human: 0, elf: 4, orc: 6, dwarf: 8, darkelf: 10, goblin: 12 };
    const presets = ['warrior', 'mage', 'priest', 'thief', 'archer', 'none', null];
    const names = [
      '',
      ' 여백\u3000',
      '두 낱말',
      '탭\t글',
      '가'.repeat(12),
      '가'.repeat(13),
      '한글'.normalize('NFD'),
      '숨은\u200b글',
      '\u3164',
      '🐯'.repeat(12),
      7,
    ];
    const plain = { str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 10, lck: 10 };
    const characters = [
      ...names.map((name) => ({ ...warrior(), name })),
      ...[
        { gender: 'other' },
        { race: 'dragon' },
        { preset: 'bard' },
        { bodyType: 4 },
        { bodyType: '0' },
        { stats: null },
      ].map((odd) => ({ ...warrior(), ...odd })),
      ...[
        { str: 18 },
        { str: 16.5 },
        { str: '17' },
        { lck: undefined },
        { ambushChance: 1 },
        { ambushChance: -1 },
      ].map((odd) => ({ ...warrior(), stats: { ...STATS, ...odd } })),
      // Each bonus is pinned by a stat near its limits.
      ...Object.entries(races).flatMap(([race, firstBody]) =>
        presets.flatMap((preset) =>
          Array.from({ length: 4 }, () => {
            const stats = {
              ...plain,
              [random.pick(Object.keys(plain))]: random.pick([4, 5, 6, 7, 20, 21, 22, 23]),
            };
            return {
              ...warrior(),
              race,
              preset,
              bodyType: firstBody + random.pick([0, 0, 1, 1, 2]),
              stats,
            };
          }),
        ),
      ),
    ];
    const created = async (player: Player) => {
      const { character, stamina, max_stamina } = await profileOf(player);
      await sql`update profiles set "character" = null where id = ${player.id}`;
      return character && { name: character.name, con: character.stats.con, stamina, max_stamina };
    };
    let accepted = 0;
    for (const character of characters) {
      await twins[0].post('character', { action: 'create', character });
      const rust = await created(twins[0]);
      const { status } = await twins[1].supabase.rpc('save_character', {
        p_user_id: twins[1].id,
        p_character: character,
      });
      assert.deepEqual(
        [await created(twins[1]), status],
        [rust, rust ? 200 : 400],
        JSON.stringify(character),
      );
      accepted += Number(Boolean(rust));
    }
    assert.ok(accepted > 30 && accepted < characters.length - 30, `${accepted} accepted`);
  });

  test('on travel', async () => {
    const twins = [await hero(), await hero()] as const;
    const arrivals = new Set();
    for (const level of [4, 5, 10]) {
      for (const from of [...maps, 'town_square']) {
        for (const mapId of maps) {
          await setBoth([...twins], { level, current_map_id: from, stamina: 100 });
          const { success } = await twins[0].send('travel', { mapId });
          const { error } = await twins[1].supabase
            .from('profiles')
            .update({ current_map_id: mapId })
            .eq('id', twins[1].id);
          assert.equal(error === null, success, `${from} to ${mapId} at level ${level}`);
          if (success && from !== mapId) arrivals.add(mapId);
        }
      }
    }
    assert.equal(arrivals.size, maps.length);
  });

  test('that a cure restores no HP, however long the rest before it', () =>
    clock.stopped(async () => {
      const twins = [await hero(), await hero()] as const;
      await setBoth([...twins], {
        gold: 500,
        current_hp: 1,
        injuries: sql.json([{ type: 'critical' }]),
      });
      await clock.pass(30 * 60_000);
      await twins[0].ok('character', { action: 'treat', injuryIndex: 0 });
      await twins[1].supabase
        .rpc('heal_injury_with_gold', { p_user_id: twins[1].id, p_injury_index: 0, p_gold_cost: 0 })
        .throwOnError();
      await clock.pass(60_000);
      for (const twin of twins) {
        // Half of 115, and one minute's rest since.
        assert.partialDeepStrictEqual(
          (await twin.ok('travel', { mapId: 'market_square' })).player,
          { currentHp: 57 + 5, recoverableHp: 115 },
        );
        const { injuries, cured_injuries } = await profileOf(twin);
        assert.deepEqual([injuries, cured_injuries], [[], []]);
      }
    }));

  test("on the healers' prices", async () => {
    const twins = [await hero(), await hero()] as const;
    const occurredAt = '2026-01-10T12:00:00.000Z';
    const injuries = [
      { type: 'light', occurredAt, naturalHealAt: occurredAt },
      ...['light', 'medium', 'critical'].map((type) => ({ type, occurredAt })),
    ];
    const prices = new Set();
    for (const current_map_id of maps) {
      for (const index of [0, 1, 2, 3]) {
        await setBoth([...twins], { current_map_id, gold: 550, injuries: sql.json(injuries) });
        const { success } = await twins[0].send('character', {
          action: 'treat',
          injuryIndex: index,
        });
        const { data } = await twins[1].supabase.rpc('heal_injury_with_gold', {
          p_user_id: twins[1].id,
          p_injury_index: index,
          p_gold_cost: 0,
        });
        assert.equal(data.success, success);
        await assertSameColumns(
          [...twins],
          ['gold', 'injuries'],
          `injury ${index} on ${current_map_id}`,
        );
        if (success) prices.add(550 - data.remaining_gold);
      }
    }
    assert.equal(prices.size, 14, "every price but the arena's 600");
  });
});
