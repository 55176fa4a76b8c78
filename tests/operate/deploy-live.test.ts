// A deploy to a project that has players: its backup, its history and its switches.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { findBinDir } from '../../supabase/local/database/installation.ts';
import { REPO } from '../../supabase/local/host.ts';
import { execute } from '../support/execute.ts';
import { fails, succeeds } from './cli.ts';
import { cluster, projectOn } from './project.ts';

// The first is a prefix of the second, and the last is later than our baseline.
const HISTORY = ['20240101', '20240101120000', '20991231000000'];
// Fewer columns and tables than in database/live-project.sql, so the deploy must add the rest.
const LIVE = `
  create table profiles (id uuid primary key references auth.users, gold integer, "character" jsonb);
  create table purchases (user_id uuid references profiles, won integer);
  insert into profiles select id, 1234, '{"name": "옛 용사"}' from auth.users;
  insert into purchases select id, 9900 from profiles;
  select cron.schedule('old-stamina', '*/10 * * * *', 'select batch_recover_stamina(10)');
  create schema supabase_migrations;
  create table supabase_migrations.schema_migrations (version text primary key, statements text[], name text);
  insert into supabase_migrations.schema_migrations select unnest('{${HISTORY}}'::text[]), '{select 1}', 'theirs'`;

async function liveProject() {
  const database = await cluster.createDatabase({ defaultGrants: 'old' });
  const project = projectOn(database);
  await withDatabase(
    database.superuserUrl,
    (root) =>
      root`insert into auth.users (id, email) values (${randomUUID()}, 'first@example.com')`,
  );
  await project.sql.unsafe(LIVE);
  return project;
}

test('a live project is backed up, keeps its rows and history, and must choose its switches', async () => {
  const { sql, args, column, backups, open, assertUntouched } = await liveProject();
  await fails(/has players[^]*--legacy all/, args);
  const hint = await fails(/give all, none, or some of/, [...args, '--legacy', 'battel']);
  assert.match(
    await succeeds([...args, '--legacy', 'battle', '--dry-run']),
    /Migrations to apply: \d+[^]*dry run/,
  );
  await assertUntouched();
  assert.deepEqual(backups(), []);

  await succeeds([...args, '--legacy', 'battle, crystals']);
  assert.deepEqual(await open(), ['battle', 'broadcast', 'crystals', 'travel']);
  assert.deepEqual(
    await column('select gold from profiles union all select won from purchases'),
    [1234, 9900],
  );
  assert.deepEqual(
    await column(
      `select version from supabase_migrations.schema_migrations where name = 'theirs' order by 1`,
    ),
    HISTORY,
  );
  assert.deepEqual(
    /some of: (.*)/.exec(hint)![1]!.split(', '),
    await column('select name from madang.legacy_feature order by name'),
  );

  const [jobs, dump] = backups() as [string, string];
  assert.match(readFileSync(jobs, 'utf8'), /cron.schedule\('old-stamina'/);
  assert.equal(statSync(dump).mode & 0o077, 0);
  await sql`create database restored`;
  const url = cluster.url.replace('/postgres?', '/restored?');
  const restore = await execute(join(findBinDir(), 'pg_restore'), [
    '--clean',
    '--if-exists',
    '--no-owner',
    '--no-acl',
    '--dbname',
    url,
    dump,
  ]);
  assert.equal(restore.code, 0, restore.output);
  const restored = await withDatabase(
    url,
    (old) =>
      old`select email, gold, to_regnamespace('madang') as ours from profiles join auth.users using (id)`,
  );
  assert.deepEqual([...restored], [{ email: 'first@example.com', gold: 1234, ours: null }]);

  await sql`select madang.set_legacy('crystals', false)`;
  await succeeds(args);
  assert.deepEqual(
    await open(),
    ['battle', 'broadcast', 'travel'],
    'a later run leaves the switches alone',
  );
  await succeeds([...args, '--legacy', 'none']);
  assert.deepEqual(await open(), ['broadcast', 'travel']);
  assert.equal(backups().length, 6);
  assert.deepEqual(await column('select change::int from madang.ledger'), [1234]);
});

test('nothing changes without a backup, and a failed migration can be run again', async () => {
  const { sql, args, file, open, column, assertUntouched } = await liveProject();
  // The CLI would take the baseline for applied.
  const baseline = readdirSync(join(REPO, 'supabase/migrations')).sort()[0]!.split('_')[0]!;
  await sql`insert into supabase_migrations.schema_migrations values (${baseline})`;
  await fails(/history lists \d+, but Madang's schema is not there/, [...args, '--legacy', 'all']);
  await sql`delete from supabase_migrations.schema_migrations where version = ${baseline}`;

  writeFileSync(join(dirname(file), 'backups'), 'a file where the folder should be');
  await fails(/Nothing was changed. The backup into .* failed/, [...args, '--legacy', 'all']);
  await assertUntouched();

  writeFileSync(file, readFileSync(file, 'utf8').replace('=backups', '=elsewhere'));
  await sql`alter table profiles add version text`;
  await fails(/"version" .* already exists[^]*safe to repeat/, [...args, '--legacy', 'none']);
  assert.deepEqual(await column('select jobname from cron.job'), ['old-stamina']);

  await sql`alter table profiles rename version to their_version`;
  // The switches must open with the migration itself, so the step after it is made to fail.
  await sql`create function refuse() returns trigger language plpgsql as $$ begin raise 'no maps today'; end $$`;
  await sql.unsafe(
    'create table maps (id text primary key); create trigger refuse before update on maps execute function refuse()',
  );
  await fails(/no maps today/, [...args, '--legacy', 'all']);
  assert.deepEqual(
    await open(),
    await column('select name from madang.legacy_feature order by name'),
  );
});
