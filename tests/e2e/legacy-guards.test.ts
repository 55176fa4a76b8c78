// What a player cannot do through the Data API, whichever switches are open.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { afterEach, describe, test } from 'node:test';
import { CLIENT_CALLS } from '../support/client-calls.ts';
import { startBattle } from '../support/games.ts';
import { connectTo, warrior } from '../support/player.ts';
import { assertRefused, belongings, calls, legacy, resetSwitches, visitOf } from './legacy.ts';
import { env, hero, sql } from './world.ts';

describe("the guards on the existing client's calls", () => {
  afterEach(resetSwitches);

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
      db.from('chat_messages').insert({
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
});
