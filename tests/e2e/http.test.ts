import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { REPO } from '../../supabase/local/host.ts';
import document from '../../client/openapi.json' with { type: 'json' };
import { startWorkers } from '../../supabase/local/stack.ts';
import { post } from '../support/player.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { callsDuring, env, hero, logLines, profileOf, stack } from './world.ts';

const url = (name: string) => `${env.SUPABASE_URL}/functions/v1/${name}`;
const ROOM = '00000000-0000-4000-8000-000000000000';
const functions = Object.entries(document.paths)
  .filter(([, path]) => 'post' in path)
  .map(([path]) => path.slice(1));

const MALFORMED: [name: string, body: unknown, field: string][] = [
  ['consume-stamina', '{"amount":', 'amount'],
  ['consume-stamina', '[5]', 'body'],
  ['consume-stamina', 'null', 'body'],
  ['consume-stamina', new Uint8Array([0xff, 0xfe, 0x7b, 0]), 'body'],
  ['consume-stamina', {}, 'amount'],
  ['consume-stamina', { amount: '5' }, 'amount'],
  ['consume-stamina', { amount: -5 }, 'amount'],
  ['consume-stamina', { amount: 0 }, 'amount'],
  ['consume-stamina', { amount: 1.5 }, 'amount'],
  ['consume-stamina', '{"amount":1e999}', 'amount'],
  ['attack', { attackType: 7 }, 'attackType'],
  ['cast-spell', { spellId: ['fireball'] }, 'spellId'],
  ['cast-spell', { skillId: 403, target: { x: 'NaN', y: 0 } }, 'target.x'],
  ['cast-spell', { skillId: 403, target: { x: 0, y: null } }, 'target.y'],
  ['cast-spell', '{"skillId":403,"target":{"x":1e999,"y":0}}', 'target.x'],
  ['cast-spell', { skillId: 403, target: { x: 2000.5, y: 0 } }, 'target.x'],
  ['skirmish', { action: 'move', x: 5, y: -1 }, 'y'],
  ['duel-action', { action: 'surrender' }, 'action'],
  ['duel-action', {}, 'action'],
  ['submit-word', { room_id: 'lobby', word: '사과' }, 'room_id'],
  ['submit-word', { room_id: ROOM, word: 5 }, 'word'],
  ['chat', { action: 'say', content: 'a\0b' }, 'content'],
  ['word-room', { action: 'create', settings: { time_limit: 5 } }, 'settings.time_limit'],
];

describe('HTTP', () => {
  test('health and the OpenAPI document are open', async () => {
    assert.deepEqual(await (await fetch(url('health'))).json(), { success: true, status: 'ok' });
    assert.deepEqual(await (await fetch(url('openapi.json'))).json(), document);
  });

  test('every documented function is served, and none without a token', async () => {
    const folders = readdirSync(join(REPO, 'functions'));
    assert.deepEqual(
      functions.toSorted(),
      folders.filter((name) => !['_shared', 'gateway'].includes(name)).sort(),
    );
    for (const name of functions)
      assert.equal((await post(env.SUPABASE_URL, name, undefined, {})).status, 401, name);
  });

  test('malformed bodies get 400 with the field and change nothing, beside good requests', async () => {
    const [player, neighbour] = [await hero(), await hero()];
    const before = await profileOf(player);
    await atOnce(MALFORMED.length, async (index) => {
      const [name, body, field] = MALFORMED[index]!;
      const [{ status, reply }] = await Promise.all([
        player.post(name, body),
        neighbour.ok('sync'),
      ]);
      assert.deepEqual(
        [status, reply.code, reply.field],
        [400, 'bad_request', field],
        `${name} ${JSON.stringify(body)}`,
      );
    });
    assert.equal(
      (
        await player.post(
          'consume-stamina',
          `{"amount":1,"deep":${'['.repeat(8000)}${']'.repeat(8000)}}`,
        )
      ).status,
      400,
    );
    assert.deepEqual(await profileOf(player), before);
  });

  test('a body may have 16 KiB and not a byte more, with a length or without', async () => {
    const player = await hero();
    const padded = (bytes: number) => '{"amount":1}'.padEnd(bytes);
    assert.equal((await player.post('consume-stamina', padded(16_385))).status, 413);
    const headers = { authorization: `Bearer ${player.token}` };
    const chunked = {
      method: 'POST',
      headers,
      body: new Blob([padded(16_385)]).stream(),
      duplex: 'half',
    };
    assert.equal((await fetch(url('consume-stamina'), chunked)).status, 413);
    assert.equal((await player.ok('consume-stamina', padded(16_384))).remaining, 104);
  });

  test('unknown fields are ignored, even one that names another player', async () => {
    const [player, other] = [await hero(), await hero()];
    await player.ok('consume-stamina', {
      amount: 5,
      userId: other.id,
      p_user_id: other.id,
      max: 999,
    });
    assert.deepEqual(
      [(await profileOf(player)).stamina, (await profileOf(other)).stamina],
      [100, 105],
    );
  });

  test('preflight and every error carry the CORS headers', async () => {
    const player = await hero();
    await player.ok('consume-stamina', { amount: 1 }, 'used');
    const responses = [
      await fetch(url('attack'), { method: 'OPTIONS' }),
      await player.post('attack'),
      await player.post('attack', '{'),
      await post(env.SUPABASE_URL, 'attack', undefined, {}),
      await post(env.SUPABASE_URL, 'teleport', player.token, {}),
      await fetch(url('attack')),
      await player.post('attack', ' '.repeat(16_385)),
      await player.post('attack', {}, 'used'),
    ];
    assert.deepEqual(
      responses.map(({ status }) => status),
      [204, 200, 400, 401, 404, 405, 413, 422],
    );
    for (const { headers } of responses) {
      assert.equal(headers.get('access-control-allow-origin'), '*');
      const allowed = headers.get('access-control-allow-headers')!.split(', ');
      const sent =
        'authorization x-client-info apikey content-type x-retry-count traceparent tracestate baggage idempotency-key';
      assert.deepEqual(
        sent.split(' ').filter((name) => !allowed.includes(name)),
        [],
      );
    }
  });

  test('the rate limit is for one player and one function', async (t) => {
    const workers = await startWorkers({ vars: stack.workerVars });
    t.after(workers.stop);
    const [player, other] = [await hero(), await hero()];
    // Malformed, so that the database is spared. The limiter's windows follow the clock.
    const attack = (token: string) => post(workers.url, 'attack', token, '{');
    const answers: Awaited<ReturnType<typeof attack>>[] = [];
    const limited = await eventually(async () => {
      answers.push(...(await atOnce(50, () => attack(player.token))));
      return answers.find(({ status }) => status === 429);
    });
    assert.ok(answers.filter(({ status }) => status === 400).length >= 100);
    assert.deepEqual(
      [limited.reply.code, limited.headers.get('access-control-allow-origin')],
      ['rate_limited', '*'],
    );
    assert.equal((await attack(other.token)).status, 400);
    assert.equal((await post(workers.url, 'sync', player.token, {})).status, 200);
  });

  test("the secret key goes to the database as apikey alone, without the player's headers", async () => {
    const player = await hero();
    const browser = { 'user-agent': 'Mozilla/5.0' };
    const calls = await callsDuring(() =>
      post(env.SUPABASE_URL, 'consume-stamina', player.token, { amount: 1 }, browser),
    );
    assert.equal(calls.length, 2);
    for (const { headers } of calls) {
      assert.match(env.SUPABASE_SECRET_KEY, /^sb_secret_/);
      assert.deepEqual(
        [headers.apikey, headers.authorization],
        [env.SUPABASE_SECRET_KEY, undefined],
      );
      assert.doesNotMatch(headers['user-agent'] ?? '', /Mozilla/);
    }
  });

  test('each request logs one JSON line, and never a token or a secret', async () => {
    const player = await hero();
    await player.ok('consume-stamina', { amount: 1 });
    await player.refused('not_in_battle', 'attack');
    await player.post('travel', { mapId: { token: player.token } });
    const own = () =>
      logLines.filter((line) => line.includes(player.id)).map((line) => JSON.parse(line));
    await eventually(() => own().length >= 4);
    assert.deepEqual(
      own().map((line) => [line.function, line.status, line.outcome, line.db_calls, line.retries]),
      [
        ['character', 200, 'ok', 2, 0],
        ['consume-stamina', 200, 'ok', 2, 0],
        ['attack', 200, 'not_in_battle', 1, 0],
        ['travel', 400, 'bad_request', 0, 0],
      ],
    );
    for (const line of logLines) {
      assert.doesNotMatch(line, /panicked|RuntimeError/);
      for (const secret of ['eyJ', env.SUPABASE_SECRET_KEY, env.CRON_SECRET, stack.jwtSecret])
        assert.ok(!line.includes(secret), line);
    }
  });
});
