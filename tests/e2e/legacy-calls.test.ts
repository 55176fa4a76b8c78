import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { afterEach, describe, test } from 'node:test';
import { CLIENT_CALLS, type ClientCall, type Visit } from '../support/client-calls.ts';
import { startBattle } from '../support/games.ts';
import { madang } from '../support/madang.ts';
import { connectTo, type Json, type Player, warrior } from '../support/player.ts';
import { clock, env, give, hero, newcomer, profileOf, sql } from './world.ts';

const calls: [string, ClientCall][] = Object.entries(CLIENT_CALLS);
const legacy = (feature: string, state: 'on' | 'off') =>
  madang(env, 'admin', 'legacy', feature, state);
const visitOf = async (player: Player): Promise<Visit> => ({
  db: player.supabase,
  id: player.id,
  name: warrior().name,
  stack: await give(player, 'acorn', 3, 'material'),
});

/** All that is stored about a player. */
async function belongings({ id }: { id: string }) {
  const tables = {
    profiles: 'id',
    inventory: 'user_id',
    proficiencies: 'user_id',
    spell_proficiency: 'user_id',
    user_locations: 'user_id',
    chat_messages: 'sender_id',
  };
  return Promise.all(
    Object.entries(tables).map(async ([table, key]) => [
      ...(await sql`select * from ${sql(table)} where ${sql(key)} = ${id}`),
    ]),
  );
}

async function assertWorks(name: string, { send, shape, fields }: ClientCall, visit: Visit) {
  // The client sends this one only when it finds no row.
  if (name === 'create_missing_proficiencies')
    await sql`delete from proficiencies where user_id = ${visit.id}`;
  const { data, error, status } = await send(visit);
  if (shape === 'maybe' && status === 406) return assert.equal(error?.code, 'PGRST116', name);
  assert.equal(error, null, `${name}: ${JSON.stringify(error)}`);
  if (shape === 'number') assert.equal(typeof data, 'number', name);
  if (fields === undefined) return;
  assert.equal(Array.isArray(data), shape === 'rows', name);
  for (const row of [data].flat())
    assert.deepEqual(
      fields.split(',').filter((field) => !(field in row)),
      [],
      name,
    );
}

async function assertRefused(
  name: string,
  attempt: () => PromiseLike<{ status: number }>,
  player: { id: string },
  expected = 403,
) {
  const before = await belongings(player);
  assert.equal((await attempt()).status, expected, name);
  assert.deepEqual(await belongings(player), before, name);
}

describe("the existing client's calls", () => {
  afterEach(() => sql`update madang.legacy_feature set is_open = (name = 'travel')`);

  test('by default, reads and harmless writes work and forgeable writes are refused', async () => {
    const visit = await visitOf(await newcomer());
    assert.equal(calls.length, 49);
    for (const [name, call] of calls) {
      if (call.feature) await assertRefused(name, () => call.send(visit), visit);
      else await assertWorks(name, call, visit);
    }
  });

  test('with every switch on, all of them work and the ledger has the gains', async () => {
    await legacy('all', 'on');
    const player = await newcomer();
    const visit = await visitOf(player);
    for (const [name, call] of calls) await assertWorks(name, call, visit);

    const expected = {
      experience: 32,
      gold: 15,
      karma: 2,
      current_hp: 1,
      current_map_id: 'starting_village',
      whisper_charges: 9,
      stamina: 125,
      max_stamina: 125,
    };
    assert.partialDeepStrictEqual(await profileOf(player), expected);
    assert.deepEqual(
      await sql`select item_id, change::int from madang.ledger where player_id = ${player.id} and reason = 'legacy: battle' order by id`
        .values()
        .then((rows) => [...rows]),
      [
        [null, 15],
        ['stolen_coin', 5],
        ['acorn', 9],
      ],
    );
    assert.equal((await sql`select from madang.ledger_mismatch`).length, 0);
    assert.partialDeepStrictEqual((await player.ok('sync')).player, {
      gold: 15,
      proficiencies: { weapon: { fist: 100 } },
      spellProficiencies: { fireball: 1 },
    });
  });

  test('each switch opens its own writes and no others', async () => {
    const forgeable = calls.filter(([, call]) => call.feature);
    for (const feature of new Set(forgeable.map(([, call]) => call.feature!))) {
      await legacy(feature, 'on');
      const visit = await visitOf(await hero());
      for (const [name, call] of forgeable.filter(([, call]) => call.feature !== feature))
        await assertRefused(`${name} under ${feature}`, () => call.send(visit), visit);
      for (const [name, call] of forgeable.filter(([, call]) => call.feature === feature))
        await assertWorks(name, call, visit);
      await legacy(feature, 'off');
    }
  });

  test("no switch lets a player, or a visitor, write or read another's rows", async () => {
    await legacy('all', 'on');
    const victim = await hero({
      gold: 500,
      whisper_charges: 5,
      injuries: sql.json([{ type: 'light' }]),
    });
    const visit = await visitOf(victim);
    await CLIENT_CALLS.spell_cast_proficiency.send(visit);
    await CLIENT_CALLS.drop_new_stack.send(visit);
    const before = await belongings(victim);
    const isPublic = /^(load_maps|load_.*_settings|(re)?load_chat_history)$/;
    for (const db of [(await hero()).supabase, connectTo(env)]) {
      for (const [name, { send }] of calls.filter(([name]) => !isPublic.test(name))) {
        assert.deepEqual((await send({ ...visit, db })).data ?? [], [], name);
      }
    }
    assert.deepEqual(await belongings(victim), before);
  });

  test('no switch opens gems, premium, religion, the character, gear or the version', async () => {
    await legacy('all', 'on');
    const player = await hero();
    const { db, stack } = await visitOf(player);
    const columns = {
      gems: 9,
      is_premium: true,
      religion: {},
      character: {},
      karma: 9,
      whisper_charges: 9,
      max_stamina: 999,
      version: 1,
      id: randomUUID(),
    };
    for (const [column, value] of Object.entries(columns)) {
      await assertRefused(
        column,
        () =>
          db
            .from('profiles')
            .update({ [column]: value })
            .eq('id', player.id),
        player,
      );
    }
    for (const [column, value] of Object.entries({
      item_id: 'tiger_sword',
      equipped_slot: 'mainHand',
      user_id: randomUUID(),
    })) {
      await assertRefused(
        column,
        () =>
          db
            .from('inventory')
            .update({ [column]: value })
            .eq('id', stack),
        player,
      );
    }
    await assertRefused('delete', () => db.from('profiles').delete().eq('id', player.id), player);
    await assertRefused(
      'maps',
      () => db.from('maps').update({ min_level: 1 }).eq('id', 'arena'),
      player,
    );
  });

  test('a player cannot call load, commit or the jobs, nor reach the private schema', async () => {
    const player = await hero();
    const rpcs = {
      madang_load: { p_request: { caller: player.id, mud: true } },
      madang_commit: {
        p_change: {
          matches: [],
          events: [],
          players: [{ id: player.id, version: 2, profile: { gold: 999 } }],
        },
      },
      madang_recover_stamina: { p_page: 0 },
      madang_overdue: { p_limit: 1 },
      madang_status: {},
      batch_recover_stamina: { p_amount: 10 },
    };
    for (const [name, args] of Object.entries(rpcs))
      await assertRefused(name, () => player.supabase.rpc(name, args), player);
    assert.equal((await player.supabase.schema('madang').from('match').select()).data, null);
  });

  test('the harmless writes take nothing on trust', async () => {
    const player = await hero({ gold: 60, injuries: sql.json([{ type: 'light' }]) });
    const { db, id, stack } = await visitOf(player);
    const say = (rest: object) => () =>
      db
        .from('chat_messages')
        .insert({
          map_id: 'starting_village',
          sender_id: id,
          sender_name: '운영자',
          content: '안녕',
          ...rest,
        });
    const move = (current_map_id: string) => () =>
      db.from('profiles').update({ current_map_id }).eq('id', id);
    await assertRefused(
      'negative stamina',
      () => db.rpc('consume_stamina', { p_user_id: id, p_amount: -5 }),
      player,
      400,
    );
    await assertRefused(
      'a second character',
      () => db.rpc('save_character', { p_user_id: id, p_character: warrior() }),
      player,
      409,
    );
    await assertRefused('town_square', move('town_square'), player, 400);
    await assertRefused('a far map', move('ancient_ruins'), player);
    await assertRefused('a system line', say({ message_type: 'system' }), player);
    await assertRefused('another map', say({ map_id: 'arena' }), player);
    await assertRefused('a long line', say({ content: '가'.repeat(201) }), player, 400);
    const flood = Array(101).fill({
      map_id: 'starting_village',
      sender_id: id,
      sender_name: '',
      content: '도배',
    });
    await assertRefused('a flood', () => db.from('chat_messages').insert(flood), player, 429);
    await assertRefused(
      'a negative stack',
      () => db.from('inventory').update({ quantity: -1 }).eq('id', stack),
      player,
      400,
    );

    await say({})();
    assert.equal(
      (await sql`select sender_name from chat_messages where sender_id = ${id}`)[0]!.sender_name,
      player.name,
    );
    const { data } = await db.rpc('heal_injury_with_gold', {
      p_user_id: id,
      p_injury_index: 0,
      p_gold_cost: -1000,
    });
    assert.deepEqual(data, {
      success: true,
      remaining_gold: 10,
      removed_injury: { type: 'light' },
    });

    await legacy('travel', 'off');
    await assertRefused('a linked map', move('market_square'), player);
    assert.equal((await move('starting_village')()).error, null);
  });

  test('during a fight, direct travel, healing and inventory writes are refused', async () => {
    await legacy('all', 'on');
    const player = await hero({ current_map_id: 'training_ground' });
    const visit = await visitOf(player);
    await startBattle(player);
    for (const name of [
      'move_profile',
      'flee_save_hp_mp',
      'defeat_respawn',
      'drop_new_stack',
      'item_discard',
      'victory_karma',
    ] as const) {
      await assertRefused(name, () => CLIENT_CALLS[name].send(visit), player, 409);
    }
    assert.equal(
      (await CLIENT_CALLS.healer_cure_injury.send(visit)).data.message,
      '전투 중에는 할 수 없습니다',
    );
  });

  test('a direct move keeps the rest that was earned, and restarts its clock', () =>
    clock.stopped(async () => {
      const player = await hero({ current_hp: 10 });
      const hp = async () => (await player.ok('sync')).player.currentHp;
      await clock.pass(150_000);
      await player.supabase
        .from('profiles')
        .update({ current_map_id: 'forest_entrance' })
        .eq('id', player.id)
        .throwOnError();
      await clock.pass(3_600_000);
      await player.supabase
        .from('profiles')
        .update({ current_map_id: 'starting_village' })
        .eq('id', player.id)
        .throwOnError();
      await clock.pass(59_000);
      assert.equal(
        await hp(),
        20,
        'two minutes at 115 div 20, and none for the hour in the forest',
      );
    }));

  test('the stamina functions that the design names', async () => {
    const { supabase, id } = await hero();
    const result = async (name: string, args: Json) =>
      (await supabase.rpc(name, args).throwOnError()).data;
    assert.equal(await result('calculate_max_stamina_from_con', { p_con: 15 }), 125);
    assert.equal(
      await result('get_main_character_con', { p_character: { stats: { con: 17 } } }),
      17,
    );
    assert.equal(await result('get_main_character_con', { p_character: {} }), 10);
    assert.equal(await result('get_user_max_stamina', { p_user_id: id }), 105);
    await sql`update profiles set stamina = 0, stamina_updated_at = madang.clock() - interval '10 minutes' where id = ${id}`;
    const scheduler = connectTo(env, env.SUPABASE_SECRET_KEY);
    assert.ok((await scheduler.rpc('batch_recover_stamina', { p_amount: 10 })).data >= 1);
    await scheduler.rpc('batch_recover_stamina', { p_amount: 10 }).throwOnError();
    assert.equal((await sql`select stamina from profiles where id = ${id}`)[0]!.stamina, 10);
  });
});
