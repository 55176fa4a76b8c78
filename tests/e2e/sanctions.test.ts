// Bans and mutes, which must bite while the player's token is still good.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { startBattle, startDuel, startWordGame } from '../support/games.ts';
import { madang } from '../support/madang.ts';
import { type Json, type Player, warrior } from '../support/player.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { done, openApp } from './client-app.ts';
import { belongings, calls, visitOf } from './legacy.ts';
import { admin, insertLines, say } from './operator.ts';
import { act } from './word-game.ts';
import { clock, env, hero, intercepted, newcomer, runJob, sql } from './world.ts';

const HOUR_MS = 3_600_000;
const WAYS_OUT: Record<string, [code: string, (player: Player) => Promise<unknown>]> = {
  'the operator’s ban': ['banned', ({ id }) => admin('ban', id, '--reason', 'test')],
  'a ban in the dashboard': [
    'banned',
    ({ id }) =>
      sql`update auth.users set banned_until = now() + interval '876000 h' where id = ${id}`,
  ],
  'a soft deletion': [
    'no_profile',
    ({ id }) => sql`update auth.users set deleted_at = now() where id = ${id}`,
  ],
  'a deletion': ['no_profile', ({ id }) => sql`delete from auth.users where id = ${id}`],
};

describe('bans and mutes', () => {
  for (const [way, [code, remove]] of Object.entries(WAYS_OUT)) {
    test(`after ${way}, the player can do nothing, and their duel and their word game go on without them`, async () => {
      const [gone, rival, third] = (await atOnce(3, () => hero())) as [Player, Player, Player];
      const { duelId } = await startDuel(gone, rival);
      const room = await startWordGame([gone, rival, third]);
      await remove(gone);

      await gone.refused(code, 'sync');
      await gone.refused(code, 'chat', { action: 'say', content: '아직 있다' });
      await gone.refused(code, 'word-room', { action: 'start', room_id: room.id });
      await gone.refused(code, 'social', { action: 'list' });
      const row = {
        map_id: 'starting_village',
        sender_id: gone.id,
        sender_name: '',
        content: '나',
      };
      assert.equal((await gone.supabase.from('chat_messages').insert(row)).status, 403);
      assert.deepEqual((await gone.supabase.from('chat_messages').select().limit(1)).data, []);
      await assert.rejects(gone.follow(`room:${room.id}`));

      const seen = await rival.ok('sync', { after: 0 });
      assert.equal(seen.events.at(-1).result.winnerId, rival.id);
      assert.match(seen.duel.battleLog.at(-1).message, /님의 이탈로 결투에서 승리/);
      assert.deepEqual(
        [seen.room.status, seen.room.host, seen.room.members.length],
        ['playing', rival.id, 2],
      );
      await act(third, 'leave', room.id);
      const verdict = way === 'a deletion' ? /was erased in part/ : /replay as recorded/;
      for (const id of [duelId, room.game_id])
        assert.match(await madang(env, 'replay', id), verdict);
    });
  }

  test('a ban says until when, closes every write of the old client, and ends by itself', async (t) => {
    const player = await hero({ current_map_id: 'training_ground' });
    const visit = await visitOf(player);
    const battle = await startBattle(player);
    await admin('ban', player.name, '--reason', '비밀 사유', '--for', '2h');
    const { message, until } = await player.refused('banned', 'attack');
    const korean = new Date(Math.ceil(until / 60_000) * 60_000 + 9 * HOUR_MS);
    assert.ok(
      message.includes(`${korean.getUTCDate()}일 ${korean.toISOString().slice(11, 16)}`),
      message,
    );
    assert.doesNotMatch(message, /비밀/);
    await eventually(async () => {
      await runJob('sweep');
      return (await sql`select from madang.match where id = ${battle.id} and ended_at is not null`)
        .length;
    });

    const open = (await sql`select name from madang.legacy_feature where is_open`).map(
      ({ name }) => name,
    );
    t.after(() => sql`update madang.legacy_feature set is_open = name = any (${open})`);
    await sql`update madang.legacy_feature set is_open = true`;
    const before = await belongings(player);
    for (const [name, { send, feature }] of calls) {
      const { error }: Json = await send(visit);
      if (feature) assert.equal(error?.details, 'banned', name);
    }
    assert.deepEqual(await belongings(player), before);

    await clock.pass(2 * HOUR_MS);
    await startBattle(player);
    await player.ok('attack');
  });

  test('a ban between a request’s load and its commit leaves the player in no match', async () => {
    const player = await newcomer();
    await intercepted(
      async (call, forward) => {
        if (call.path.endsWith('madang_commit') && call.body.includes(player.id))
          await admin('ban', player.id, '--reason', 'test');
        return forward(call);
      },
      () => player.refused('banned', 'word-room', { action: 'create' }),
    );
  });

  test('a banned player is off the leaderboards until they are let back, whoever banned them', async () => {
    const [player, app] = [await hero(), await newcomer()];
    await sql`insert into madang.word_standing
      select ${player.id}, week, '일등', 1e9, 1, 1 from unnest(array['-infinity', madang.korean_week(madang.clock())]) week`;
    await sql`insert into madang.rating values (${player.id}, 'word', '일등', 9000, 70, 1)`;
    const leads = async () => {
      const { all_time, this_week, ratings } = (await act(app, 'leaderboard')).leaderboard;
      return [all_time, this_week, ratings.top].map(
        (board: Json) => board[0]?.player_id === player.id,
      );
    };
    for (const [, ban] of Object.values(WAYS_OUT).slice(0, 2)) {
      assert.deepEqual(await leads(), [true, true, true]);
      await ban(player);
      assert.deepEqual(await leads(), [false, false, false]);
      assert.match(await admin('unban', player.id), /no longer banned/);
      await player.ok('sync');
    }
    await sql`delete from madang.word_standing where player_id = ${player.id}`;
    await sql`delete from madang.rating where player_id = ${player.id}`;
  });

  test('a mute stops lines, whispers and new names on both paths, and no game', async () => {
    const [player, nameless] = [
      await hero({ whisper_charges: 5, crystal_tier: 'advanced' }),
      await newcomer(),
    ];
    const friend = await hero({ whisper_charges: 5, crystal_tier: 'basic' });
    await friend.ok('chat', { action: 'whisper', toId: player.id, content: '안녕' });
    for (const { id } of [player, nameless]) await admin('mute', id, '--reason', 'spam');

    assert.match(
      (await player.refused('muted', 'chat', { action: 'say', content: '말' })).message,
      /영구/,
    );
    await player.refused('muted', 'chat', { action: 'whisper', toId: friend.id, content: '말' });
    await player.refused('muted', 'chat', { action: 'reply', content: '말' });
    assert.equal(await insertLines(player, ['말']), 'muted');
    assert.equal(
      await insertLines(player, ['말'], { message_type: 'whisper', recipient_name: friend.name }),
      'muted',
    );
    await nameless.refused('muted', 'character', { action: 'create', character: warrior() });
    const saved = await nameless.supabase.rpc('save_character', {
      p_user_id: nameless.id,
      p_character: warrior(),
    });
    assert.equal(saved.error?.details, 'muted');
    assert.equal((await player.ok('sync')).player.whisperCharges, 5);
    await startDuel(player, friend);

    await admin('unmute', player.name);
    assert.equal(await say(player, '말'), 'ok');
  });

  test('the package shows a ban for as long as it lasts', async (t) => {
    const app = await openApp(t);
    await admin('ban', app.id, '--reason', 'test', '--for', '1h');
    await app.madang.call('travel', { mapId: 'training_ground' });
    assert.match(app.madang.getState().ban!.message, /까지 이용이 정지/);
    await admin('unban', app.id);
    done(await app.madang.call('sync', {}));
    assert.equal(app.madang.getState().ban, null);
  });
});
