// The package as its users meet it: installed outside the checkout, and through its manual.
import assert from 'node:assert/strict';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, test, type TestContext } from 'node:test';
import { pathToFileURL } from 'node:url';
import { compile, LIB } from '../../client/build.ts';
import { REPO } from '../../supabase/local/host.ts';
import { pack, run } from './npm.ts';
import { env, sql, stack } from './world.ts';

const MANUALS = ['docs/client.md', 'docs/react.md'];

const PLAY = `
import { createClient } from '@supabase/supabase-js';
import { createMadang } from 'madang';

const [url, key, functionsUrl] = process.argv.slice(2);
const supabase = createClient(url, key);
const madang = createMadang(supabase, { functionsUrl });
await supabase.auth.signUp({ email: crypto.randomUUID() + '@example.com', password: 'a long password' });
const stats = { str: 20, dex: 10, con: 10, int: 10, wis: 10, cha: 12, lck: 10 };
const name = crypto.randomUUID().slice(0, 12);
await madang.call('character', { action: 'create', character: { name, gender: 'male', race: 'human', bodyType: 0, stats } });
await madang.call('travel', { mapId: 'training_ground' });
let turn = await madang.call('battle', { action: 'start', monsterId: 'scarecrow' });
while (turn.success && turn.battle.result === 'ongoing') turn = await madang.call('attack', {});
console.log(JSON.stringify(turn));
`;

/** Broken declarations turn into `any` without a word, and then these lines would compile. */
const MISTAKES = `
import { useProfile } from 'madang/mud-web';
import { useCommand } from 'madang/react';
import { madang } from '@/lib/madang';
// @ts-expect-error no such function
await madang.call('sweep', {});
// @ts-expect-error a missing field
await madang.call('battle', { action: 'start' });
// @ts-expect-error a misspelt field
await madang.call('skirmish', { action: 'start', monsterId: 'wolf', cuont: 2 });
// @ts-expect-error success was not checked
(await madang.call('attack', {})).battle;
const bought = await madang.call('inventory', { action: 'buy', itemId: 'torch' });
// @ts-expect-error only the shop promises a stock
if (bought.success) bought.stock.length;
// @ts-expect-error no such code
if (!bought.success && bought.code === 'no_gold') throw bought;
// @ts-expect-error another event's field
madang.on('duel_end', (event) => event.word);
const history = await madang.call('chat', { action: 'history' });
// @ts-expect-error only a line that is sent comes back as one
if (history.success) history.chatMessage;
// @ts-expect-error another function's body
useCommand('travel').run({ monsterId: 'wolf' });
// @ts-expect-error not a field of the client's profile
useProfile('').data?.character?.appearance.tailIndex;
`;

function folder(t: TestContext, files: Record<string, string> = {}): string {
  const dir = mkdtempSync(join(tmpdir(), 'madang-app-'));
  t.after(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

/** Each TypeScript block is a file. A first line such as `// lib/madang.ts` names it, for the others to import. */
function examples(): Record<string, string> {
  const files = MANUALS.flatMap((manual) => {
    const blocks = [
      ...readFileSync(join(REPO, manual), 'utf8').matchAll(/^```tsx?\n(.*?)^```/gms),
    ].map((match) => match[1]!);
    assert.ok(blocks.length > 0, `${manual} has no examples`);
    return blocks.map((code, index) => [
      /^\/\/ (\S+\.tsx?)\n/.exec(code)?.[1] ?? `${manual}-${index + 1}.tsx`,
      code,
    ]);
  });
  return Object.fromEntries(files);
}

/** Installs it beside the oldest supabase-js that it supports, plays a battle, and compiles the manuals' examples. */
async function assertUsable(t: TestContext, source: string) {
  const types = (name: string) => join(REPO, 'node_modules/@types', name);
  // The settings of a new Next.js app.
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    isolatedModules: true,
    target: 'es2022',
    module: 'esnext',
    moduleResolution: 'bundler',
    jsx: 'react-jsx',
    types: [types('node')],
    paths: { '@/*': ['./*'], react: [types('react')], 'react/*': [types('react/*')] },
  };
  const app = folder(t, {
    ...examples(),
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'play.ts': PLAY,
    'mistakes.ts': MISTAKES,
  });
  await run(
    app,
    'npm',
    'install',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    source,
    '@supabase/supabase-js@2.89.0',
  );

  const { scripts, dependencies, workspaces } = JSON.parse(
    readFileSync(join(app, 'node_modules/madang/package.json'), 'utf8'),
  );
  assert.equal(
    scripts ?? dependencies ?? workspaces,
    undefined,
    'npm would install more than the package',
  );
  assert.ok(!existsSync(join(app, 'node_modules/react')), 'React is not optional');

  const printed = await run(
    app,
    process.execPath,
    '--experimental-strip-types',
    'play.ts',
    env.SUPABASE_URL,
    env.SUPABASE_PUBLISHABLE_KEY,
    stack.functionsUrl,
  );
  const { battle, player } = JSON.parse(printed);
  assert.equal(battle?.result, 'victory', printed);
  const [profile] = await sql`select experience from profiles where id = ${player.id}`;
  assert.ok(battle.rewards.exp > 0);
  assert.equal(profile!.experience, battle.rewards.exp);

  await run(app, process.execPath, join(REPO, 'node_modules/typescript/bin/tsc'));
}

describe('the client package: installed', () => {
  test('client/lib is what its source compiles to', () => {
    const paths = readdirSync(LIB, { recursive: true, encoding: 'utf8' }).filter((path) =>
      /\.[jt]s$/.test(path),
    );
    const committed = Object.fromEntries(
      paths.map((name) => [name, readFileSync(join(LIB, name), 'utf8')]),
    );
    assert.deepEqual(committed, compile(), 'Run: node client/build.ts');
  });

  test("from npm pack, it plays a battle and the manuals' examples compile", async (t) => {
    await assertUsable(t, await pack(folder(t)));
  });

  test("from a git URL, it plays a battle and the manuals' examples compile", async (t) => {
    const remote = folder(t);
    await run(remote, 'git', 'init', '--bare');
    const settings = [
      'user.name=test',
      'user.email=test@example.com',
      'commit.gpgsign=false',
    ].flatMap((setting) => ['-c', setting]);
    const git = (...args: string[]) =>
      run(REPO, 'git', `--git-dir=${remote}`, `--work-tree=${REPO}`, ...settings, ...args);
    await git('add', '.');
    await git('commit', '--quiet', '--message=The working tree');
    await assertUsable(t, `git+${pathToFileURL(remote)}`);
  });

  test('the guide names every legacy switch', async () => {
    const guide = readFileSync(join(REPO, 'docs/moving-the-client.md'), 'utf8');
    const named = new Set([...guide.matchAll(/admin legacy (\w+) off/g)].map((match) => match[1]));
    named.delete('all');
    assert.deepEqual(
      [...named].sort(),
      (await sql`select name from madang.legacy_feature order by name`).map(({ name }) => name),
    );
  });
});
