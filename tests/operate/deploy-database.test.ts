// The database's half of a deploy, with the real supabase CLI, psql and pg_dump.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { REPO } from '../../supabase/local/host.ts';
import { catalogWith, fails, scratch, settingsFile, succeeds } from './cli.ts';
import { cluster, projectOn } from './project.ts';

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
    open: ['broadcast', 'travel'],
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
