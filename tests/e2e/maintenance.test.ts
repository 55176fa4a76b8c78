// Maintenance, announcements, and a match that the operator ends.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertDocumentedEvent } from '../support/contract.ts';
import {
  attackToTheEnd,
  firstIs,
  startBattle,
  startDuel,
  startWordGame,
} from '../support/games.ts';
import { madang } from '../support/madang.ts';
import type { Json, Player } from '../support/player.ts';
import { eventually } from '../support/wait.ts';
import { wordFor } from '../support/words.ts';
import { NO_POLLS, openApp } from './client-app.ts';
import { admin, insertLines } from './operator.ts';
import { clearTheYard, clock, env, hero, runJob, sql } from './world.ts';

const HOUR_MS = 3_600_000;
const GRACE_MS = 10_000;
const fighter = () => hero({ current_map_id: 'training_ground' });
const pair = async () => [await fighter(), await fighter()] as [Player, Player];

async function underMaintenance(use: () => Promise<unknown>, ...options: string[]) {
  await admin('maintenance', 'on', ...options);
  try {
    await use();
  } finally {
    await admin('maintenance', 'off');
    await clock.pass(GRACE_MS);
  }
}

describe('maintenance', () => {
  test('every route but sync is refused with the message, and a repeat gets its first reply', async () => {
    const player = await hero();
    const first = await player.ok('consume-stamina', { amount: 1 }, 'before');
    await underMaintenance(
      async () => {
        const commands = {
          'consume-stamina': { amount: 1 },
          'word-room': { action: 'create' },
          social: { action: 'block', playerId: player.id },
        };
        for (const [name, body] of Object.entries(commands))
          assert.equal((await player.refused('maintenance', name, body)).message, '3시까지');
        assert.equal(await insertLines(player, ['직접']), 'maintenance');
        assert.deepEqual(await player.ok('consume-stamina', { amount: 1 }, 'before'), first);
        await admin('maintenance', 'on');
        assert.equal((await player.ok('sync')).maintenance.message, '3시까지');
        assert.match(await admin('maintenance'), /is on since .* 3시까지/);
      },
      '--message',
      '3시까지',
    );
    assert.equal((await player.ok('sync')).maintenance, null);
    await player.ok('consume-stamina', { amount: 1 });
  });

  test('after two hours of it every match stands where it stood, goes on, and replays', async () => {
    await clearTheYard();
    const [battler, skirmisher, duelists, speakers, waiter] = [
      await fighter(),
      await fighter(),
      await pair(),
      await pair(),
      await fighter(),
    ];
    const ids = await clock.stopped(async () => {
      const battle = await startBattle(battler);
      const duel = await startDuel(...duelists);
      const room = await startWordGame(speakers, { mode: 'rounds', rounds: 3 });
      await waiter.ok('word-room', { action: 'create', private: true });
      const { skirmish } = await skirmisher.ok('skirmish', {
        action: 'start',
        monsterId: 'scarecrow',
        count: 3,
      });
      const [{ x, y }] = skirmish.monsters;
      await skirmisher.ok('cast-spell', { skillId: 403, target: { x, y } });
      await clock.pass(1000);
      const standing = async () => {
        const { world, duel } = await duelists[0].ok('sync');
        const { room } = await speakers[0].ok('sync');
        const { skirmish } = await skirmisher.ok('sync');
        return {
          battle: (await battler.ok('sync')).battle.result,
          duelLeft: duel.turnDeadline - world.serverTime,
          turn: [room.turn_no, room.due_at - world.serverTime],
          isWaiting: (await waiter.ok('sync')).room !== null,
          skirmish: [skirmish.result, skirmish.mana, skirmish.monsters.map(({ hp }: Json) => hp)],
        };
      };
      const before = await standing();
      assert.deepEqual([before.duelLeft, before.isWaiting], [59_000, true]);
      await underMaintenance(async () => {
        for (let hour = 0; hour < 2; hour++) {
          await clock.pass(HOUR_MS);
          assert.equal((await runJob('sweep')).reply.settled, 0);
          assert.deepEqual(await standing(), before);
        }
      });
      assert.deepEqual(await standing(), before);
      await runJob('sweep');
      assert.equal((await sql`select from madang.match where due_at <= madang.clock()`).length, 0);
      assert.deepEqual(await standing(), before);

      await attackToTheEnd(battler);
      await clock.pass(1000);
      await skirmisher.ok('skirmish', { action: 'leave' });
      const word = { room_id: room.id, word: wordFor(room) };
      await firstIs(room.current_player, speakers)[0].ok('submit-word', word);
      await speakers[0].ok('word-room', { action: 'leave', room_id: room.id });
      await clock.pass(58_000);
      assert.notEqual((await duelists[0].ok('sync')).duel.result, 'ongoing');
      return [battle.id, duel.duelId, room.game_id, skirmish.id];
    });
    await clock.pass(60_000);
    for (const id of ids) assert.match(await madang(env, 'replay', id), /replay as recorded/);
  });

  test('the package hears of it, and of an announcement, without a poll', async (t) => {
    const [app, listener] = [await openApp(t, NO_POLLS), await hero()];
    const [everyone, map] = [
      await listener.follow('player:all'),
      await listener.follow('map-chat:starting_village'),
    ];
    await app.connect();
    await eventually(() => app.supabase.getChannels().every(({ state }) => state === 'joined'));

    await admin('announce', '<b>곧</b> 점검합니다', '--for', '10m');
    assert.equal(
      (await app.until(({ announcements }) => announcements[0])).text,
      '<b>곧</b> 점검합니다',
    );
    assert.equal((await eventually(() => map[0])).messageType, 'system');
    await underMaintenance(() => app.until(({ maintenance }) => maintenance));
    await app.until(({ maintenance }) => maintenance === null);
    await eventually(() => everyone.length === 3);
    for (const event of everyone) assertDocumentedEvent('player:all', event);
    assertDocumentedEvent('map-chat:starting_village', map[0]);

    await clock.pass(10 * 60_000);
    assert.deepEqual((await listener.ok('sync')).announcements, []);
    await admin('announce', '실수');
    await admin('announce', '--withdraw');
    assert.deepEqual((await listener.ok('sync')).announcements, []);
    await assert.rejects(admin('announce', '두\n줄'), /one line/);
  });
});

describe('end-match', () => {
  test('a duel ends with no winner, both are told, and both can fight again', async () => {
    const players = await pair();
    const { duelId } = await startDuel(...players);
    assert.match(await admin('end-match', duelId), /no winner\.\n.* is free\.\n.* is free/);
    for (const player of players) {
      const { duel, events } = await player.ok('sync', { after: 0 });
      assert.deepEqual(
        [duel, events.at(-1).type, events.at(-1).matchId],
        [null, 'match_cancelled', duelId],
      );
      await startBattle(player);
    }
    assert.match(await madang(env, 'replay', duelId), /as recorded.\nAn operator then ended it/);
    await assert.rejects(admin('end-match', duelId), /has ended already/);
  });

  test('what is not a whole id is refused, with where to find one', async () => {
    for (const id of ['nope', '0b9f2c54']) {
      await assert.rejects(admin('end-match', id), /whole id, as \.\/x admin player NAME lists it/);
      await assert.rejects(madang(env, 'replay', id), /whole id/);
    }
  });

  test('a word game is found by its own id, ranks nobody, and its steps go with its room', async () => {
    const players = await pair();
    const { id, game_id } = await startWordGame(players);
    await admin('end-match', game_id);
    assert.equal((await players[1].ok('sync')).room, null);
    assert.equal((await sql`select from madang.word_result where game_id = ${game_id}`).length, 0);
    await startWordGame(players);
    const steps = async () =>
      (await sql`select from madang.step where match_id = ${game_id}`).length;
    assert.equal(await steps(), 1);
    await sql`delete from madang.match where id = ${id}`;
    assert.equal(await steps(), 0);
  });

  test('an unreadable battle ends, and its player rests again', async (t) => {
    const player = await fighter();
    const { id } = await startBattle(player);
    t.after(() => sql`delete from madang.match where id = ${id}`);
    await sql`update madang.match set document = '[]' where id = ${id}`;
    await admin('end-match', id);
    await player.refused('not_in_battle', 'attack');
    await player.ok('travel', { mapId: 'starting_village' });
    assert.equal(
      (await sql`select from profiles where id = ${player.id} and rest_since is not null`).length,
      1,
    );
  });
});
