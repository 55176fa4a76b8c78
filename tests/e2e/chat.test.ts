import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, test } from 'node:test';
import { assertDocumentedEvent } from '../support/contract.ts';
import { type Json, type Player, warrior } from '../support/player.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { give, hero, profileOf, sql } from './world.ts';

describe('chat', () => {
  test('a line reaches the map and its history as the plain text that it was', async () => {
    const speaker = await hero({ current_map_id: 'arena' }, warrior("<b>';--"));
    const listener = await hero();
    const heard = await listener.follow('map:arena');
    const content = `<img src=x onerror="alert(1)"> &amp; \\u0000 %s {0} '); drop table profiles; --`;
    const { chatMessage } = await speaker.ok('chat', { action: 'say', content });
    const event = await eventually(() => heard[0]);
    assertDocumentedEvent('map:arena', event);
    assert.deepEqual(event, {
      ...chatMessage,
      type: 'chat_message',
      content,
      senderName: "<b>';--",
    });
    const { data } = await listener.supabase.rpc('get_recent_messages', {
      p_map_id: 'arena',
      p_limit: 1,
    });
    assert.deepEqual([data[0].content, data[0].sender_name], [content, "<b>';--"]);
  });

  test('a whisper costs a charge and reaches only the two players', async () => {
    const sender = await hero();
    const recipient = await hero({ whisper_charges: 1, crystal_tier: 'advanced' });
    const bystander = await hero();
    const received = await recipient.follow();
    const overheard = await bystander.follow('map:starting_village');
    const whisper = { action: 'whisper', to: recipient.name, content: '비밀 이야기' };
    await sender.refused('no_crystal', 'chat', whisper);
    await sender.ok('inventory', {
      action: 'use',
      inventoryId: await give(sender, 'crystal_basic'),
    });
    await sender.ok('chat', whisper);
    assert.equal((await eventually(() => received[0])).content, '비밀 이야기');
    assert.equal((await profileOf(sender)).whisper_charges, 9);

    assert.equal(
      (await recipient.ok('chat', { action: 'reply', content: '비밀 답장' })).chatMessage
        .recipientId,
      sender.id,
    );
    await sender.refused('crystal_too_weak', 'chat', { action: 'reply', content: '또' });
    await sender.ok('chat', { action: 'say', content: '끝' });
    await eventually(() => overheard.length > 0);
    assert.deepEqual(
      overheard.map(({ content }) => content),
      ['끝'],
    );

    const secrets = ({ data }: Json) =>
      data.filter(({ content }: Json) => content.startsWith('비밀 ')).length;
    assert.equal(secrets(await recipient.supabase.from('chat_messages').select()), 2);
    assert.equal(secrets(await bystander.supabase.from('chat_messages').select()), 0);
    assert.equal(
      secrets(
        await recipient.supabase.rpc('get_recent_messages', { p_map_id: 'starting_village' }),
      ),
      0,
    );
  });

  test("the history has the map's lines and the caller's whispers from any map, under the ids that they were sent with", async () => {
    const place = {
      current_map_id: `map-${randomUUID()}`,
      whisper_charges: 5,
      crystal_tier: 'basic',
    };
    const sender = await hero(place);
    const bystander = await hero(place);
    const absent = await hero({ current_map_id: `map-${randomUUID()}` });
    const said = (await sender.ok('chat', { action: 'say', content: '모두에게' })).chatMessage;
    const whispered = (
      await sender.ok('chat', { action: 'whisper', to: absent.name, content: '너에게만' })
    ).chatMessage;
    const history = async (player: Player, query = {}) =>
      (await player.ok('chat', { action: 'history', ...query })).messages;

    assert.deepEqual(await history(sender), [said, whispered]);
    assert.deepEqual(await history(absent), [whispered]);
    assert.deepEqual(await history(bystander), [said]);
    assert.deepEqual(await history(sender, { only: 'map' }), [said]);
    assert.deepEqual(await history(sender, { only: 'whispers' }), [whispered]);
    assert.deepEqual(await history(await hero(), { mapId: place.current_map_id }), [said]);
  });

  test('the history comes in pages that miss and repeat nothing, lines of the old client included', async () => {
    const map_id = `map-${randomUUID()}`;
    const player = await hero({ current_map_id: map_id });
    await sql`insert into chat_messages (map_id, sender_id, sender_name, message_type, content)
      select ${map_id}, ${player.id}, '옛', case when n % 3 = 0 then 'whisper' else 'normal' end, n from generate_series(1, 120) n`;
    const first = await player.ok('chat', { action: 'history' });
    await player.ok('chat', { action: 'say', content: '그 사이' });
    const second = await player.ok('chat', {
      action: 'history',
      before: first.nextBefore,
      limit: 70,
    });
    const lines: Json[] = [...second.messages, ...first.messages];
    assert.deepEqual([first.messages.length, second.nextBefore], [50, null]);
    assert.deepEqual(
      lines.map(({ content }) => Number(content)),
      Array.from({ length: 120 }, (_, index) => index + 1),
    );
    assert.equal(new Set(lines.map(({ id }) => id)).size, 120);
    assert.equal(
      (await player.post('chat', { action: 'history', limit: 201 })).reply.field,
      'limit',
    );
  });

  test('a mistyped whisper is neither broadcast nor stored', async () => {
    const player = await hero();
    const { message } = await player.refused('unknown_command', 'chat', {
      action: 'say',
      content: '/W 나래 비밀',
    });
    assert.match(message, /\/w 이름 내용/);
    assert.equal((await sql`select from chat_messages where sender_id = ${player.id}`).length, 0);
  });

  test('one charge pays for one of five whispers sent at once', async () => {
    const sender = await hero({ whisper_charges: 1, crystal_tier: 'basic' });
    const recipient = await hero();
    const replies = await atOnce(5, () =>
      sender.send('chat', { action: 'whisper', toId: recipient.id, content: '하나' }),
    );
    assert.equal(replies.filter((reply) => reply.success).length, 1);
    assert.equal((await recipient.ok('sync', { after: 0 })).events.length, 1);
  });
});
