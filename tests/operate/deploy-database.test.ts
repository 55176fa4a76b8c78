// The database's half of a deploy, with the real supabase CLI, psql and pg_dump.
import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import type { Sql } from 'postgres';
import { connect, withDatabase } from '../../supabase/local/database/connect.ts';
import { findBinDir } from '../../supabase/local/database/installation.ts';
import { REPO } from '../../supabase/local/host.ts';
import { type Database, startPostgres } from '../../supabase/local/stack.ts';
import { execute } from '../support/execute.ts';
import { catalogWith, fails, scratch, settingsFile, succeeds } from './cli.ts';

const cluster = await startPostgres();
const connections: Sql[] = [];
after(async () => {
  await Promise.all(connections.map((sql) => sql.end({ timeout: 0 })));
  await cluster.stop();
});

// The first is a prefix of the second, and the last is later than our baseline.
const HISTORY = ['20240101', '20240101120000', '20991231000000'];
const LIVE = `
  create table profiles (id uuid primary key references auth.users, gold integer, "character" jsonb);
  create table purchases (user_id uuid references profiles, won integer);
  insert into profiles select id, 1234, '{"name": "옛 용사"}' from auth.users;
  insert into purchases select id, 9900 from profiles;
  select cron.schedule('old-stamina', '*/10 * * * *', 'select batch_recover_stamina(10)');
  create schema supabase_migrations;
  create table supabase_migrations.schema_migrations (version text primary key, statements text[], name text);
  insert into supabase_migrations.schema_migrations select unnest('{${HISTORY}}'::text[]), '{select 1}', 'theirs'`;

function projectOn(database: Database) {
  const sql = connect(database.url);
  connections.push(sql);
  // With characters that a dotenv reader or psql might take for its own.
  const secret = `$HOME\\:x'${randomBytes(16).toString('hex')}`;
  const settings = {
    DATABASE_URL: database.url,
    CRON_SECRET: secret,
    FUNCTIONS_URL: 'http://127.0.0.1:9/',
    BACKUP_DIR: 'backups',
  };
  const file = settingsFile('staging', settings);
  const backupDir = join(dirname(file), 'backups');
  const column = async (query: string) =>
    (await sql.unsafe(query).values()).map(([value]) => value);
  return {
    sql,
    secret,
    settings,
    file,
    column,
    args: ['deploy', '--database-only', '--env', file],
    backups: () =>
      existsSync(backupDir)
        ? readdirSync(backupDir)
            .sort()
            .map((name) => join(backupDir, name))
        : [],
    open: () => column('select name from madang.legacy_feature where is_open order by name'),
    assertUntouched: async () => {
      assert.deepEqual(
        await column(
          `select name from vault.secrets union all select nspname from pg_namespace where nspname = 'madang'`,
        ),
        [],
      );
    },
  };
}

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

test('every missing or malformed setting is named at once, and nothing changes', async () => {
  const project = projectOn(await cluster.createDatabase());
  const empty = await fails(/Nothing was changed/, ['deploy', '--env', join(REPO, '.env.example')]);
  const needed = [
    'DATABASE_URL',
    'DATABASE_REGION',
    'SUPABASE_URL',
    'SUPABASE_SECRET_KEY',
    'CRON_SECRET',
    'CLOUDFLARE_ACCOUNT_ID',
    'CLOUDFLARE_API_TOKEN',
  ];
  assert.deepEqual(empty.match(/\w+(?= is not set)/g), needed);

  const malformed = {
    SUPABASE_URL: '127.0.0.1/rest/v1',
    SUPABASE_SECRET_KEY: 'sb_publishable_hunter2',
    CRON_SECRET: 'hunter2',
    CLOUDFLARE_ACCOUNT_ID: 'mine',
    DATABASE_REGION: 'Seoul',
    SUBREQUEST_BUDGET: '1,000',
  };
  const output = await fails(/CLOUDFLARE_API_TOKEN is not set/, [
    'deploy',
    '--env',
    settingsFile('staging', { ...project.settings, ...malformed }),
  ]);
  for (const name of Object.keys(malformed)) assert.ok(output.includes(`${name} must`), name);
  assert.doesNotMatch(output, /hunter2/);

  await fails(/MADANG_ENV is not set/, ['deploy', '--database-only'], project.settings);
  await fails(/copy .env.example/, ['deploy', '--env', join(scratch(), '.env.staging')]);
  await project.assertUntouched();
});

test('an empty project gets everything, and a second run restores what was lost', async () => {
  const { sql, args, secret, column, backups, open } = projectOn(cluster);
  const first = await succeeds(args);
  assert.match(
    first,
    /Migrations to apply: \d+_baseline.sql.*\nContent: the first catalog, .* \d+ monsters/,
  );
  for (const hidden of [secret, new URL(cluster.url).password]) assert.ok(!first.includes(hidden));
  const state = async () => ({
    vault: await column(
      `select decrypted_secret from vault.decrypted_secrets where name !~ 'legacy' order by name`,
    ),
    jobs: await column('select jobname from cron.job where active order by jobname'),
    catalog: await column(`select content->>'hash' from madang.catalog`),
    forgeable: await column(`select has_table_privilege('anon', 'profiles', 'update')`),
    open: await open(),
  });
  const expected = {
    vault: [secret, 'http://127.0.0.1:9/functions/v1'],
    jobs: ['madang-prune', 'madang-recover-stamina', 'madang-sweep'],
    catalog: [JSON.parse(readFileSync(join(REPO, 'dist/catalog.json'), 'utf8')).hash],
    forgeable: [false],
    open: ['travel'],
  };
  assert.deepEqual(await state(), expected);

  await sql.unsafe(`
    select cron.unschedule('madang-sweep'), cron.alter_job(jobid, active => false) from cron.job where jobname = 'madang-prune';
    select vault.update_secret(id, 'stale') from vault.secrets;
    grant update on profiles to anon`);
  assert.match(await succeeds(args), /Migrations to apply: none\nContent: no change/);
  assert.deepEqual(await state(), expected);
  assert.deepEqual(backups(), []);
});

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
  assert.deepEqual(await open(), ['battle', 'crystals', 'travel']);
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
  assert.deepEqual(await open(), ['battle', 'travel'], 'a later run leaves the switches alone');
  await succeeds([...args, '--legacy', 'none']);
  assert.deepEqual(await open(), ['travel']);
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

test('CATALOG_DIR is remembered, and its changes are printed', async () => {
  const { args, file, settings, column } = projectOn(await cluster.createDatabase());
  const hp = () =>
    column(
      `select (m#>'{stats,hp}')::int from madang.catalog, jsonb_array_elements(content->'monsters') m where m->>'id' = 'squirrel'`,
    );
  await succeeds(args);
  const [before] = await hp();
  const saved = readFileSync(file, 'utf8');

  const dir = catalogWith('squirrel', (monster) => (monster.stats.hp = 4321));
  const output = await succeeds(args, { CATALOG_DIR: dir });
  assert.deepEqual(output.match(/^ {2}[~+-] .*/gm), [
    `  ~ monsters squirrel: stats.hp ${before} -> 4321`,
  ]);
  assert.equal(readFileSync(file, 'utf8'), `${saved}CATALOG_DIR="${dir}"\n`);
  assert.match(await succeeds(args), /Content: no change/);

  const elsewhere = ['deploy', '--database-only', '--env'];
  await fails(/deployed catalog came from .* CATALOG_DIR is not set/, [
    ...elsewhere,
    settingsFile('staging', settings),
  ]);
  await fails(/belongs to the deployment staging/, [
    ...elsewhere,
    settingsFile('production', { ...settings, CATALOG_DIR: dir }),
  ]);
  await fails(/catalog has errors/, args, {
    CATALOG_DIR: catalogWith('squirrel', (monster) => (monster.mapId = 'nowhere')),
  });
  assert.deepEqual(await hp(), [4321]);

  const renamed = catalogWith('squirrel', (monster) => (monster.id = 'chipmunk'));
  assert.match(
    await succeeds([...args, '--dry-run'], { CATALOG_DIR: renamed }),
    /\+ monsters chipmunk\n {2}- monsters squirrel/,
  );
  assert.equal(readFileSync(file, 'utf8'), `${saved}CATALOG_DIR="${dir}"\n`);
});
