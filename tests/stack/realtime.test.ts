// The relay, judged by unmodified supabase-js. That a message did not arrive is shown by a later one that did.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { afterEach, describe, test } from 'node:test';
import type { RealtimeChannelOptions, SupabaseClient } from '@supabase/supabase-js';
import { SignJWT } from 'jose';
import { WebSocket } from 'ws';
import { client, eventually, project, stackForFile } from './fixture.ts';

const { stack, sql } = await stackForFile(
  project(`
    create table seats (topic text, player uuid, speaks boolean);
    grant select on seats to authenticated;
    create policy hear on realtime.messages for select to authenticated
      using (exists (select from public.seats s where s.topic = realtime.topic() and player = auth.uid()));
    create policy speak on realtime.messages for insert to authenticated
      with check (exists (select from public.seats s where s.topic = realtime.topic() and player = auth.uid() and speaks));`),
);

const clients: SupabaseClient[] = [];
afterEach(() => Promise.all(clients.splice(0).map((supabase) => supabase.removeAllChannels())));

function tokenFor(player: string, lifetime = '1h') {
  return new SignJWT({ role: 'authenticated', sub: player })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime(lifetime)
    .sign(Buffer.from(stack.jwtSecret));
}

async function seat(topic: string, speaks = true, lifetime?: string) {
  const player = randomUUID();
  await sql`insert into seats values (${topic}, ${player}, ${speaks})`;
  return tokenFor(player, lifetime);
}

function send(topic: string, event: string, isPrivate = true) {
  return sql`select realtime.send('{"word": "마당"}', ${event}, ${topic}, ${isPrivate})`;
}

for (const vsn of ['1.0.0', '2.0.0']) {
  async function join(
    topic: string,
    config: RealtimeChannelOptions['config'] = {},
    token?: string,
  ) {
    const session = { token };
    const supabase = client(stack, undefined, {
      realtime: { vsn },
      accessToken: async () => session.token ?? null,
    });
    clients.push(supabase);
    await supabase.realtime.setAuth();
    const heard: {
      event: string;
      payload?: Record<string, unknown>;
      meta?: { id: string; replayed?: boolean };
    }[] = [];
    const statuses: string[] = [];
    const errors: string[] = [];
    const channel = supabase
      .channel(topic, { config })
      .on('broadcast', { event: '*' }, (message) => heard.push(message))
      .on('presence', { event: 'sync' }, () => {})
      .subscribe((status, error) => {
        statuses.push(status);
        if (error) errors.push(error.message);
      });
    await eventually(() => statuses.length);
    return {
      channel,
      heard,
      statuses,
      errors,
      say: (event: string, payload: unknown = {}) =>
        channel.send({ type: 'broadcast', event, payload }),
      eventsUntil: async (last: string) => {
        await eventually(() => heard.some(({ event }) => event === last));
        return heard.map(({ event }) => event);
      },
      useToken: (next: string) => supabase.realtime.setAuth((session.token = next)),
    };
  }

  describe(`wire ${vsn}`, () => {
    test('a broadcast reaches the others, and the sender only with self', async () => {
      const topic = `마을:${randomUUID()}`;
      const plain = await join(topic, { broadcast: { ack: true } });
      const echoed = await join(topic, { broadcast: { self: true } });
      assert.equal(await plain.say('인사', { text: '안녕' }), 'ok');
      await echoed.say('answer');
      assert.deepEqual(await echoed.eventsUntil('answer'), ['인사', 'answer']);
      assert.deepEqual(await plain.eventsUntil('answer'), ['answer']);
      assert.deepEqual(echoed.heard[0].payload, { text: '안녕' });
    });

    if (vsn === '2.0.0') {
      test('raw bytes arrive unchanged', async () => {
        const member = await join(randomUUID(), { broadcast: { self: true } });
        await member.say('bytes', Uint8Array.of(0, 255, 7).buffer);
        await member.eventsUntil('bytes');
        assert.deepEqual(member.heard[0].payload, Uint8Array.of(0, 255, 7).buffer);
      });
    }

    test('presence shows who is there, their changes and their leaving', async () => {
      const topic = randomUUID();
      const first = await join(topic, { presence: { key: 'first' } });
      assert.equal(await first.channel.track({ x: 1 }), 'ok');
      const second = await join(topic);
      const seen = () =>
        second.channel
          .presenceState<{ x: number }>()
          .first?.map(({ x }) => x)
          .join();
      await eventually(() => seen() === '1');
      await first.channel.track({ x: 2 });
      await eventually(() => seen() === '2');
      await first.channel.unsubscribe();
      await eventually(() => seen() === undefined);
    });

    test('policies decide who joins a private topic and who sends on it', async () => {
      const topic = randomUUID();
      for (const token of [undefined, await tokenFor(randomUUID())]) {
        const outsider = await join(topic, { private: true }, token);
        assert.equal(outsider.statuses[0], 'CHANNEL_ERROR');
        assert.match(outsider.errors[0], /Unauthorized/);
      }
      const speaker = await join(
        topic,
        { private: true, broadcast: { self: true } },
        await seat(topic),
      );
      const listener = await join(topic, { private: true }, await seat(topic, false));
      await listener.say('denied');
      assert.equal(await listener.channel.track({}), 'error');
      await speaker.say('allowed');
      assert.deepEqual(await speaker.eventsUntil('allowed'), ['allowed']);
      assert.deepEqual(await listener.eventsUntil('allowed'), ['allowed']);
    });

    test('the public and private streams of one name are separate', async () => {
      const topic = randomUUID();
      const open = await join(topic, { broadcast: { ack: true } });
      const closed = await join(topic, { private: true }, await seat(topic));
      await open.say('forged');
      await send(topic, 'secret');
      await send(topic, 'notice', false);
      await send(topic, 'end');
      assert.deepEqual(await open.eventsUntil('notice'), ['notice']);
      assert.deepEqual(await closed.eventsUntil('end'), ['secret', 'end']);
    });

    test('the database sends after commit, never on rollback, and can replay', async () => {
      const topic = randomUUID();
      const token = await seat(topic);
      const member = await join(topic, { private: true, broadcast: { self: true } }, token);
      await sql`begin`;
      await send(topic, 'undone');
      await sql`rollback`;
      await sql`begin`;
      await send(topic, 'kept');
      await member.say('meanwhile');
      await member.eventsUntil('meanwhile');
      await sql`commit`;
      assert.deepEqual(await member.eventsUntil('kept'), ['meanwhile', 'kept']);
      assert.deepEqual(member.heard[1].payload, { word: '마당', id: member.heard[1].meta?.id });

      const late = await join(topic, { private: true, broadcast: { replay: { since: 0 } } }, token);
      assert.deepEqual(await late.eventsUntil('kept'), ['kept']);
      assert.equal(late.heard[0].meta?.replayed, true);
    });

    test('a removed member stays until another token arrives, then gets phx_close', async () => {
      const topic = randomUUID();
      const member = await join(topic, { private: true }, await seat(topic));
      const [{ player }] = await sql`delete from seats where topic = ${topic} returning player`;
      await send(topic, 'still');
      await member.eventsUntil('still');
      await member.useToken(await tokenFor(player, '2h'));
      await eventually(() => member.statuses.includes('CLOSED'));
    });

    test('REST broadcasts obey the same policies', async () => {
      const topic = randomUUID();
      const token = await seat(topic);
      const member = await join(topic, { private: true }, token);
      const post = async (bearer: string, messages: unknown) => {
        const headers = {
          apikey: stack.env.SUPABASE_PUBLISHABLE_KEY,
          authorization: `Bearer ${bearer}`,
        };
        const url = `${stack.env.SUPABASE_URL}/realtime/v1/api/broadcast`;
        return (await fetch(url, { method: 'POST', headers, body: JSON.stringify({ messages }) }))
          .status;
      };
      assert.equal(
        await post(await tokenFor(randomUUID()), [
          { topic, event: 'denied', payload: {}, private: true },
        ]),
        202,
      );
      assert.equal(await post(token, [{ topic, event: 'batch', payload: {}, private: true }]), 202);
      assert.equal(await post(token, [{ topic }]), 422);
      assert.equal(await post('not a token', []), 401);
      await member.channel.httpSend('single', { n: 1 });
      assert.deepEqual(await member.eventsUntil('single'), ['batch', 'single']);
    });

    test('an expiring token closes the channel', async () => {
      const member = await join(randomUUID(), {}, await tokenFor(randomUUID(), '2s'));
      // On a very slow machine the token is dead by the time of the join, which is then refused.
      await eventually(
        () => member.statuses.includes('CLOSED') || member.errors[0]?.includes('InvalidJWTToken'),
      );
    });
  });
}

test('a wrong key is refused, and a malformed frame closes only its socket', async () => {
  const url = `${stack.env.SUPABASE_URL.replace('http', 'ws')}/realtime/v1/websocket?apikey=`;
  assert.match((await once(new WebSocket(`${url}wrong`), 'error'))[0].message, /401/);
  for (const frame of ['{', 'null', Buffer.of(3, 200)]) {
    const socket = new WebSocket(url + stack.env.SUPABASE_PUBLISHABLE_KEY);
    await once(socket, 'open');
    socket.send(frame);
    assert.equal((await once(socket, 'close'))[0], 1007);
  }
});
