// What one player can make the database keep.
import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { describe, test } from 'node:test';
import type { Player } from '../support/player.ts';
import { resetSwitches } from './legacy.ts';
import { insertLines, say, withSettings } from './operator.ts';
import { act } from './word-game.ts';
import { callsDuring, clock, give, hero, sql } from './world.ts';

const HOUR_MS = 3_600_000;
const usageOf = async ({ id }: Player) =>
  (await sql`select hour_bytes::int, day_bytes::int from madang.usage where player_id = ${id}`)[0]!;

describe('the disk', () => {
  test('a command that changes nothing makes no commit, and so no receipt', () =>
    clock.stopped(async () => {
      const player = await hero({ current_map_id: 'training_ground' });
      const room_id = (await act(player, 'create')).room.id;
      await player.ok('skirmish', { action: 'start', monsterId: 'scarecrow' });
      const repeated = [
        ['inventory', { action: 'move', inventoryId: await give(player, 'acorn'), targetSlot: 1 }],
        ['skirmish', { action: 'move', x: 5, y: 5 }],
        ['word-room', { action: 'settings', room_id, settings: { time_limit: 20 } }],
        ['word-room', { action: 'ready', room_id, ready: true }],
        ['social', { action: 'block', playerId: (await hero()).id }],
      ] as const;
      for (const [name, body] of repeated) {
        await player.ok(name, body, randomUUID());
        const calls = await callsDuring(() => player.ok(name, body, randomUUID()));
        assert.deepEqual(
          calls.map(({ path }) => path.split('/').at(-1)),
          ['madang_load'],
          name,
        );
      }
    }));

  test('past a budget every write is refused until its period ends, but reads and repeats are answered', async () => {
    const player = await hero();
    const room_id = (await act(player, 'create')).room.id;
    let ready = false;
    const toggle = (key = randomUUID()) =>
      player.send('word-room', { action: 'ready', room_id, ready: (ready = !ready) }, key);
    const fill = async () => {
      for (let count = 0; count < 200; count++) {
        const reply = await toggle();
        if (!reply.success) return reply;
      }
    };
    await withSettings({ bytes_per_hour: 40_000 }, async () => {
      const first = await player.ok('consume-stamina', { amount: 1 }, 'first');
      const { code, until } = await fill();
      const { serverTime } = (await player.ok('sync')).world;
      assert.deepEqual([code, Math.ceil((until - serverTime) / HOUR_MS)], ['over_budget', 1]);
      assert.ok((await usageOf(player)).hour_bytes < 45_000);
      assert.deepEqual(
        [await say(player, '말'), await insertLines(player, ['말'])],
        ['over_budget', 'over_budget'],
      );
      assert.deepEqual(await player.ok('consume-stamina', { amount: 1 }, 'first'), first);
      await act(await hero(), 'join', room_id);
      await act(player, 'leave', room_id);
      await clock.pass(HOUR_MS);
      assert.equal(await say(player, '말'), 'ok');
    });
    await withSettings({ bytes_per_day: (await usageOf(player)).day_bytes + 1 }, async () => {
      assert.deepEqual(
        [await insertLines(player, ['말']), await say(player, '말')],
        ['ok', 'over_budget'],
      );
      await clock.pass(22 * HOUR_MS);
      assert.equal(await say(player, '말'), 'over_budget');
      await clock.pass(HOUR_MS);
      assert.equal(await say(player, '말'), 'ok');
    });
  });

  test('with every switch open, each list that the old client writes is bounded, and its ledger entries are counted', async (t) => {
    t.after(resetSwitches);
    await sql`update madang.legacy_feature set is_open = true`;
    const player = await hero();
    const { id, supabase: db } = player;
    const noise = (bytes: number) => randomBytes(bytes / 2).toString('hex');
    const stack = { user_id: id, item_id: 'acorn', item_type: 'material', quantity: 1 };
    const attempts = {
      traits: () =>
        db
          .from('profiles')
          .update({ traits: [{ id: noise(20_000) }] })
          .eq('id', id),
      injuries: () =>
        db
          .from('profiles')
          .update({ injuries: [{ id: noise(20_000) }] })
          .eq('id', id),
      proficiencies: () =>
        db
          .from('proficiencies')
          .update({ weapon: { [noise(5000)]: 1 } })
          .eq('user_id', id),
      'an item id': () => db.from('inventory').insert({ ...stack, item_id: noise(1000) }),
      stacks: () => db.from('inventory').insert(Array(201).fill(stack)),
    };
    for (const [name, attempt] of Object.entries(attempts))
      assert.match((await attempt()).error?.details ?? name, /^(too_large|bag_full)$/);

    await sql`insert into spell_proficiency (user_id, spell_id) select ${id}, n from generate_series(1, 200) n`;
    const practise = async (p_spell_id: string) =>
      (await db.rpc('increase_spell_proficiency', { p_user_id: id, p_spell_id, p_amount: 1 })).error
        ?.details;
    assert.deepEqual([await practise('200'), await practise('201')], [undefined, 'too_large']);

    const before = await usageOf(player);
    assert.ifError((await db.from('inventory').insert(Array(200).fill(stack))).error);
    assert.equal((await usageOf(player)).day_bytes - before.day_bytes, 200 * 250);
  });

  test('pruning keeps a player’s latest lines and results, and all from before they were bounded', async () => {
    const player = await hero();
    await sql`insert into chat_messages (map_id, sender_id, sender_name, content, created_at)
      select 'pruned', ${player.id}, '', n, keep_all_before + n * interval '1 ms' from madang.settings, generate_series(-5, 119) n`;
    await sql`insert into madang.word_result
      select ${player.id}, keep_all_before + n * interval '1 ms', gen_random_uuid(), to_jsonb(n) from madang.settings, generate_series(-5, 29) n`;
    await withSettings(
      { keep_lines: 100, keep_word_results: 20 },
      () => sql`select madang.prune()`,
    );
    const [kept] = await sql`select
      (select array[count(*), min(content::int) filter (where content::int >= 0)]::int[] from chat_messages where sender_id = ${player.id}) as lines,
      (select array[count(*), min(result::int) filter (where result::int >= 0)]::int[] from madang.word_result where player_id = ${player.id}) as results`;
    assert.deepEqual(kept, { lines: [105, 20], results: [25, 10] });
  });
});
