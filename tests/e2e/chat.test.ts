import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertDocumentedEvent } from '../support/contract.ts';
import { type Json, warrior } from '../support/player.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { give, hero, profileOf } from './world.ts';

describe('chat', () => {
  test('a line reaches the map and its history as the plain text that it was', async () => {
    const [speaker, listener] = [await hero({ current_map_id: 'arena' }, warrior("<b>';--")), await hero()];
    const heard = await listener.follow('map:arena');
    const content = `<img src=x onerror="alert(1)"> &amp; \\u0000 %s {0} '); drop table profiles; --`;
    const { chatMessage } = await speaker.ok('chat', { action: 'say', content });
    const event = await eventually(() => heard[0]);
    assertDocumentedEvent('map:arena', event);
    assert.deepEqual(event, { ...chatMessage, type: 'chat_message', content, senderName: "<b>';--" });
    const { data } = await listener.supabase.rpc('get_recent_messages', { p_map_id: 'arena', p_limit: 1 });
    assert.deepEqual([data[0].content, data[0].sender_name], [content, "<b>';--"]);
  });

  test('a whisper costs a charge and reaches only the two players', async () => {
    const [sender, recipient, bystander] = [await hero(), await hero({ whisper_charges: 1, crystal_tier: 'advanced' }), await hero()];
    const [received, overheard] = [await recipient.follow(), await bystander.follow('map:starting_village')];
    const whisper = { action: 'whisper', to: recipient.name, content: '비밀 이야기' };
    await sender.refused('no_crystal', 'chat', whisper);
    await sender.ok('inventory', { action: 'use', inventoryId: await give(sender, 'crystal_basic') });
    await sender.ok('chat', whisper);
    assert.equal((await eventually(() => received[0])).content, '비밀 이야기');
    assert.equal((await profileOf(sender)).whisper_charges, 9);

    assert.equal((await recipient.ok('chat', { action: 'reply', content: '비밀 답장' })).chatMessage.recipientId, sender.id);
    await sender.refused('crystal_too_weak', 'chat', { action: 'reply', content: '또' });
    await sender.ok('chat', { action: 'say', content: '끝' });
    await eventually(() => overheard.length > 0);
    assert.deepEqual(overheard.map(({ content }) => content), ['끝']);

    const secrets = ({ data }: Json) => data.filter(({ content }: Json) => content.startsWith('비밀 ')).length;
    assert.equal(secrets(await recipient.supabase.from('chat_messages').select()), 2);
    assert.equal(secrets(await bystander.supabase.from('chat_messages').select()), 0);
    assert.equal(secrets(await recipient.supabase.rpc('get_recent_messages', { p_map_id: 'starting_village' })), 0);
  });

  test('one charge pays for one of five whispers sent at once', async () => {
    const [sender, recipient] = [await hero({ whisper_charges: 1, crystal_tier: 'basic' }), await hero()];
    const replies = await atOnce(5, () => sender.send('chat', { action: 'whisper', toId: recipient.id, content: '하나' }));
    assert.equal(replies.filter((reply) => reply.success).length, 1);
    assert.equal((await recipient.ok('sync', { after: 0 })).events.length, 1);
  });
});
