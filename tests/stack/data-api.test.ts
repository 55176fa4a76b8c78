// One test for each way in which @supabase/lite differs from hosted Supabase. Run them after upgrading it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeJwt, decodeProtectedHeader, jwtVerify } from 'jose';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { client, eventually, project, signUp, stackForFile } from './fixture.ts';

const { stack, sql } = await stackForFile(
  project(`
    create table purses (owner uuid primary key references auth.users, gold int not null check (gold >= 0), at timestamptz);
    alter table purses enable row level security;
    create policy own on purses to authenticated using (owner = (select auth.uid()));
    grant select on purses to authenticated;
    create table ungranted (id int primary key);

    create function kind(value jsonb) returns text language sql as 'select jsonb_typeof(value)';
    create function echo(value jsonb) returns jsonb language sql as 'select value';
    create function big() returns jsonb language sql as $$ select '{"n": 9007199254740993}'::jsonb $$;
    create function setting(name text) returns text language sql as 'select current_setting(name)';
    create function fail(code text) returns void language plpgsql as $$ begin raise 'no' using errcode = code; end $$;
    create function nap() returns void language sql as 'select pg_sleep(7)';
    create function privileged() returns int language sql as 'select 1';
    revoke execute on function privileged from public;
    grant execute on function privileged to service_role;

    create schema hidden;
    grant usage on schema hidden to service_role;
    create function hidden.inner() returns int language sql as 'select 1';`),
);
const service = client(stack, stack.env.SUPABASE_SECRET_KEY);
const [player, other] = [await signUp(stack), await signUp(stack)];
await sql`insert into purses select id, 5, '2026-01-02 03:04:05.678+00' from auth.users`;

test('requests leave the grants as the migrations set them', async () => {
  assert.deepEqual((await other.supabase.from('purses').select('owner')).data, [
    { owner: other.id },
  ]);
  const { error } = await player.supabase
    .from('purses')
    .update({ gold: 999 })
    .eq('owner', player.id);
  assert.equal(error?.code, '42501');
  assert.equal((await client(stack).from('purses').select()).error?.code, '42501');
  for (const caller of [client(stack), player.supabase, service]) {
    assert.equal((await caller.from('ungranted').select()).error?.code, '42501');
  }
  assert.equal((await player.supabase.rpc('privileged')).error?.code, '42501');
  assert.equal((await service.rpc('privileged')).data, 1);
});

test('a jsonb argument is encoded once', async () => {
  assert.equal((await service.rpc('kind', { value: { a: 1 } })).data, 'object');
  assert.equal((await service.rpc('kind', { value: [{ a: 1 }] })).data, 'array');
  const value = { word: '마당', nested: [1, null, { text: '{"a":1}' }] };
  assert.deepEqual((await service.rpc('echo', { value })).data, value);
});

test('tokens are HS256 with no issuer, and the JWKS is empty', async () => {
  assert.equal(decodeProtectedHeader(player.token).alg, 'HS256');
  assert.equal(decodeJwt(player.token).iss, undefined);
  await jwtVerify(player.token, Buffer.from(stack.jwtSecret), {
    audience: 'authenticated',
    subject: player.id,
  });
  assert.deepEqual(
    await (await fetch(`${stack.env.SUPABASE_URL}/auth/v1/.well-known/jwks.json`)).json(),
    { keys: [] },
  );
});

test('Realtime, pg_net and Vault, which lite lacks, are in the database', async () => {
  const [found] =
    await sql`select to_regproc('realtime.send') a, to_regproc('net.http_post') b, to_regproc('vault.create_secret') c`;
  assert.deepEqual(Object.values(found), ['realtime.send', 'net.http_post', 'vault.create_secret']);
});

test('a function made after the first request is found', async () => {
  assert.equal((await service.rpc('late')).status, 404);
  await sql`create function late() returns int language sql as 'select 7'`;
  await eventually(async () => (await service.rpc('late')).data === 7);
});

test('the login role is no superuser, and carries the statement timeout', async () => {
  assert.equal(
    (await service.rpc('setting', { name: 'session_authorization' })).data,
    'authenticator',
  );
  assert.equal((await service.rpc('setting', { name: 'is_superuser' })).data, 'off');
  assert.equal((await service.rpc('setting', { name: 'statement_timeout' })).data, '8s');
});

test('PT codes set the status; a plain raise, a failed check and a deadlock are 500', async () => {
  const conflict = await service.rpc('fail', { code: 'PT409' });
  assert.deepEqual([conflict.status, conflict.error?.code], [409, 'PT409']);
  for (const code of ['P0001', '23514', '40P01']) {
    const { status, error } = await service.rpc('fail', { code });
    assert.deepEqual([status, error?.code], [500, 'SUP'], code);
  }
});

test('timestamps are ISO 8601', async () => {
  assert.deepEqual((await player.supabase.from('purses').select('at')).data, [
    { at: '2026-01-02T03:04:05.678+00:00' },
  ]);
});

test('a bare string as jsonb is parsed again, and an integer above 2^53 is rounded', async () => {
  assert.equal((await service.rpc('kind', { value: '123' })).data, 'number');
  const headers = { apikey: stack.env.SUPABASE_SECRET_KEY, 'content-type': 'application/json' };
  const reply = await fetch(`${stack.apiUrl}/rest/v1/rpc/big`, {
    method: 'POST',
    headers,
    body: '{}',
  });
  assert.match(await reply.text(), /9007199254740992/);
});

test('only public is exposed, and only to a holder of a key', async () => {
  assert.equal((await service.schema('hidden').rpc('inner')).error?.code, 'PGRST106');
  assert.equal((await service.schema('auth').from('users').select()).error?.code, 'PGRST106');
  assert.equal((await fetch(`${stack.apiUrl}/rest/v1/purses`)).status, 401);
});

test('the API comes back after Postgres dies in mid-query', async () => {
  const napping = service.rpc('nap').then(({ status }) => status);
  await withDatabase(stack.superuserUrl, (admin) =>
    eventually(
      async () => (await admin`select from pg_stat_activity where wait_event = 'PgSleep'`).length,
    ),
  );
  await stack.kill('postgres');
  assert.ok((await napping) >= 500);
  await stack.start('postgres');
  assert.deepEqual((await player.supabase.from('purses').select('gold')).data, [{ gold: 5 }]);
});

test('another origin may call Auth and the Data API, and read their errors, as on hosted', async () => {
  const { SUPABASE_URL, SUPABASE_PUBLISHABLE_KEY: apikey } = stack.env;
  const origin = 'http://localhost:3000';
  const calls = [
    ['POST', '/auth/v1/token?grant_type=password', 400],
    ['GET', '/auth/v1/health', 200],
    ['PATCH', '/rest/v1/ungranted?id=eq.1', 401],
    ['POST', '/rest/v1/rpc/big', 200],
    ['POST', '/rest/v1/rpc/no_such_function', 404],
    ['GET', '/storage/v1/object/game-data/monsters.json', 404],
  ] as const;
  for (const [method, path, status] of calls) {
    const asked =
      'apikey,authorization,content-profile,prefer,x-client-info,x-supabase-api-version';
    const preflight = await fetch(SUPABASE_URL + path, {
      method: 'OPTIONS',
      headers: {
        origin,
        'access-control-request-method': method,
        'access-control-request-headers': asked,
      },
    });
    assert.deepEqual(
      [
        preflight.status,
        preflight.headers.get('access-control-allow-origin'),
        preflight.headers.get('access-control-allow-headers'),
      ],
      [200, '*', asked],
    );
    assert.ok(
      preflight.headers.get('access-control-allow-methods')?.split(',').includes(method),
      path,
    );

    const body = { GET: undefined, POST: '{}', PATCH: '{"id": 2}' }[method];
    const reply = await fetch(SUPABASE_URL + path, {
      method,
      body,
      headers: { origin, apikey, 'content-type': 'application/json' },
    });
    assert.deepEqual(
      [path, reply.status, reply.headers.get('access-control-allow-origin')],
      [path, status, '*'],
    );
    assert.match(
      reply.headers.get('access-control-expose-headers') ?? '',
      /Content-Range.*X-Supabase-Api-Version/,
    );
  }
});
