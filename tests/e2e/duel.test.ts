import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertDocumentedEvent } from '../support/contract.ts';
import { firstIs, startDuel } from '../support/games.ts';
import type { Json, Player } from '../support/player.ts';
import type { Handler } from '../support/proxy.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { clock, hero, intercepted, profileOf, runJob, sql, storedEvents } from './world.ts';

const BLOW = { action: 'attack', attackType: 'axe' };
const types = (events: Json[]) => events.map(({ type }) => type);

describe('duels', () => {
  test('two players fight to a knockout, and each hears every move', async () => {
    const pair = [await hero(), await hero()] as const;
    const heard = await Promise.all(pair.map((player) => player.follow()));
    let duel = await startDuel(...pair);
    const moves: Json[] = [];
    let last;
    while (duel.result === 'ongoing') {
      const [mover, waiter] = firstIs(duel.currentTurnId, [...pair]);
      await waiter.refused('not_your_turn', 'duel-action', BLOW);
      last = await mover.ok('duel-action', BLOW);
      duel = last.duel;
      moves.push(last.action);
    }
    assert.deepEqual(
      [last.result.reason, last.result.winnerId, last.action.targetHpAfter],
      ['knockout', last.action.actorId, 0],
    );

    for (const [index, events] of heard.entries()) {
      await eventually(() => events.at(-1)?.type === 'duel_end');
      assert.deepEqual(types(events), [
        'duel_request',
        'duel_start',
        ...moves.map(() => 'duel_action'),
        'duel_end',
      ]);
      assert.deepEqual(
        events.slice(2, -1).map(({ action }) => action),
        moves,
      );
      assert.deepEqual(
        events.map(({ seq }) => seq),
        events.map((_, at) => at + 1),
      );
      for (const event of events) assertDocumentedEvent('player:', event);
      assert.equal(
        (
          await sql`select weapon->'axe' as axe from proficiencies where user_id = ${pair[index]!.id}`
        )[0]!.axe,
        1,
      );
    }
  });

  test('two who challenge each other at once get one duel, and pay once', () =>
    clock.stopped(async () => {
      for (let round = 0; round < 5; round++) {
        const pair = [await hero(), await hero()];
        const replies = await atOnce(2, (index) =>
          pair[index]!.ok('duel', { action: 'request', targetId: pair[1 - index]!.id }),
        );
        const [duel, ...more] = replies.flatMap((reply) => reply.duel ?? []);
        assert.deepEqual(more, []);
        for (const player of pair) {
          const state = await player.ok('sync');
          assert.deepEqual(
            [state.duel.duelId, state.challenges, state.player.stamina],
            [duel.duelId, [], 95],
          );
        }
      }
    }));

  test('a player who accepts three challenges at once is in one duel', () =>
    clock.stopped(async () => {
      const [target, ...rivals] = await atOnce(4, () => hero());
      for (const rival of rivals)
        await rival.ok('duel', { action: 'request', targetId: target!.id });
      const replies = await atOnce(3, (index) =>
        target!.send('duel', { action: 'respond', challengerId: rivals[index]!.id, accept: true }),
      );
      assert.equal(replies.filter((reply) => reply.success).length, 1);
      const stamina = await Promise.all(
        rivals.map(async (rival) => (await profileOf(rival)).stamina),
      );
      assert.deepEqual(
        stamina,
        replies.map((reply) => (reply.success ? 95 : 105)),
      );
    }));

  test('the loser cannot hold off a knockout by writing their own row', async () => {
    const pair = [await hero(), await hero()] as const;
    let duel = await startDuel(...pair);
    const interfere: Handler = async (call, forward) => {
      const stay = ({ supabase, id }: Player) =>
        supabase
          .from('profiles')
          .update({ current_map_id: 'starting_village' })
          .eq('id', id)
          .throwOnError();
      if (call.path.endsWith('madang_commit')) await Promise.all(pair.map(stay));
      return forward(call);
    };
    await intercepted(interfere, async () => {
      while (duel.result === 'ongoing')
        duel = (await firstIs(duel.currentTurnId, [...pair])[0].ok('duel-action', BLOW)).duel;
    });
    assert.equal((await storedEvents(`player:${pair[0].id}`)).at(-1).result.reason, 'knockout');
  });

  test('a challenge is declined, cancelled, or lapses after 30 s', async () => {
    const [challenger, target] = [await hero(), await hero()];
    const challenge = () => challenger.ok('duel', { action: 'request', targetId: target.id });
    await challenge();
    await target.ok('duel', { action: 'respond', challengerId: challenger.id, accept: false });
    await clock.pass(30_000);
    await challenge();
    await challenger.ok('duel', { action: 'cancel' });
    await clock.pass(30_000);
    await challenge();
    assert.equal((await target.ok('sync')).challenges.length, 1);
    await clock.pass(30_001);
    await target.refused('no_challenge', 'duel', {
      action: 'respond',
      challengerId: challenger.id,
      accept: true,
    });
    await clock.pass(60_000);
    await challenge();
    const expected = [
      'duel_request',
      'duel_response',
      'duel_request',
      'duel_cancel',
      'duel_request',
      'duel_request',
    ];
    for (const { id } of [challenger, target])
      assert.deepEqual(types(await storedEvents(`player:${id}`)), expected);
  });

  test('the sweep and both players race to a turn timeout, which ends the duel once', async () => {
    const pair = [await hero(), await hero()] as const;
    const [idler, winner] = firstIs((await startDuel(...pair)).currentTurnId, [...pair]);
    await clock.pass(61_000);
    await Promise.all([runJob('sweep'), idler.send('duel-action', BLOW), winner.ok('sync')]);
    const events = await storedEvents(`player:${winner.id}`);
    assert.deepEqual(types(events), ['duel_request', 'duel_start', 'duel_end']);
    assert.deepEqual(
      [events[2].result.reason, events[2].result.winnerId],
      ['disconnect', winner.id],
    );
    assert.match((await winner.ok('sync')).duel.battleLog.at(-1).message, /님의 시간 초과로/);
  });
});
