// The front door, the Workers, pg_net, and starting and stopping.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { REPO, run } from '../../supabase/local/host.ts';
import { type Part, startStack, startWorkers } from '../../supabase/local/stack.ts';
import { eventually, project, stackForFile } from './fixture.ts';

const files = project(
  `create schema madang;
   create function madang.schedule_jobs() returns void language sql as '';
   create table madang.catalogs (body jsonb);
   create function madang.publish_catalog(body jsonb) returns void language sql as 'insert into madang.catalogs values (body)';`,
  { 'catalog.json': '{"name": "마당"}' },
);

const statusOf = (url: string, init?: RequestInit) =>
  fetch(url, init).then(
    async (reply) => {
      await reply.arrayBuffer();
      return reply.status;
    },
    () => 'unreachable',
  );

const workerLog: string[] = [];
const { stack, sql } = await stackForFile({
  ...files,
  workerVars: { EXTRA: 'extra' },
  dataApiUrl: async (real) => `${real}/proxied`,
  onWorkerLog: (line) => workerLog.push(line),
});
const { SUPABASE_URL: door, SUPABASE_PUBLISHABLE_KEY: apikey } = stack.env;

describe('a running stack', () => {
  test('serves the playground and its configuration, and no file outside it', async () => {
    assert.equal(await (await fetch(door)).text(), '<h1>마당</h1>');
    assert.deepEqual(await (await fetch(`${door}/config.json`)).json(), {
      supabaseUrl: door,
      publishableKey: apikey,
    });
    for (const path of ['/missing.js', '/..%2fcatalog.json', '/%'])
      assert.equal(await statusOf(door + path), 404, path);
  });

  test('gives the Workers their vars and wasm, and passes on their logs', async () => {
    const reply = await fetch(`${door}/functions/v1/hello`, { method: 'POST', body: '안녕' });
    const vars = {
      SUPABASE_URL: `${stack.apiUrl}/proxied`,
      SUPABASE_SECRET_KEY: stack.env.SUPABASE_SECRET_KEY,
      SUPABASE_JWT_SECRET: stack.jwtSecret,
      CRON_SECRET: stack.env.CRON_SECRET,
      EXTRA: 'extra',
    };
    assert.deepEqual(await reply.json(), { vars, body: '안녕', wasm: true });
    await eventually(() => workerLog.includes('echo /functions/v1/hello'));
    assert.equal(await statusOf(`${door}/functions/v1/throw`), 500);
    await eventually(() => workerLog.some((line) => line.includes('thrown on purpose')));
  });

  test('a body that a Worker leaves unread harms neither that reply nor the next', async () => {
    for (const size of [20_000, 300_000, 2_000_000]) {
      for (let repeat = 0; repeat < 5; repeat++) {
        assert.equal(
          await statusOf(`${door}/functions/v1/unread`, { method: 'POST', body: 'x'.repeat(size) }),
          413,
        );
      }
    }
  });

  test('limits the rate, unless told not to', async (t) => {
    const free = await startWorkers({ ...files, vars: {}, rateLimit: false });
    t.after(free.stop);
    // More than two windows' worth, in case one ends among them.
    const burst = (url: string) =>
      Promise.all(Array.from({ length: 12 }, () => statusOf(`${url}/functions/v1/burst`)));
    assert.ok((await burst(stack.functionsUrl)).includes(429));
    assert.deepEqual(new Set(await burst(free.url)), new Set([200]));
  });

  test('pg_net posts to the URL in Vault after commit, and never on rollback', async () => {
    const post = async (path: string) => {
      const [{ id }] = await sql`
        select net.http_post(decrypted_secret || ${path}, '{"a":1}') id
        from vault.decrypted_secrets where name = 'madang_functions_url'`;
      return id;
    };
    await sql`begin`;
    await post('/undone');
    await sql`rollback`;
    const id = await post('/kept');
    const response = await eventually(
      async () => (await sql`select * from net._http_response where id = ${id}`)[0],
    );
    assert.deepEqual([response.status_code, JSON.parse(response.content).body], [200, '{"a": 1}']);
    await eventually(() => workerLog.includes('echo /functions/v1/kept'));
    assert.ok(!workerLog.includes('echo /functions/v1/undone'));
    await assert.rejects(sql`select net.http_post(null)`, { code: '23502' });
    await assert.rejects(
      sql`select net.http_post(${door}, headers => '{"content-type": "text/plain"}')`,
      /Content-Type/,
    );
  });

  test('a killed part gives 503 until it is started', async () => {
    const probes: [Part, string, number][] = [
      ['api', '/auth/v1/.well-known/jwks.json', 200],
      ['relay', '/realtime/v1/', 404],
      ['workers', '/functions/v1/revived', 200],
    ];
    for (const [part, path] of probes) {
      await stack.kill(part);
      assert.equal(await statusOf(door + path), 503, part);
    }
    await Promise.all(probes.map(([part]) => stack.start(part)));
    for (const [part, path, status] of probes)
      assert.equal(await statusOf(door + path), status, part);
  });

  test('a busy port gets one line and a failure, before anything is built', async () => {
    const { port } = new URL(door);
    const line = new RegExp(`failed: Port ${port} is in use[^\\n]*$`);
    await assert.rejects(run(join(REPO, 'x'), ['dev', '--port', port]), line);
    await assert.rejects(startStack({ ...files, port: Number(port) }), /is in use/);
  });
});

test('children die with a killed parent, and the next start has the same keys and data', async (t) => {
  const options = { ...files, stateDir: join(files.releaseDir, 'state') };
  const script = `
    const { startStack } = await import(process.argv[1]);
    process.send(await startStack(JSON.parse(process.argv[2])));`;
  const args = [
    '--input-type=module',
    '-e',
    script,
    import.meta.resolve('../../supabase/local/stack.ts'),
    JSON.stringify(options),
  ];
  // Killed, it cannot remove its temporary files.
  const env = { ...process.env, TMPDIR: files.releaseDir };
  const parent = spawn(process.execPath, args, {
    env,
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  const [first] = await once(parent, 'message');
  parent.kill('SIGKILL');
  for (const url of [first.apiUrl, first.functionsUrl])
    await eventually(async () => (await statusOf(url)) === 'unreachable');
  await eventually(() =>
    withDatabase(first.superuserUrl, (db) => db`select`).then(
      () => false,
      () => true,
    ),
  );

  const log: string[] = [];
  const second = await startStack({ ...options, log: (line) => log.push(line) });
  t.after(async () => {
    await second.stop();
    rmSync(realpathSync(join(options.stateDir, 'postgres')), { recursive: true });
  });
  assert.equal(second.env.SUPABASE_SECRET_KEY, first.env.SUPABASE_SECRET_KEY);
  assert.ok(!log.includes('Applying the migrations'));
  const catalogs = await withDatabase(
    second.env.DATABASE_URL,
    (db) => db`select body from madang.catalogs`,
  );
  assert.deepEqual(
    catalogs.map(({ body }) => body),
    [{ name: '마당' }, { name: '마당' }],
  );
});
