// The package's chat while its function fails.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { type Json } from '../support/player.ts';
import { eventually } from '../support/wait.ts';
import { done } from './client-app.ts';
import { flakyApp } from './flaky-app.ts';

describe('the client package: chat in an outage', () => {
  test('with only chat down, a chat box reads its whispers one request at a time', async (t) => {
    const app = await flakyApp(t, { idlePollMs: 400 });
    app.set(503, 'chat');
    app.cleanUps.push(app.madang.chat.connect());
    const reads = () =>
      app.traffic.flatMap((entry) =>
        entry.kind === 'request' && (entry.body as Json).only === 'whispers' ? entry.id : [],
      );
    await eventually(() => reads().length >= 5);
    assert.equal(new Set(reads()).size, 1);
  });

  test('a gap in the chat whose first reading fails is read again', async (t) => {
    const app = await flakyApp(t, { idlePollMs: 400 });
    const { chatMessage } = done(await app.madang.call('chat', { action: 'say', content: '앞서' }));
    app.set(500, 'chat');
    app.cleanUps.push(app.madang.chat.connect());
    await eventually(() => app.madang.chat.getState().isJoined);
    const triedByThen = app.tried('chat').length;
    await eventually(() => app.tried('chat').length > triedByThen + 2);
    app.set('pass');
    await eventually(() =>
      app.madang.chat.getState().messages.some(({ id }) => id === chatMessage.id),
    );
  });
});
