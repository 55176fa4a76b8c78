import assert from 'node:assert/strict';
import { afterEach, describe, test } from 'node:test';
import { type ClientCall, type Visit } from '../support/client-calls.ts';
import { connectTo, type Json } from '../support/player.ts';
import { assertRefused, calls, legacy, resetSwitches, visitOf } from './legacy.ts';
import { clock, env, hero, newcomer, profileOf, sql } from './world.ts';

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

describe("the existing client's calls", () => {
  afterEach(resetSwitches);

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
