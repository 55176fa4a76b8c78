// The bootstrapped cluster allows and forbids what a hosted project does.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { connect, withDatabase } from '../../supabase/local/database/connect.ts';
import { startCronTimer } from '../../supabase/local/database/cron-timer.ts';
import { startPostgres } from '../../supabase/local/stack.ts';
import { eventually } from './fixture.ts';

const cluster = await startPostgres();
const sql = connect(cluster.url);
after(async () => {
  await sql.end();
  await cluster.stop();
});

test('postgres is no superuser, commits are durable, and lower() knows more than ASCII', async () => {
  const [row] = await sql`
    select current_setting('is_superuser') a, current_setting('fsync') b, current_setting('synchronous_commit') c, lower('ÄΩ') d`;
  assert.deepEqual(Object.values(row), ['off', 'on', 'on', 'äω']);
});

test('postgres may refer to auth.users and write policies on realtime.messages, and no more', async () => {
  await sql.unsafe(`
    create table profiles (id uuid primary key references auth.users on delete cascade);
    insert into auth.users (id) values (gen_random_uuid());
    delete from auth.users;
    create policy probe on realtime.messages for select using (true);
    drop policy probe on realtime.messages;
    create policy probe on realtime.messages for select using (false);`);
  for (const statement of [
    'create table auth.extra ()',
    'create index on auth.users (created_at)',
    'create table realtime.extra ()',
    'alter table realtime.messages enable row level security',
    `comment on policy probe on realtime.messages is 'no'`,
    'drop table realtime.messages',
    `update cron.job set command = ''`,
  ]) {
    await assert.rejects(sql.unsafe(statement), { code: '42501' }, statement);
  }
});

test('realtime.send swallows its errors', async () => {
  await sql`select realtime.send('[]', 'event', 'lost')`;
  await sql.begin((tx) =>
    tx.unsafe(`set local role anon; select realtime.send('{}', 'event', 'lost')`),
  );
  assert.equal((await sql`select from realtime.messages where topic = 'lost'`).length, 0);
});

test('Vault keeps named secrets from the players', async () => {
  const [{ id }] = await sql`select vault.create_secret('하나', 'name') id`;
  await assert.rejects(sql`select vault.create_secret('again', 'name')`, { code: '23505' });
  await sql`select vault.update_secret(${id}, '둘')`;
  assert.equal(
    (await sql`select * from vault.decrypted_secrets where name = 'name'`)[0].decrypted_secret,
    '둘',
  );
  const asPlayer = sql.begin((tx) =>
    tx.unsafe('set local role authenticated; select from vault.decrypted_secrets'),
  );
  await assert.rejects(asPlayer, { code: '42501' });
});

test('a new table is granted to the API roles only under the old defaults', async () => {
  const granted = (url: string) =>
    withDatabase(url, async (db) => {
      await db`create table fresh ()`;
      return (await db`select has_table_privilege('anon', 'fresh', 'update') granted`)[0].granted;
    });
  assert.equal(await granted(cluster.url), false);
  assert.equal(await granted((await cluster.createDatabase({ defaultGrants: 'old' })).url), true);
});

test('without pg_cron a timer runs the jobs, as postgres', async (t) => {
  const database = await cluster.createDatabase();
  t.after(startCronTimer(database, () => {}));
  await withDatabase(database.url, async (db) => {
    await db`create table runs (who text default current_user)`;
    await db`select cron.schedule('tick', '*/10 * * * *', 'select 1')`;
    await db`select cron.schedule('tick', '1 seconds', 'insert into runs default values')`;
    await eventually(
      async () => (await db`select from cron.job_run_details where status = 'succeeded'`).length,
    );
    assert.equal((await db`select who from runs`)[0].who, 'postgres');
    await db`select cron.unschedule('tick')`;
    assert.equal((await db`select from cron.job`).length, 0);
  });
});
