// What a chat line may hold, how fast lines may come, and who can write to a map's topics.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, test } from 'node:test';
import { atOnce, eventually } from '../support/wait.ts';
import { legacy } from './legacy.ts';
import { insertLines, say } from './operator.ts';
import { clock, hero, sql } from './world.ts';

const REFUSED = [
  ...['\u0085', '\u2028', '\u2029', '\u202E', '\u2066', '\u200F', '\u061C'].map(
    (mark) => `앞${mark}뒤`,
  ),
  ...[
    '\u3164',
    '\u2800\u2800',
    '\u200B \u200D',
    '\uFE0F',
    '\u115F\u1160',
    '\u{E0020}',
    '\u034F',
    '\u3000\uFFA0',
  ],
];
const EMOJI = ['👨‍👩‍👧‍👦', '❤️', '1️⃣', '🏳️‍🌈', '🏴󠁧󠁢󠁥󠁮󠁧󠁿', '👍🏽', '🇰🇷', 'می\u200Cخواهم'];

const aloneOnAMap = async () => {
  const mapId = `map-${randomUUID()}`;
  return { mapId, player: await hero({ current_map_id: mapId }) };
};

describe('chat lines', () => {
  test('a line that breaks, turns the text round or looks blank is refused on both paths', async () => {
    const { player } = await aloneOnAMap();
    for (const line of REFUSED) {
      const codes = [await say(player, line), await insertLines(player, [line])];
      assert.deepEqual(codes, ['invalid_message', 'invalid_message'], JSON.stringify([...line]));
    }
  });

  test('emoji sequences arrive whole on both paths', async () => {
    const { player } = await aloneOnAMap();
    for (const line of EMOJI) assert.equal(await say(player, line), 'ok');
    await clock.pass(10_000);
    assert.equal(await insertLines(player, EMOJI), 'ok');
    const { messages } = await player.ok('chat', { action: 'history' });
    assert.deepEqual(
      messages.map(({ content }: { content: string }) => content),
      [...EMOJI, ...EMOJI],
    );
  });

  test('a player has 8 lines in 10 s and 30 in a minute, over both paths and however they are sent', () =>
    clock.stopped(async () => {
      const { player } = await aloneOnAMap();
      const stored = async () =>
        (await sql`select from chat_messages where sender_id = ${player.id}`).length;
      assert.equal(await insertLines(player, Array(60).fill('도배')), 'too_fast');
      await atOnce(20, (at) => (at % 2 ? say(player, '도배') : insertLines(player, ['도배'])));
      assert.equal(await stored(), 8);
      for (let burst = 0; burst < 4; burst++) {
        await clock.pass(10_000);
        await atOnce(9, () => say(player, '도배'));
      }
      assert.equal(await stored(), 30);
      const { until } = await player.refused('too_fast', 'chat', { action: 'say', content: '또' });
      assert.equal(until - (await player.ok('sync')).world.serverTime, 20_000);
      await clock.pass(20_000);
      assert.equal(await say(player, '또'), 'ok');
    }));

  test('only the server is heard on map-chat, and the public topic has its lines while the switch is on', async (t) => {
    const { player, mapId } = await aloneOnAMap();
    const forger = await hero();
    const [guarded, open] = [
      await player.follow(`map-chat:${mapId}`),
      await player.follow(`map:${mapId}`),
    ];
    // A broad policy of the project's own must not open it.
    await sql`create policy anyone on realtime.messages for insert to authenticated with check (true)`;
    t.after(() => sql`drop policy anyone on realtime.messages`);
    await forger.follow(`map-chat:${mapId}`);
    const [channel] = forger.supabase.getChannels();
    const payload = { content: '가짜' };
    await channel!.send({ type: 'broadcast', event: 'chat_message', payload });
    await channel!.httpSend('chat_message', payload).catch(() => {});

    await say(player, '함수로');
    await insertLines(player, ['테이블로']);
    await legacy('broadcast', 'off');
    await say(player, '스위치 끈 뒤');
    await legacy('broadcast', 'on');
    await say(player, '끝');
    await eventually(() => [guarded, open].every((heard) => heard.at(-1)?.content === '끝'));
    assert.deepEqual(
      [guarded, open].map((heard) => heard.map(({ content }) => content)),
      [
        ['함수로', '테이블로', '스위치 끈 뒤', '끝'],
        ['함수로', '끝'],
      ],
    );
  });
});
