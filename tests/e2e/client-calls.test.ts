import assert from 'node:assert/strict';
import { describe, test, type TestContext } from 'node:test';
import type { MadangOptions } from '../../client/src/index.ts';
import { json, startProxy, type Handler } from '../support/proxy.ts';
import { done, openApp } from './client-app.ts';
import { sql, stack } from './world.ts';

/** An app whose next requests meet `mishaps`, one each. */
async function unluckyApp(t: TestContext, options: Partial<MadangOptions> = {}) {
  const mishaps: Handler[] = [];
  const keys: unknown[] = [];
  const proxy = await startProxy(stack.functionsUrl, (call, forward) => {
    if (call.path.endsWith('/consume-stamina')) keys.push(call.headers['idempotency-key']);
    return mishaps.shift()?.(call, forward) ?? forward(call);
  });
  t.after(proxy.stop);
  const app = await openApp(t, { functionsUrl: `${proxy.url}/functions/v1/`, ...options });
  const spent = async () =>
    (await sql`select max_stamina - stamina as spent from profiles where id = ${app.id}`)[0]!.spent;
  return { ...app, mishaps, keys, spent };
}

const loseReply: Handler = async (call, forward) => {
  await forward(call);
  throw new Error('lost');
};

describe('the client package: calls', () => {
  test('a refusal and a malformed body are results, and are not retried', async (t) => {
    const { madang, keys } = await unluckyApp(t);
    const tooMuch = await madang.call('consume-stamina', { amount: 500 });
    assert.ok(!tooMuch.success);
    assert.deepEqual(
      [tooMuch.status, tooMuch.code, tooMuch.message],
      [200, 'not_enough_stamina', '피로도가 부족합니다'],
    );
    const negative = await madang.call('consume-stamina', { amount: -1 });
    assert.ok(!negative.success);
    assert.deepEqual(
      [negative.status, negative.code, negative.field],
      [400, 'bad_request', 'amount'],
    );
    assert.equal(keys.length, 2);
    assert.notEqual(keys[0], keys[1]);
  });

  test('an action applies once through a lost reply, a 503, a gateway page and a reply cut short', async (t) => {
    const { madang, mishaps, keys, spent } = await unluckyApp(t, { retryForMs: 600_000 });
    mishaps.push(
      loseReply,
      async (call, forward) => {
        await forward(call);
        return json({ success: false, code: 'unavailable', message: '' }, 503);
      },
      async () => ({ status: 502, body: '<h1>Bad gateway</h1>' }),
      async (call, forward) => ({ status: 200, body: (await forward(call)).body.slice(0, 9) }),
    );
    assert.equal(done(await madang.call('consume-stamina', { amount: 7 })).consumed, 7);
    assert.deepEqual(keys, Array(5).fill(keys[0]));
    assert.equal(await spent(), 7);
  });

  test('an attempt that hangs is given up and made again', async (t) => {
    const { madang, mishaps, keys, spent } = await unluckyApp(t, {
      timeoutMs: 1500,
      retryForMs: 600_000,
    });
    mishaps.push(async (call, forward) => {
      await forward(call);
      return new Promise(() => {});
    });
    done(await madang.call('consume-stamina', { amount: 7 }));
    assert.ok(keys.length >= 2);
    assert.equal(await spent(), 7);
  });

  test('a call that gives up hands back the key with which to try again', async (t) => {
    const { madang, mishaps, spent } = await unluckyApp(t, { retryForMs: 0 });
    mishaps.push(loseReply);
    const lost = await madang.call('consume-stamina', { amount: 7 });
    assert.ok(!lost.success);
    assert.deepEqual([lost.status, lost.code], [0, 'unreachable']);
    done(await madang.call('consume-stamina', { amount: 7 }, { key: lost.key }));
    assert.equal(await spent(), 7);
  });

  test('an abort ends the retries', async (t) => {
    const { madang, mishaps, keys } = await unluckyApp(t);
    const controller = new AbortController();
    mishaps.push(async () => {
      controller.abort();
      return json({}, 503);
    });
    const aborted = await madang.call(
      'consume-stamina',
      { amount: 7 },
      { signal: controller.signal },
    );
    assert.equal(!aborted.success && aborted.code, 'aborted');
    assert.equal(keys.length, 1);
  });

  test('a refused token is refreshed once', async (t) => {
    const { madang, mishaps, keys } = await unluckyApp(t);
    const spoilToken: Handler = (call, forward) =>
      forward({ ...call, headers: { ...call.headers, authorization: 'Bearer spoilt' } });
    mishaps.push(spoilToken);
    done(await madang.call('consume-stamina', { amount: 7 }));
    mishaps.push(spoilToken, spoilToken);
    const refused = await madang.call('consume-stamina', { amount: 7 });
    assert.equal(!refused.success && refused.code, 'unauthorized');
    assert.equal(keys.length, 4);
  });

  test('a retry is never sent as the next player to sign in', async (t) => {
    const { madang, mishaps, keys, signUp } = await unluckyApp(t);
    mishaps.push(async () => {
      await signUp();
      return json({}, 503);
    });
    const dropped = await madang.call('consume-stamina', { amount: 7 });
    assert.equal(!dropped.success && dropped.code, 'unauthorized');
    assert.equal(keys.length, 1);
  });

  test('a slow snapshot does not undo a later move', async (t) => {
    const { madang, mishaps } = await unluckyApp(t);
    done(await madang.call('travel', { mapId: 'training_ground' }));
    done(await madang.call('battle', { action: 'start', monsterId: 'scarecrow' }));
    let moved: unknown;
    mishaps.push(async (call, forward) => {
      const old = await forward(call);
      const { battle, player } = done(await madang.call('cast-spell', { spellId: 'fireball' }));
      moved = { battle, player };
      return old;
    });
    assert.equal(done(await madang.call('sync', {})).battle?.turn, 1);
    const { battle, player } = madang.getState();
    assert.deepEqual({ battle, player }, moved);
  });
});
