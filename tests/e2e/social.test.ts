// Blocks and reports.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, test } from 'node:test';
import { startDuel, startWordGame } from '../support/games.ts';
import { madang } from '../support/madang.ts';
import type { Json, Player } from '../support/player.ts';
import { atOnce } from '../support/wait.ts';
import { admin, insertLines, say } from './operator.ts';
import { act } from './word-game.ts';
import { clearTheYard, clock, env, hero, newcomer, sql, storedEvents } from './world.ts';

async function neighbours() {
  const place = {
    current_map_id: `map-${randomUUID()}`,
    whisper_charges: 9,
    crystal_tier: 'advanced',
  };
  return [await hero(place), await hero(place), await hero(place)] as const;
}
const block = (blocker: Player, { id }: { id: string }, action = 'block') =>
  blocker.ok('social', { action, playerId: id });
const report = (reporter: Player, { id }: { id: string }, rest = {}) =>
  reporter.send('social', { action: 'report', playerId: id, reason: 'chat', ...rest });
const reportAgainst = async ({ id }: Player) =>
  String(
    (await sql`select max(id) as id from madang.player_report where accused_id = ${id}`)[0]!.id,
  );
const contents = (lines: Json[]) => lines.map(({ content }) => content);

describe('blocks and reports', () => {
  test('nothing from a blocked player arrives, and all seems to them to have worked', async () => {
    const [victim, pest, bystander] = await neighbours();
    await bystander.ok('chat', { action: 'whisper', toId: victim.id, content: '친구' });
    assert.deepEqual((await block(victim, pest)).blocked, [{ id: pest.id, name: pest.name }]);

    await pest.ok('chat', { action: 'whisper', to: victim.name, content: '귓말' });
    assert.equal(
      await insertLines(pest, ['직접'], { message_type: 'whisper', recipient_name: victim.name }),
      'ok',
    );
    assert.equal(await say(pest, '외침'), 'ok');
    await pest.ok('duel', { action: 'request', targetId: victim.id });
    const [theirs, ours] = [await pest.ok('sync'), await victim.ok('sync', { after: 0 })];
    assert.deepEqual(
      [theirs.challenges.length, theirs.player.whisperCharges, theirs.blocked],
      [1, 7, []],
    );
    assert.deepEqual(
      [ours.challenges, contents(ours.events), ours.blocked],
      [[], ['친구'], [pest.id]],
    );
    await victim.refused('no_challenge', 'duel', {
      action: 'respond',
      challengerId: pest.id,
      accept: true,
    });
    await pest.ok('duel', { action: 'cancel' });
    assert.equal((await storedEvents(`player:${victim.id}`)).length, 1);

    const history = async (player: Player) =>
      contents((await player.ok('chat', { action: 'history' })).messages);
    assert.deepEqual(await history(victim), ['친구']);
    assert.deepEqual(await history(pest), ['귓말', '직접', '외침']);
    assert.deepEqual(await history(bystander), ['친구', '외침']);
    assert.deepEqual(
      (await victim.supabase.from('chat_messages').select().eq('sender_id', pest.id)).data,
      [],
    );
    const p_map_id = ours.player.currentMapId;
    assert.deepEqual((await victim.supabase.rpc('get_recent_messages', { p_map_id })).data, []);
    assert.equal(
      (await victim.ok('chat', { action: 'reply', content: '답' })).chatMessage.recipientId,
      bystander.id,
    );

    await victim.refused('blocked', 'chat', {
      action: 'whisper',
      toId: pest.id,
      content: '약올리기',
    });
    await victim.refused('blocked', 'duel', { action: 'request', targetId: pest.id });
    assert.deepEqual((await block(victim, pest, 'unblock')).blocked, []);
    await startDuel(victim, pest);
  });

  test('a quick match keeps the two apart, whoever came first', async () => {
    await clearTheYard();
    const [blocker, blocked] = [await newcomer(), await newcomer()];
    await block(blocker, blocked);
    for (const order of [
      [blocker, blocked],
      [blocked, blocker],
    ]) {
      const ids: string[] = [];
      for (const player of order) ids.push((await act(player, 'quick-match')).room.id);
      assert.notEqual(ids[0], ids[1]);
      assert.equal((await act(blocked, 'list')).rooms.length, 1);
      await act(order[1]!, 'leave', ids[1]);
      await order[1]!.refused('room_not_found', 'word-room', { action: 'join', room_id: ids[0] });
      await act(order[0]!, 'leave', ids[0]);
    }
  });

  test('a player blocks at most 200, and only other players', async () => {
    const [player, other] = [await newcomer(), await newcomer()];
    await player.refused('not_yourself', 'social', { action: 'block', playerId: player.id });
    await player.refused('unknown_player', 'social', { action: 'block', playerId: randomUUID() });
    const ids =
      await sql`insert into auth.users (id) select gen_random_uuid() from generate_series(1, 199) returning id`;
    await sql`insert into madang.block select ${player.id}, unnest(${ids.map(({ id }) => id)}::uuid[])`;
    const last = [other, await newcomer(), await newcomer()];
    const replies = await atOnce(3, (at) =>
      player.send('social', { action: 'block', playerId: last[at]!.id }),
    );
    assert.deepEqual(replies.map(({ code }) => code).sort(), [
      'too_many_blocks',
      'too_many_blocks',
      undefined,
    ]);
    await sql`delete from auth.users where id in ${sql(ids.map(({ id }) => id))}`;
  });

  test('a report holds what the reporter could see, and keeps its matches until it is closed', async () => {
    const [victim, accused, bystander] = await neighbours();
    await say(accused, '모두에게 한 욕');
    await accused.ok('chat', { action: 'whisper', toId: victim.id, content: '너에게 한 욕' });
    await accused.ok('chat', { action: 'whisper', toId: bystander.id, content: '남의 비밀' });
    const { duelId } = await startDuel(accused, victim);
    const room = await startWordGame([victim, accused]);
    assert.equal((await report(bystander, accused, { matchId: duelId })).code, 'unknown_match');
    assert.ok((await report(victim, accused, { note: '\u001b[2J\u202e심해요' })).success);
    assert.equal((await report(victim, accused)).code, 'already_reported');
    const id = await reportAgainst(accused);
    assert.match(
      await admin('reports', '--limit', '1000'),
      new RegExp(`${id} .* chat +${accused.name} +by ${victim.name} +lines: 2, matches: 2`),
    );

    await clearTheYard();
    await clock.pass(8 * 24 * 3_600_000);
    await sql`select madang.prune()`;
    const shown = await admin('reports', 'show', id);
    for (const text of [
      '모두에게 한 욕',
      '너에게 한 욕',
      '\\u{1b}[2J\\u{202e}심해요',
      `replay ${duelId}`,
      `replay ${room.game_id}`,
    ])
      assert.ok(shown.includes(text), `${text} in ${shown}`);
    assert.doesNotMatch(shown, /남의 비밀/);
    assert.match(await madang(env, 'replay', room.game_id), /replay as recorded/);

    await admin('reports', 'close', id, '--note', 'muted for a day');
    assert.doesNotMatch(await admin('reports', '--limit', '1000'), new RegExp(accused.name));
    assert.match(await admin('reports', 'show', id), /muted for a day/);
    await sql`select madang.prune()`;
    assert.equal((await sql`select from madang.match where id = ${duelId}`).length, 0);
  });

  test('a player reports at most ten others in a day, even all at once', async () => {
    const reporter = await newcomer();
    const others =
      await sql`insert into auth.users (id) select gen_random_uuid() from generate_series(1, 12) returning id`;
    const replies = await atOnce(12, (at) => report(reporter, others[at] as Json));
    assert.deepEqual(
      replies.flatMap(({ code }) => code ?? []),
      ['too_many_reports', 'too_many_reports'],
    );
  });
});
