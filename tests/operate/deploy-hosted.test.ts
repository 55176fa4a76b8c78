// What a hosted project does and a plain local one does not: TLS, IPv6, a sleeping Realtime, other roles' jobs, locks.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chownSync, cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { WebSocketServer } from 'ws';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { freePort, origin, REPO, run } from '../../supabase/local/host.ts';
import { pushMigrations } from '../../supabase/local/stack.ts';
import { eventually } from '../support/wait.ts';
import { fails, scratch, settingsFile, succeeds } from './cli.ts';
import { cluster, projectOn } from './project.ts';

const deploy = (settings: object) => [
  'deploy',
  '--database-only',
  '--legacy',
  'none',
  '--env',
  settingsFile('staging', { ...settings }),
];

test('a project whose Realtime has never run is woken, or left untouched', async (t) => {
  const database = await cluster.createDatabase();
  const { settings, assertUntouched } = projectOn(database);
  const rename = (from: string, to: string) =>
    withDatabase(
      database.superuserUrl,
      (root) => root`alter table realtime.${root(from)} rename to ${root(to)}`,
    );
  await rename('messages', 'asleep');
  await fails(/Nothing was changed.* no realtime.messages[^]*join any channel/, deploy(settings));
  await assertUntouched();

  // As Realtime does: it answers the join, and runs its own migrations meanwhile.
  const realtime = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  t.after(() => realtime.close());
  realtime.on('connection', (socket) =>
    socket.once('message', () => {
      socket.send(JSON.stringify({ event: 'phx_reply', payload: { status: 'ok' } }));
      setTimeout(() => void rename('asleep', 'messages'), 700);
    }),
  );
  await once(realtime, 'listening');
  const SUPABASE_URL = origin((realtime.address() as AddressInfo).port);
  const output = await succeeds(
    deploy({ ...settings, SUPABASE_URL, SUPABASE_SECRET_KEY: 'sb_secret_any' }),
  );
  assert.match(output, /Joining a channel[^]*is deployed/);
});

test("adoption in batches leaves what the plain migrations leave, and gets past another role's stamina job", async () => {
  const plain = projectOn(await cluster.createDatabase({ defaultGrants: 'old' }));
  const batched = projectOn(cluster);
  const morePlayers =
    'insert into auth.users (id) select md5(n::text)::uuid from generate_series(1001, 4500) n';
  for (const { sql } of [plain, batched]) {
    await sql.file(join(REPO, 'tests/database/live-project.sql'));
    await sql.unsafe(
      `${morePlayers}; update profiles set nickname = left(id::text, 9); delete from proficiencies where user_id > 'f0000000-0000-0000-0000-000000000000'`,
    );
  }
  await withDatabase(
    cluster.superuserUrl,
    (root) => root`select cron.schedule('their-stamina', '0 0 1 1 *', 'select 1')`,
  );

  // A first try is stopped after its batches, and the existing client plays on before the second.
  await withDatabase(cluster.url, (other) =>
    other.begin(async (holder) => {
      await holder`lock table inventory in access share mode`;
      await fails(/Preparing public.proficiencies[^]*stayed busy/, [
        ...deploy(batched.settings),
        '--lock-wait',
        '1s',
      ]);
    }),
  );
  for (const { sql } of [plain, batched])
    await sql`update proficiencies set sword = 50, fire = 9 where user_id = md5('7')::uuid`;
  await pushMigrations(plain.settings.DATABASE_URL);

  const output = await succeeds(deploy(batched.settings));
  assert.match(
    output,
    /their-stamina belongs to supabase_admin.*\n.*connect as supabase_admin and run: select cron.unschedule\(\d+\)/,
  );
  assert.deepEqual(
    await batched.column(`select jobname from cron.job where jobname ~ '^[^m].*stamina'`),
    ['their-stamina'],
  );
  for (const query of [
    `select to_jsonb(p) - '{stamina_updated_at,created_at,updated_at,rest_since}'::text[] from profiles p order by id`,
    `select to_jsonb(p) - '{id,updated_at}'::text[] from proficiencies p order by user_id`,
    `select concat_ws(' ', player_id, item_id, change) from madang.ledger order by 1`,
    `select indexdef from pg_indexes where schemaname in ('public', 'madang') order by 1`,
    `select tgname from pg_trigger where tgname ~ '^madang' order by 1`,
  ])
    assert.deepEqual(await batched.column(query), await plain.column(query), query);
  assert.deepEqual(
    await batched.column('select count(distinct player_id)::int from madang.taken_name'),
    [4500],
  );
});

test('a deploy with nothing to do needs no lock, and one that cannot get a lock says who has it', async () => {
  const { settings, column } = projectOn(cluster);
  const grantsVersion = () =>
    column(`select xmin::text from pg_class where oid = 'profiles'::regclass`);
  const before = await grantsVersion();
  const patient = [...deploy(settings), '--lock-wait', '1s'];
  await withDatabase(cluster.url, (other) =>
    other.begin(async (holder) => {
      await holder`lock table profiles, inventory, chat_messages, auth.users in row exclusive mode`;
      await succeeds(patient);
      assert.deepEqual(await grantsVersion(), before);

      const [{ pid }] = (await holder`select pg_backend_pid() as pid`) as [{ pid: number }];
      await holder`select from madang.catalog for update`;
      await fails(new RegExp(`trying again[^]*stayed busy[^]*pid ${pid} of postgres`), patient);
    }),
  );
});

test('the certificate is verified, by the driver, the backup and the migrations', async () => {
  const dir = scratch();
  const openssl = (line: string) => run('openssl', line.split(' '), { cwd: dir });
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2';
  for (const name of ['ca', 'other'])
    await openssl(`${request} -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`);
  await openssl(
    `${request} -subj /CN=localhost -CA ca.pem -CAkey ca.key -keyout server.key -out server.crt -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE`,
  );
  const database = await cluster.createDatabase();
  const { settings, sql } = projectOn(database);
  await sql`insert into auth.users (id) values (gen_random_uuid())`;
  const over = (host: string, options: string) =>
    deploy({
      ...settings,
      BACKUP_DIR: dir,
      DATABASE_URL: database.url.replace('127.0.0.1', host).replace('sslmode=disable', options),
    });
  const trusting = (name: string) => `sslrootcert=${join(dir, name)}`;
  await fails(/does not support TLS/, over('localhost', trusting('ca.pem')));

  const data = join(cluster.home, 'data');
  for (const file of ['server.key', 'server.crt']) {
    cpSync(join(dir, file), join(data, file));
    chownSync(join(data, file), statSync(data).uid, statSync(data).gid);
  }
  const hba = join(data, 'pg_hba.conf');
  writeFileSync(
    hba,
    `hostnossl ${new URL(database.url).pathname.slice(1)} all all reject\n${readFileSync(hba)}`,
  );
  await withDatabase(cluster.superuserUrl, async (root) => {
    await root`alter system set ssl = on`;
    await root`select pg_reload_conf()`;
    await eventually(async () => (await root`show ssl`)[0]!.ssl === 'on');
  });
  await fails(/UnknownIssuer[^]*did not prove who it is/, over('localhost', trusting('other.pem')));
  await fails(/not valid for name/, over('127.0.0.1', trusting('ca.pem')));
  // With no file named, only Supabase's own authority is trusted.
  await fails(/UnknownIssuer/, over('localhost', 'sslmode=require'));
  assert.equal(
    readFileSync(join(REPO, '.local/supabase-roots.pem'), 'utf8').match(/BEGIN/g)?.length,
    2,
  );
  assert.match(
    await succeeds(over('localhost', trusting('ca.pem'))),
    /Backup\n.*dump[^]*migrations are applied/,
  );
});

test('a host with only an IPv6 address that cannot be reached is named as that', async () => {
  const { settings } = projectOn(cluster);
  const port = await freePort();
  const at = (host: string) =>
    deploy({ ...settings, DATABASE_URL: `postgres://postgres:x@${host}:${port}/postgres` });
  await fails(/only over IPv6.*session pooler/, at('[::1]'));
  assert.doesNotMatch(await fails(/refused/, at('127.0.0.1')), /IPv6/);
});
