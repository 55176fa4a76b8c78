// A copy of a player's data, and its erasure.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, test } from 'node:test';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { attackToTheEnd, firstIs, openRoom, startBattle, startDuel } from '../support/games.ts';
import { madang } from '../support/madang.ts';
import { connectTo, type Json, type Player } from '../support/player.ts';
import { wordFor } from '../support/words.ts';
import { admin } from './operator.ts';
import { env, hero, sql, stack, storedEvents } from './world.ts';

const PLACE = { current_map_id: 'training_ground', whisper_charges: 9, crystal_tier: 'advanced' };
const NOBODY = '(탈퇴한 사용자)';

/** The tables of every schema in which some row holds that text. */
const tablesWith = (text: string) =>
  withDatabase(stack.superuserUrl, async (root) => {
    const tables =
      await root`select schemaname, tablename from pg_tables where schemaname !~ '^(pg_|information_)' order by 1, 2`;
    const found = [];
    for (const { schemaname, tablename } of tables) {
      const rows =
        await root`select from only ${root(schemaname)}.${root(tablename)} t where strpos(t::text, ${text}) > 0 limit 1`;
      if (rows.length > 0) found.push(`${schemaname}.${tablename}`);
    }
    return found;
  });

/** Leaves the first one's name wherever play can put it, with a duel and a word game still running. */
async function playTogether(leaver: Player, friend: Player, secret: string) {
  const both = [leaver, friend];
  await leaver.ok('chat', { action: 'say', content: secret }, 'a');
  await leaver.ok('chat', { action: 'whisper', toId: friend.id, content: secret }, 'b');
  await friend.ok('chat', { action: 'whisper', to: leaver.name, content: '답장' }, 'c');
  await leaver.ok('social', {
    action: 'report',
    playerId: friend.id,
    reason: 'chat',
    note: secret,
  });
  await friend.ok('social', { action: 'report', playerId: leaver.id, reason: 'chat' });
  await admin('grant', 'gold', leaver.name, '70', '--reason', `for ${leaver.name}`);
  await startBattle(leaver);
  await attackToTheEnd(leaver);

  let duel = await startDuel(leaver, friend);
  while (duel.result === 'ongoing') {
    const blow = { action: 'attack', attackType: 'great_sword' };
    ({ duel } = await firstIs(duel.currentTurnId, both)[0].ok('duel-action', blow, randomUUID()));
  }
  const room_id = await openRoom(both, { mode: 'rounds', rounds: 3 });
  let { room } = await leaver.ok('word-room', { action: 'start', room_id });
  while (room.status === 'playing') {
    const word = { room_id, word: wordFor(room) };
    ({ room } = await firstIs(room.current_player, both)[0].ok('submit-word', word, randomUUID()));
  }
  await friend.ok('word-room', { action: 'ready', room_id, ready: true }, 'd');
  await leaver.ok('word-room', { action: 'start', room_id });
  await startDuel(leaver, friend);
  return [duel.duelId, room.result.game_id];
}

const WAYS: Record<string, (player: Player) => Promise<unknown>> = {
  'admin erase': ({ name }) => admin('erase', name, '--yes'),
  "Auth's own deletion": async ({ id }) =>
    assert.ifError((await connectTo(env, env.SUPABASE_SECRET_KEY).auth.admin.deleteUser(id)).error),
};

describe('erasure', () => {
  for (const [way, erase] of Object.entries(WAYS)) {
    test(`after ${way} no table holds their name or their lines, and their friend has lost nothing`, async () => {
      const [leaver, friend, secret] = [await hero(PLACE), await hero(PLACE), randomUUID()];
      const finished = await playTogether(leaver, friend, secret);
      const topic = `player:${friend.id}`;
      const eventsBefore = (await storedEvents(topic)).length;
      const before = await tablesWith(leaver.name);
      for (const table of [
        'match',
        'step',
        'event',
        'receipt',
        'word_result',
        'player_report',
        'audit',
        'ledger',
      ])
        assert.ok(before.includes(`madang.${table}`), table);

      await erase(leaver);
      assert.equal((await storedEvents(topic)).length, eventsBefore);
      const { duel, room } = await friend.ok('sync');
      assert.deepEqual([duel.result, duel.player1.name], ['player2_win', NOBODY]);
      assert.equal(room.result.winner, friend.id);
      const { history } = await friend.ok('word-room', { action: 'history' });
      assert.deepEqual(
        history.map((game: Json) => game.final_scores[leaver.id].name),
        [NOBODY, NOBODY],
      );
      assert.deepEqual([await tablesWith(leaver.name), await tablesWith(secret)], [[], []]);
      assert.equal(
        (await sql`select from madang.ledger_mismatch where player_id = ${leaver.id}`).length,
        0,
      );
      assert.match(await admin('ledger', leaver.id), /gold +\+70 /);
      for (const id of [...finished, duel.duelId, room.result.game_id])
        assert.match(await madang(env, 'replay', id), /record was erased/);
    });
  }

  test('a record that holds only their id can still be replayed', async () => {
    const [host, guest, kicked] = [await hero(), await hero(), await hero()];
    const room_id = await openRoom([host, guest, kicked]);
    await host.ok('word-room', { action: 'kick', room_id, player_id: kicked.id });
    await host.ok('word-room', { action: 'start', room_id });
    await guest.ok('word-room', { action: 'leave', room_id });
    const { room } = await host.ok('sync');
    await admin('erase', kicked.id, '--yes');
    assert.match(await madang(env, 'replay', room.result.game_id), /replay as recorded/);
  });

  test('a name that is also a word of the records, or of JSON, spoils no record', async () => {
    const record = (name: string) => ({
      status: 'active',
      list: [1, 7, 2],
      name,
      senderName: name,
      message: `${name}님이 친구님을 이겼다. 친구님이 ${name}님을 이겼다`,
      others: '손님ab12님이 검은 손님을 이겼다',
      end: `게임이 종료되었습니다! 승자: 친구, ${name}`,
    });
    for (const name of ['active', '7', 'a"b\\', '(.*)[', '용 사', '^$|{1}', '손']) {
      const [{ compact, spaced }] = (await sql`
        select madang.without_names(text, array[${name}]) as compact, madang.without_names(text::jsonb::text, array[${name}]) as spaced
        from cast(${JSON.stringify(record(name))} as text) text`) as Json;
      for (const text of [compact, spaced])
        assert.deepEqual(JSON.parse(text), record(NOBODY), name);
    }
  });

  test("nothing goes without --yes, or while a table of the project's own holds on to them", async (t) => {
    const player = await hero();
    await (await hero()).ok('social', { action: 'report', playerId: player.id, reason: 'chat' });
    await assert.rejects(admin('erase', player.name), /against them \(1 open\).*add --yes/);
    await sql`create table public.purchases (buyer uuid references profiles, won integer)`;
    t.after(() => sql`drop table public.purchases`);
    await sql`insert into purchases values (${player.id}, 9900)`;
    await assert.rejects(admin('erase', player.name, '--yes'), /own table purchases refers to/);
    assert.equal((await player.ok('sync')).player.name, player.name);
    assert.deepEqual(JSON.parse(await admin('export', player.id)).tables['public.purchases'], [
      { buyer: player.id, won: 9900 },
    ]);
  });

  test("an export has every table that holds them, and no seed, reporter or opponent's belongings", async () => {
    const [player, friend] = [await hero(PLACE), await hero(PLACE)];
    await playTogether(player, friend, '비밀');
    const printed = await admin('export', player.name);
    const { tables } = JSON.parse(printed);
    // Auth's sessions, Realtime's copies, and two tables that are given as parts of others.
    const holding = (await tablesWith(player.id)).filter(
      (name) => !/^(auth\.(?!users)|realtime\.|madang\.(step|stream)$)/.test(name),
    );
    for (const name of holding) assert.ok(tables[name]?.length > 0, name);
    const [{ seed }] = (await sql`
      select document#>>'{state,dice,seed}' as seed from madang.match join madang.seat on match_id = id
      where player_id = ${player.id} and slot = 'fight'`) as Json;
    assert.match(seed, /^\w{64}$/);
    assert.ok(!printed.includes(seed) && !printed.includes('password'));

    const reportOfThem = tables['madang.player_report'].find(({ lines }: Json) => lines);
    assert.ok(!JSON.stringify(reportOfThem).includes(friend.id));
    const copies = tables['madang.match'].flatMap(({ steps }: Json) =>
      steps.flatMap((step: string) => JSON.parse(step).players ?? []),
    );
    assert.deepEqual([...new Set(copies.map(({ id }: Json) => id))], [player.id]);
  });
});
