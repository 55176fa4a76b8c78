// The Workers' half of a deploy: the real wrangler, dry and against a mock of Cloudflare's API.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { SignJWT } from 'jose';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { REPO } from '../../supabase/local/host.ts';
import { startPostgres, startStack } from '../../supabase/local/stack.ts';
import { execute } from '../support/execute.ts';
import type { Json } from '../support/player.ts';
import { startAuth } from './auth.ts';
import { fails, scratch, settingsFile, succeeds, type Values } from './cli.ts';
import { startCloudflare, type Upload } from './cloudflare.ts';

const cluster = await startPostgres({ pgCron: false });
const cloudflare = await startCloudflare();
const random = () => randomBytes(20).toString('hex');
const secretKey = `sb_secret_${random()}`;
const auth = await startAuth(secretKey);
after(async () => {
  auth.stop();
  cloudflare.stop();
  await cluster.stop();
});

const FUNCTIONS = readdirSync(join(REPO, 'functions')).filter((name) =>
  existsSync(join(REPO, 'functions', name, 'wrangler.toml')),
);
const secrets = {
  SUPABASE_URL: auth.url,
  SUPABASE_SECRET_KEY: secretKey,
  CRON_SECRET: `$${random()}`,
};
const settings = {
  ...secrets,
  ...cloudflare.settings,
  DATABASE_URL: cluster.url,
  DATABASE_REGION: 'ap-northeast-2',
  SUPABASE_PUBLISHABLE_KEY: 'sb_publishable_first',
};
const deploy = (values: Values, name = 'staging') => [
  'deploy',
  '--env',
  settingsFile(name, { ...settings, ...values }),
];
const vault = () =>
  withDatabase(cluster.url, async (sql) =>
    (await sql`select decrypted_secret from vault.decrypted_secrets`.values()).flat(),
  );
const bindings = ({ metadata }: Upload, type: string): Json[] =>
  metadata.bindings.filter((it: Json) => it.type === type);
const secretsOf = (upload: Upload) =>
  Object.fromEntries(bindings(upload, 'secret_text').map(({ name, text }) => [name, text.trim()]));
const release = join(scratch(), 'release');

test('a dry run needs no account, and its release serves the demo from elsewhere', async () => {
  const [out, copy] = [join(scratch(), 'out'), scratch()];
  const output = await succeeds(['deploy', '--playground', '--dry-run', '--out', out], {
    CLOUDFLARE_API_BASE_URL: cloudflare.url,
  });
  assert.deepEqual(
    output.match(/(?<=^Bundled )\S+(?= +[\d.]+ KiB)/gm)?.sort(),
    [...FUNCTIONS, 'gateway'].sort(),
  );
  assert.equal(cloudflare.calls, 0);
  assert.match(readFileSync(join(out, 'playground/index.html'), 'utf8'), /<title>마당/);
  assert.match(
    readFileSync(join(out, 'workers/attack/wrangler.toml'), 'utf8'),
    /name = "madang-attack"[^]*namespace_id = "7301"/,
  );
  await fails(/not an empty folder/, ['deploy', '--dry-run', '--out', out]);
  await fails(/made for production, not for staging/, [...deploy({}), '--release', out]);

  cpSync(out, copy, { recursive: true });
  rmSync(out, { recursive: true });
  const stack = await startStack({ releaseDir: copy, migrationsWorkdir: copy });
  try {
    const demo = await execute(process.execPath, [join(REPO, 'tests/demo/main.ts')], stack.env);
    assert.equal(demo.code, 0, demo.output);
    await succeeds(['doctor'], stack.env);
    assert.match(
      await succeeds(['replay', '--all'], stack.env),
      /battle: [1-9]\d*, duel: [1-9]\d*, skirmish: [1-9]\d*, word: [1-9]/,
    );
  } finally {
    await stack.stop();
  }
});

test('a bad token or no way to check sign-ins stops it before the database', async () => {
  await fails(
    /Cloudflare answers 403: Authentication error/,
    deploy({ CLOUDFLARE_API_TOKEN: 'revoked' }),
  );
  const secret = random();
  const anonKey = await new SignJWT({ role: 'anon' })
    .setProtectedHeader({ alg: 'HS256' })
    .sign(Buffer.from(secret));
  await fails(
    /SUPABASE_SECRET_KEY .* but it is the public anon key/,
    deploy({ SUPABASE_SECRET_KEY: anonKey }),
  );
  await fails(
    /Invalid API key. Check that SUPABASE_SECRET_KEY/,
    deploy({ SUPABASE_SECRET_KEY: 'sb_secret_other' }),
  );

  const healthy = { published: auth.published, signer: auth.signer, role: auth.role };
  const projects: [Partial<typeof healthy>, Values, RegExp][] = [
    [{ published: [], signer: { secret } }, {}, /set SUPABASE_JWT_SECRET/],
    [{ signer: { secret } }, {}, /every player with 401.* only a standby/],
    [{ signer: { secret } }, { SUPABASE_JWT_SECRET: random() }, /is not the secret that signs/],
    [{ signer: { kid: 'two' } }, {}, /not published yet/],
    [{ role: 'player' }, {}, /access token hook/],
    // The right secret gets past the check, to the next step.
    [{ signer: { secret } }, { SUPABASE_JWT_SECRET: secret }, /will accept[^]*not an empty folder/],
  ];
  for (const [project, values, message] of projects) {
    Object.assign(auth, healthy, project);
    await fails(message, [...deploy(values), '--out', REPO]);
  }
  Object.assign(auth, healthy);
  assert.equal(auth.users.size, 0);
  await fails(/is not a release/, [...deploy({}), '--release', scratch()]);
  assert.deepEqual(await vault(), []);
  assert.deepEqual(cloudflare.uploads, []);
});

test('the playground is published only with a key that may be public', async () => {
  const serviceKey = await new SignJWT({ role: 'service_role' })
    .setProtectedHeader({ alg: 'HS256' })
    .sign(Buffer.from(random()));
  for (const key of [secretKey, serviceKey]) {
    await fails(/must be the publishable key/, [
      ...deploy({ SUPABASE_PUBLISHABLE_KEY: key }),
      '--playground',
    ]);
  }
  await fails(
    /SUPABASE_PUBLISHABLE_KEY is not set/,
    deploy({ SUPABASE_PUBLISHABLE_KEY: '', PLAYGROUND: 'on' }),
  );
  await fails(/PLAYGROUND must be on or off/, deploy({ PLAYGROUND: 'yes' }));
  assert.deepEqual(await vault(), []);
});

test('a function that is refused holds the gateway back', async () => {
  cloudflare.refuses = 'madang-staging-battle';
  const command = deploy({ SUPABASE_JWT_SECRET: random() });
  await fails(/battle: wrangler failed[^]*this Worker is refused[^]*safe to repeat/, [
    ...command,
    '--playground',
    '--out',
    release,
  ]);
  assert.match(
    readFileSync(command.at(-1)!, 'utf8'),
    /^PLAYGROUND="on"$/m,
    'a later deploy keeps it',
  );
  cloudflare.refuses = '';
  assert.ok(cloudflare.uploads.length > 0);
  for (const upload of cloudflare.uploads)
    assert.match(secretsOf(upload).SUPABASE_JWT_SECRET, /^\w{40}$/, upload.name);
});

test('run again, it ships each function with its secrets and placement, then the gateway', async () => {
  const earlier = cloudflare.uploads.length;
  const output = await succeeds(
    [
      ...deploy({ SUBREQUEST_BUDGET: '900', SUPABASE_PUBLISHABLE_KEY: 'sb_publishable_rotated' }),
      '--release',
      release,
    ],
    {
      CLOUDFLARE_ENV: 'other',
    },
  );
  const functions = cloudflare.uploads.slice(earlier);
  const gateway = functions.pop()!;
  const names = FUNCTIONS.map((name) => `madang-staging-${name}`).sort();
  assert.deepEqual(functions.map(({ name }) => name).sort(), names);
  assert.equal(gateway.name, 'madang-staging-gateway');
  assert.deepEqual(
    bindings(gateway, 'service')
      .map(({ service }) => service)
      .sort(),
    names,
  );
  assert.deepEqual([secretsOf(gateway), gateway.metadata.placement], [{}, undefined]);

  assert.match(
    output,
    /The playground is at https:\/\/madang-staging-gateway.example.workers.dev\/$/m,
  );
  assert.deepEqual([...cloudflare.assets.keys()].sort(), [
    '/config.json',
    '/icon.svg',
    '/index.html',
    '/main.js',
    '/style.css',
  ]);
  assert.deepEqual(JSON.parse(cloudflare.assets.get('/config.json')!), {
    supabaseUrl: auth.url,
    publishableKey: 'sb_publishable_rotated',
  });
  const policy = `default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ${auth.url} ${auth.url.replace('http', 'ws')};`;
  assert.ok(gateway.metadata.assets.config._headers.includes(policy));

  for (const upload of functions) {
    // The JWT secret of the run before is blanked, since Cloudflare would keep one that is left out.
    assert.deepEqual(secretsOf(upload), {
      ...secrets,
      SUBREQUEST_BUDGET: '900',
      SUPABASE_JWT_SECRET: '',
      JWKS_CACHE_SECONDS: '',
    });
    assert.equal(upload.metadata.placement.region, 'aws:ap-northeast-2');
    const [file, wasm] = [...upload.modules].find(([name]) => name.endsWith('.wasm'))!;
    assert.ok(
      wasm.equals(
        readFileSync(
          join(REPO, 'dist/workers', upload.name.replace('madang-staging-', ''), 'index_bg.wasm'),
        ),
      ),
    );
    assert.ok(String(upload.modules.get(upload.metadata.main_module)).includes(file));
  }
  const namespaces = new Set(
    functions.flatMap((upload) => bindings(upload, 'ratelimit')).map((it) => it.namespace_id),
  );
  assert.ok(namespaces.size > 0 && !namespaces.has('7301'), 'production has counters of its own');
  assert.ok(
    (await vault()).includes('https://madang-staging-gateway.example.workers.dev/functions/v1'),
  );

  const files = readdirSync(release, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const exposed = [
    output,
    ...files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')),
  ];
  for (const secret of [
    secrets.SUPABASE_SECRET_KEY,
    secrets.CRON_SECRET,
    settings.CLOUDFLARE_API_TOKEN,
    new URL(cluster.url).password,
  ]) {
    assert.ok(exposed.every((text) => !text.includes(secret)));
  }
});
