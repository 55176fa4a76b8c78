// One healthy stack, broken in one way at a time. Where the remedy is SQL, the test runs what doctor printed.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { REPO } from '../../supabase/local/host.ts';
import { startWorkers, type WorkersOptions } from '../../supabase/local/stack.ts';
import { stackForFile } from '../stack/fixture.ts';
import { type Json, Player } from '../support/player.ts';
import { json, startProxy } from '../support/proxy.ts';
import { eventually } from '../support/wait.ts';
import { catalogWith, madang, scratch, settingsFile, succeeds } from './cli.ts';

const { stack, sql } = await stackForFile({});
const { env } = stack;
// The jobs stay scheduled but are never due, so that only the tests deliver.
const holdJobs = () => sql`select cron.alter_job(jobid, schedule => '0 0 30 2 *') from cron.job`;
await holdJobs();
const asSuperuser = (statements: string) =>
  withDatabase(stack.superuserUrl, (root) => root.unsafe(statements));

/** Asserts that `check` alone has a fault, and returns the report. */
async function diagnoses(check: string, finding: RegExp, settings: object = {}) {
  const { code, output } = await madang(['doctor'], { ...env, ...settings });
  assert.match(output, finding);
  assert.deepEqual([...new Set(output.match(/(?<=^FAULT +)\w+/gm))], [check], output);
  assert.equal(output.match(/To mend: \S/g)?.length, output.match(/^(FAULT|warn) /gm)?.length);
  assert.equal(code, 1);
  for (const secret of [env.CRON_SECRET, env.SUPABASE_SECRET_KEY])
    assert.ok(!output.includes(secret));
  return output;
}

const follow = (report: string) => sql.unsafe(/in SQL: (.*)/.exec(report)![1]!);
const isClean = async () =>
  assert.match(await succeeds(['doctor'], env), /healthy \(faults: 0, warnings: 0\)/);

async function deliver() {
  await sql`select madang.call_function('sweep'), madang.call_function('recover-stamina')`;
  await eventually(
    async () =>
      (await sql`select from madang.delivery where arrived_at > now() - interval '4 min'`)
        .length === 2,
  );
}

test('a healthy stack is clean, before and after its jobs have run', async () => {
  await isClean();
  await deliver();
  const report = await succeeds(['doctor', '--env', settingsFile('local', { ...env })]);
  for (const check of [
    'schema',
    'catalog',
    'functions',
    'grants',
    'guards',
    'legacy',
    'realtime',
    'playground',
    'matches',
    'ledger',
  ]) {
    assert.match(report, new RegExp(`^ok +${check} `, 'm'));
  }
  assert.match(
    report,
    /^ok +cron +sweep last succeeded.*\nok +cron +recover-stamina last succeeded/m,
  );
});

test('each setting of Auth that the playground lacks is named', async (t) => {
  let settings: Json = null;
  const site = await startProxy(env.SUPABASE_URL, async (call, forward) => {
    const path = call.path.split('?')[0];
    if (path === '/config.json')
      return json({ supabaseUrl: site.url, publishableKey: 'sb_publishable_page' });
    if (path === '/auth/v1/settings')
      return json(settings ?? { message: 'Invalid API key' }, settings ? 200 : 401);
    if (path !== '/auth/v1/verify') return forward(call);
    const dead = json({}, 303);
    return {
      ...dead,
      headers: { ...dead.headers, location: 'http://localhost:3000#error=access_denied' },
    };
  });
  t.after(site.stop);
  const pointAt = (origin: string) =>
    sql`select vault.update_secret(id, ${`${origin}/functions/v1`}) from vault.secrets where name = 'madang_functions_url'`;
  await pointAt(site.url);
  t.after(() => pointAt(env.SUPABASE_URL));
  await diagnoses('playground', /Auth refuses the key that the page has/);
  settings = { external: { anonymous_users: false, email: false }, disable_signup: true };
  const report = await diagnoses('playground', /turn on "Allow anonymous sign-ins"/);
  for (const remedy of [
    'turn on "Allow new users to sign up"',
    'turn on "Email"',
    `add ${site.url}/ to the Redirect URLs`,
  ]) {
    assert.ok(report.includes(remedy), remedy);
  }
});

test('--play goes through every game, and leaves nobody behind, also when it fails', async () => {
  const users = async () => (await sql`select from auth.users`).length;
  const before = await users();
  const { healthy, findings } = JSON.parse(
    (await madang(['doctor', '--play', '--json'], env)).stdout,
  );
  assert.deepEqual(
    findings
      .filter(({ check }: Json) => check === 'play')
      .map(({ text }: Json) => text.split(':')[0]),
    [
      'sign-up',
      'word chain',
      'travel',
      'battle',
      'skirmish',
      'challenge',
      'private event',
      'duel',
      'the players are removed',
    ],
  );
  assert.ok(healthy);

  const workers = await startWorkers({
    vars: { ...stack.workerVars, SUPABASE_JWT_SECRET: undefined },
  });
  const { code, output } = await madang(['doctor', '--play'], {
    ...env,
    FUNCTIONS_URL: workers.url,
  }).finally(workers.stop);
  assert.match(output, /^FAULT +play +sign-up: character refuses the project's own token/m);
  assert.deepEqual([code, await users()], [1, before]);
  assert.equal((await sql`select from madang.word_standing`).length, 0);
  await sql`delete from madang.match`;
});

test('--play names maintenance as the reason that it cannot play', async (t) => {
  await succeeds(['admin', 'maintenance', 'on'], env);
  t.after(() => succeeds(['admin', 'maintenance', 'off'], env));
  const { code, output } = await madang(['doctor', '--play'], env);
  assert.match(output, /^FAULT +play +not played: maintenance.*\n.*admin maintenance off/m);
  assert.equal(code, 1);
});

const MENDED_IN_SQL: [string, string, RegExp][] = [
  [
    'grants',
    'grant update on profiles to authenticated',
    /too much: authenticated update public.profiles$/m,
  ],
  [
    'grants',
    'grant update (gems) on profiles to authenticated',
    /too much: authenticated update public.profiles.gems/,
  ],
  [
    'grants',
    'grant execute on function madang_commit to public',
    /too much: anon execute public.madang_commit/,
  ],
  ['grants', 'revoke select on maps from anon', /missing: anon select public.maps/],
  [
    'grants',
    'alter table inventory disable row level security',
    /too much: authenticated bypass-rls public.inventory/,
  ],
  [
    'guards',
    'create policy "Anyone reads" on inventory for select using (true)',
    /"Anyone reads" widens public.inventory/,
  ],
  [
    'guards',
    'alter table profiles disable trigger madang_guard_battle',
    /madang_guard_battle on profiles is off/,
  ],
  ['cron', `select cron.unschedule('madang-sweep')`, /sweep is not scheduled/],
  [
    'cron',
    `select cron.alter_job(jobid, active => false) from cron.job where jobname = 'madang-prune'`,
    /prune is not scheduled/,
  ],
];

for (const [check, breakage, finding] of MENDED_IN_SQL) {
  test(`named and mended: ${breakage}`, async () => {
    await sql.unsafe(breakage);
    await follow(await diagnoses(check, finding));
    await holdJobs();
    await isClean();
  });
}

test('a balance that went round the ledger', async () => {
  const { id } = await Player.create(env);
  await asSuperuser(
    `set session_replication_role = replica; update profiles set gold = 77 where id = '${id}'`,
  );
  await follow(await diagnoses('ledger', new RegExp(`${id} holds 77 gold, but the ledger says 0`)));
  await isClean();
});

test('a migration that was not applied', async () => {
  await sql`update supabase_migrations.schema_migrations set version = '0' || version`;
  await diagnoses('schema', /not applied: \d+_baseline.sql.*\n +To mend: run .\/x deploy/);
  await sql`update supabase_migrations.schema_migrations set version = substr(version, 2)`;
});

test('open switches, another catalog and overdue matches are warnings', async () => {
  await sql`select madang.set_legacy('battle,traits', true)`;
  await sql`insert into madang.match (id, kind, due_at, document) values (gen_random_uuid(), 'battle', now() - interval '1 h', '{}')`;
  const report = await succeeds(['doctor'], {
    ...env,
    CATALOG_DIR: catalogWith('squirrel', (monster) => monster.stats.hp++),
  });
  assert.match(
    report,
    /warn +legacy +players can forge the writes of: battle, traits\n.*admin legacy FEATURE off/,
  );
  assert.match(report, /warn +catalog +\w+ is deployed, but this checkout has/);
  assert.match(report, /warn +cron +matches over 10 minutes overdue: 1/);
  await sql.unsafe(`select madang.set_legacy('battle,traits', false); delete from madang.match`);
});

test('cron calls that stopped arriving, and why', async () => {
  const setSecret = (secret: string) =>
    sql`select vault.update_secret(id, ${secret}) from vault.secrets where name = 'madang_cron_secret'`;
  await sql`update madang.delivery set arrived_at = now() - interval '1 hour' where function = 'sweep'`;
  await sql`update madang.catalog set published_at = now() - interval '6 min'`;
  await diagnoses(
    'cron',
    /sweep last succeeded 6\d min ago\n +To mend: pg_cron or pg_net has stopped/,
  );

  await setSecret('stale');
  await sql`select madang.call_function('sweep')`;
  await eventually(
    async () => (await sql`select from net._http_response where status_code = 401`).length,
  );
  await diagnoses(
    'cron',
    /Vault's madang_cron_secret is not CRON_SECRET[^]*pg_net's last failure: HTTP 401/,
  );
  await setSecret(env.CRON_SECRET);

  await asSuperuser(`insert into cron.job_run_details (jobid, runid, status, return_message)
                     select jobid, 1e6, 'failed', 'out of disk' from cron.job where jobname = 'madang-prune'`);
  await deliver();
  await sql`delete from cron.job_run_details where status = 'succeeded'`;
  await diagnoses('cron', /prune has never succeeded; its last run failed: out of disk/);
  await sql.unsafe(
    'delete from cron.job_run_details; update madang.catalog set published_at = now()',
  );
});

/** Points Vault at other Workers while doctor runs. */
async function diagnosesWorkers(options: Partial<WorkersOptions>, finding: RegExp) {
  const setUrl = (url: string) =>
    sql`select vault.update_secret(id, ${`${url}/functions/v1`}) from vault.secrets where name = 'madang_functions_url'`;
  const workers = await startWorkers({
    ...options,
    vars: { ...stack.workerVars, ...options.vars },
  });
  try {
    await setUrl(workers.url);
    return await diagnoses('functions', finding);
  } finally {
    await setUrl(env.SUPABASE_URL);
    await workers.stop();
  }
}

test('Workers with the wrong secrets', async () => {
  await diagnosesWorkers({ vars: { CRON_SECRET: 'another' } }, /all: refusing this CRON_SECRET/);
  await diagnosesWorkers(
    { vars: { SUPABASE_SECRET_KEY: 'sb_secret_revoked' } },
    /all: cannot use the database \(.*401[^]*check SUPABASE_URL/,
  );
});

test('a deploy that reached only some Workers', async () => {
  const headers = { authorization: `Bearer ${env.CRON_SECRET}` };
  const { rules, catalog }: Json = await (
    await fetch(`${env.SUPABASE_URL}/functions/v1/sync`, { headers })
  ).json();
  const releaseDir = scratch();
  cpSync(join(REPO, 'dist/workers'), join(releaseDir, 'workers'), { recursive: true });
  const patch = (path: string, from: string, to: string) => {
    const file = join(releaseDir, 'workers', path);
    writeFileSync(file, readFileSync(file, 'latin1').replaceAll(from, to), 'latin1');
  };
  patch('attack/index_bg.wasm', rules, '0'.repeat(rules.length));
  patch('travel/index_bg.wasm', catalog, '0'.repeat(catalog.length));
  patch('gateway/wrangler.toml', '"CHAT"', '"TALK"');
  const report = await diagnosesWorkers({ releaseDir }, /different builds\n +attack: rules 0+,/);
  assert.match(report, /travel: built with the catalog 0+, which is not the database's/);
  assert.match(report, /chat: not bound to the gateway/);
});

test('Realtime that loses messages, refuses the key or lacks a policy', async () => {
  // As on a project whose partitions are missing: the send is swallowed.
  await asSuperuser('alter table realtime.messages add constraint closed check (false) not valid');
  await diagnoses('realtime', /a broadcast from the database did not arrive/);
  await asSuperuser('alter table realtime.messages drop constraint closed');
  await diagnoses('realtime', /cannot listen: .*401/, {
    SUPABASE_PUBLISHABLE_KEY: 'sb_publishable_other',
  });
  await asSuperuser('alter policy madang_streams_are_private on realtime.messages rename to gone');
  await diagnoses('realtime', /lacks a policy: madang_streams_are_private/);
  await asSuperuser('alter policy gone on realtime.messages rename to madang_streams_are_private');
});

test('each part that is down', async () => {
  const parts = [
    ['workers', 'functions', /the gateway is down: .*health answers 503/],
    ['api', 'functions', /all: cannot use the database/],
    ['relay', 'realtime', /cannot listen/],
  ] as const;
  for (const [part, check, finding] of parts) {
    await stack.kill(part);
    await diagnoses(check, finding);
    await stack.start(part);
  }
  await isClean();

  await stack.kill('postgres');
  const { code, output } = await madang(['doctor'], { ...env, FUNCTIONS_URL: env.SUPABASE_URL });
  assert.match(
    output,
    /^FAULT +database [^]*To mend: check DATABASE_URL[^]*FAULT +functions +all: cannot use the database/,
  );
  assert.equal(code, 1);
});
