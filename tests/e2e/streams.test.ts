import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import {
  attackToTheEnd,
  firstIs,
  openRoom,
  startBattle,
  startDuel,
  startWordGame,
} from '../support/games.ts';
import { connectTo, follow, type Json, type Player } from '../support/player.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { wordFor } from '../support/words.ts';
import { withSettings } from './operator.ts';
import { clock, env, hero, sql, stack, storedEvents } from './world.ts';

/** What the database handed to Realtime while `use` ran. */
async function broadcastsDuring(use: () => Promise<unknown>): Promise<Json[]> {
  const since = (await sql`select clock_timestamp()::text as now`)[0]!.now;
  await use();
  return withDatabase(stack.superuserUrl, async (admin) => [
    ...(await admin`select * from realtime.messages where inserted_at >= ${since}::text::timestamptz`),
  ]);
}

async function playWord(players: Player[], room: Json) {
  return (
    await firstIs(room.current_player, players)[0].ok('submit-word', {
      room_id: room.id,
      word: wordFor(room),
    })
  ).room;
}

describe('streams', () => {
  test("nobody else can follow or fetch a player's stream or a room's", async () => {
    const [owner, stranger] = [await hero(), await hero()];
    for (const stream of [`player:${owner.id}`, `room:${await openRoom([owner])}`]) {
      await assert.rejects(stranger.follow(stream), /Unauthorized/);
      const visitor = connectTo(env);
      await assert
        .rejects(follow(visitor, stream), /Unauthorized/)
        .finally(() => visitor.realtime.disconnect());
      await stranger.refused('not_member', 'sync', { stream, after: 0 });
      await owner.follow(stream);
    }
  });

  test('a member cannot forge an event of their room', async () => {
    const [host, guest] = [await hero(), await hero()];
    const room_id = await openRoom([host, guest]);
    const heard = await host.follow(`room:${room_id}`);
    await guest.follow(`room:${room_id}`);
    await guest.supabase
      .getChannels()[0]!
      .send({ type: 'broadcast', event: 'game_ended', payload: { type: 'game_ended' } });
    await guest.ok('word-room', { action: 'leave', room_id });
    await eventually(() => heard.some(({ members }) => members?.length === 1));
    assert.ok(heard.every(({ type }) => type === 'room_updated'));
  });

  test('a kicked member who stays connected hears no hint and no live seed', () =>
    clock.stopped(async () => {
      const [kicked, ...players] = await atOnce(3, () => hero());
      const room_id = await openRoom([...players, kicked!]);
      const heard = await kicked!.follow(`room:${room_id}`);
      await players[0]!.ok('word-room', { action: 'kick', room_id, player_id: kicked!.id });
      let { room } = await players[0]!.ok('word-room', { action: 'start', room_id });
      for (let turn = 0; turn < 4; turn++) room = await playWord(players, room);
      const [mover, waiter] = firstIs(room.current_player, players);
      const { hints } = await mover.ok('word-room', { action: 'item', room_id, item: 'word_hint' });
      await eventually(() => heard.some(({ type }) => type === 'item_used'));
      const shown = JSON.stringify([
        heard,
        await waiter.ok('sync', { stream: `room:${room_id}`, after: 0 }),
      ]);
      await kicked!.refused('not_member', 'word-room', { action: 'tick', room_id });
      await mover.ok('word-room', { action: 'leave', room_id });
      const { seed } = (await waiter.ok('sync')).room.result;
      assert.ok(hints.length > 0 && seed.length >= 32);
      for (const secret of [...hints, seed]) assert.ok(!shown.includes(secret), secret);
    }));

  test('no reply or event of a fight holds its seed before the end', async () => {
    const player = await hero({ current_map_id: 'training_ground' });
    const rival = await hero({ current_map_id: 'training_ground' });
    const fights = {
      battle: [() => startBattle(player), () => attackToTheEnd(player)],
      skirmish: [
        () => player.ok('skirmish', { action: 'start', monsterId: 'scarecrow' }),
        () => player.ok('skirmish', { action: 'leave' }),
      ],
      duel: [() => startDuel(player, rival), () => clock.pass(61_000)],
    };
    for (const [kind, [start, end]] of Object.entries(fights)) {
      const shown = JSON.stringify([await start!(), await player.ok('sync', { after: 0 })]);
      await end!();
      const { seed, seedHash } = (await player.ok('sync'))[kind];
      assert.deepEqual(
        [shown.includes(seedHash), typeof seed, shown.includes(seed)],
        [true, 'string', false],
        kind,
      );
    }
  });

  test('every broadcast is an object, private unless it is for the existing client, and within its budget', async () => {
    const pair = [
      await hero({ current_map_id: 'training_ground' }),
      await hero({ current_map_id: 'training_ground' }),
    ] as const;
    const all: Json[] = [];
    // A client listens on only one of a map's two topics.
    const listeners = (topic: string) =>
      ({ player: 1, map: 0 })[topic.split(':')[0]!] ?? pair.length;
    // Realtime's quota counts each broadcast once, and once more for each recipient.
    const cost = async (use: () => Promise<unknown>) => {
      const sent = await broadcastsDuring(use);
      all.push(...sent);
      return sent.reduce((sum, { topic }) => sum + 1 + listeners(topic), 0);
    };
    await startBattle(pair[0]);
    const costs = {
      stamina: await cost(() => pair[0].ok('consume-stamina', { amount: 1 })),
      attack: await cost(() => pair[0].ok('attack')),
      say: await cost(() => pair[0].ok('chat', { action: 'say', content: '얍' })),
    };
    await attackToTheEnd(pair[0]);
    const duel = await startDuel(...pair);
    const room = await startWordGame([...pair]);
    const blow = await cost(() =>
      firstIs(duel.currentTurnId, [...pair])[0].ok('duel-action', {
        action: 'attack',
        attackType: 'axe',
      }),
    );
    assert.deepEqual(
      { ...costs, blow, word: await cost(() => playWord([...pair], room)) },
      { stamina: 0, attack: 2, say: 4, blow: 4, word: 6 },
    );
    for (const message of all)
      assert.deepEqual(
        [message.payload.type, message.private],
        [message.event, !message.topic.startsWith('map:')],
      );
  });

  test('when Realtime has no partition the action commits, and sync has its event', async (t) => {
    const player = await hero({ current_map_id: 'training_ground' });
    t.after(() =>
      withDatabase(
        stack.superuserUrl,
        (admin) => admin`select local_stack.rotate_message_partitions()`,
      ),
    );
    await withDatabase(stack.superuserUrl, async (admin) => {
      for (const {
        name,
      } of await admin`select inhrelid::regclass::text as name from pg_inherits where inhparent = 'realtime.messages'::regclass`) {
        await admin.unsafe(`drop table ${name}`);
      }
    });
    assert.deepEqual(await broadcastsDuring(() => startBattle(player)), []);
    assert.partialDeepStrictEqual(await player.ok('sync', { after: 0 }), {
      seq: 1,
      events: [{ seq: 1, type: 'battle_log' }],
      battle: { result: 'ongoing' },
    });
  });

  test('events from many writers have no gaps, and sync pages through them', async () => {
    const [recipient, ...senders] = await atOnce(6, () =>
      hero({ whisper_charges: 42, crystal_tier: 'basic' }),
    );
    await withSettings({ lines_per_10_seconds: 42, lines_per_minute: 42 }, () =>
      atOnce(5, async (index) => {
        for (let sent = 0; sent < 42; sent++)
          await senders[index]!.ok('chat', {
            action: 'whisper',
            toId: recipient!.id,
            content: `${sent}`,
          });
      }),
    );
    const first = await recipient!.ok('sync', { after: 0 });
    const second = await recipient!.ok('sync', { after: 200 });
    assert.deepEqual([first.more, second.more, second.seq], [true, false, 210]);
    assert.deepEqual(
      [...first.events, ...second.events].map(({ seq }) => seq),
      Array.from({ length: 210 }, (_, at) => at + 1),
    );
    assert.equal((await recipient!.ok('sync', { after: 999 })).reset, true);
  });

  test('pruning follows the stated retention, and sync says what is gone', async () => {
    const player = await hero({ current_map_id: 'training_ground' });
    const { id } = (await player.ok('battle', { action: 'start', monsterId: 'scarecrow' }, 'key'))
      .battle;
    await attackToTheEnd(player);
    const { length: events } = await storedEvents(`player:${player.id}`);
    await withDatabase(stack.superuserUrl, async (admin) => {
      const [{ job }] =
        (await sql`select cron.schedule('madang-idle', '0 0 1 1 *', 'select') as job`) as Json;
      await admin`insert into cron.job_run_details (jobid, runid, start_time) values (${job}, -1, madang.clock())`;
    });
    const keptAfter = async (hours: number) => {
      await clock.pass(hours * 3_600_000);
      await sql`select madang.prune()`;
      const [kept] = await sql`select
        exists (select from madang.receipt where player_id = ${player.id}) as receipt,
        exists (select from madang.event where topic = ${`player:${player.id}`}) as events,
        exists (select from cron.job_run_details where runid = -1) as history,
        exists (select from madang.match where id = ${id}) as match,
        exists (select from madang.step where match_id = ${id}) as steps`;
      return Object.keys(kept!)
        .filter((name) => kept![name])
        .join(' ');
    };
    assert.equal(await keptAfter(0.9), 'receipt events history match steps');
    assert.equal(await keptAfter(23), 'events history match steps');
    assert.equal(await keptAfter(48), 'history match steps');
    assert.equal(await keptAfter(96), 'match steps');
    assert.equal(await keptAfter(0.2), '');
    assert.partialDeepStrictEqual(await player.ok('sync', { after: 0 }), {
      reset: true,
      seq: events,
      battle: null,
      player: { experience: 5 },
    });
    await startBattle(player);
    assert.partialDeepStrictEqual(await player.ok('sync', { after: events }), {
      reset: false,
      events: [{ seq: events + 1 }],
    });
  });
});
