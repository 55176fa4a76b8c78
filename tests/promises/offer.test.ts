// The first promise, for all but HTTP: commands, settings, the database, the client package and the catalogs.
// Each list is also read from a changed copy, to show that the change would be noticed.
import assert from 'node:assert/strict';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { connect } from '../../supabase/local/database/connect.ts';
import { REPO } from '../../supabase/local/host.ts';
import { pushMigrations, startPostgres } from '../../supabase/local/stack.ts';
import { madang } from '../support/madang.ts';
import { TODAY } from './checkout.ts';
import { clientLines } from './offer/client.ts';
import { helpIn, linesFromHelp } from './offer/commands.ts';
import { databaseLines } from './offer/database.ts';
import { migrationFile, migrationLines, MIGRATIONS } from './offer/migrations.ts';
import { OFFER, withdrawn } from './offer/offer.ts';
import { settingLines } from './offer/settings.ts';
import { releases } from './releases.ts';

const scratch = mkdtempSync(join(tmpdir(), 'madang-promises-'));
const cluster = await startPostgres();
const sql = connect(cluster.url);
after(async () => {
  await sql.end({ timeout: 0 });
  await cluster.stop();
  rmSync(scratch, { recursive: true, force: true });
});
await pushMigrations(cluster.url);

function copyOf(from: string, ...paths: string[]) {
  const root = mkdtempSync(join(scratch, 'copy-'));
  for (const path of paths) cpSync(join(from, path), join(root, path), { recursive: true });
  return root;
}

function edit(file: string, from: string | RegExp, to: string) {
  writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
}

for (const [file, read] of Object.entries(OFFER)) {
  test(`every line of each release's ${file} still holds`, async () => {
    const today = await read(TODAY, sql);
    const broken = releases().flatMap((release) =>
      withdrawn(release.lines(file), today).map((line) => `${release.name}: ${line}`),
    );
    assert.deepEqual(broken, []);
  });
}

for (const release of releases()) {
  const check = (dir: string) => madang({ CATALOG_DIR: dir }, 'catalog', 'check');

  test(`the catalog files of ${release.name} can be used`, async () => {
    assert.match(await check(release.path('catalog')), /can be used/);
  });

  // A file under a name that is no longer read would pass, since data/ supplies what a folder lacks.
  test(`each catalog file of ${release.name} is read, and fails the check when damaged`, async () => {
    const dir = join(copyOf(release.dir, 'catalog'), 'catalog');
    const files = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((file) =>
      file.endsWith('.json'),
    );
    for (const file of files) writeFileSync(join(dir, file), '{');
    await assert.rejects(check(dir), ({ message }: Error) => {
      assert.deepEqual(
        files.filter((file) => !message.includes(file)),
        [],
      );
      return true;
    });
  });
}

describe('a breach is noticed', () => {
  const oldest = releases()[0]!;
  const lost = (file: string, today: string[]) => withdrawn(oldest.lines(file), today);

  test('in the commands', async () => {
    const edits: Record<string, [from: string | RegExp, to: string]> = {
      '': [/^ {2}schema .*\n/m, ''],
      dev: [' [--port PORT]', ''],
      test: ['  operate ', '  operator '],
      sim: ['[--bots N]', '[--players N]'],
      bench: ['bundles, ', ''],
      deploy: ['--dry-run  ', '--dry-run <HOW>  '],
      'admin grant item': ['Arguments:\n', 'Arguments:\n  <A>\n  <B>\n'],
      'dict lookup': ['[OPTIONS]', '--env <NAME>'],
      admin: [/^ {2}ledger .*\n/m, ''],
    };
    const today = await linesFromHelp(async (words) => {
      const page = await helpIn(TODAY)(words);
      return page.replace(...(edits[words.join(' ')] ?? ['', '']));
    });
    assert.partialDeepStrictEqual(lost('commands.txt', today), [
      './x admin grant item: runs with 2 argument(s)',
      './x admin ledger: takes --limit VALUE',
      './x bench: takes the word bundles',
      './x deploy: takes --dry-run',
      './x dev: takes --port VALUE',
      './x dict lookup: runs with 1 argument(s)',
      './x schema: runs with 0 argument(s)',
      './x sim: takes --bots VALUE',
      './x test: takes the word operate',
    ]);
  });

  test('in the settings', () => {
    const root = copyOf(REPO, '.env.example');
    edit(join(root, '.env.example'), 'BACKUP_DIR=', 'BACKUP_FOLDER=');
    mkdirSync(join(root, 'dist/workers'), { recursive: true });
    writeFileSync(join(root, 'dist/workers/only.wasm'), 'SUPABASE_URL');
    const lines = lost('settings.txt', settingLines({ ...TODAY, root }));
    assert.partialDeepStrictEqual(lines, [
      'BACKUP_DIR is in .env.example',
      'JWKS_CACHE_SECONDS is known to the Workers',
    ]);
    assert.ok(!lines.includes('SUPABASE_URL is known to the Workers'));
  });

  test('in the database, where a new argument with a default is none', async () => {
    await sql`begin`;
    await sql.unsafe(`
      revoke select on maps from anon;
      alter table madang.settings rename keep_events to keep_streams;
      delete from madang.legacy_feature where name = 'traits';
      drop function consume_stamina, update_karma;
      create function consume_stamina(p_user_id uuid, p_cost integer) returns text return '';
      create function update_karma(p_user_id uuid, p_change integer, p_reason text default null, p_new text default null)
        returns text return '';
      grant execute on function consume_stamina, update_karma to authenticated`);
    const lines = lost('database.txt', await databaseLines(sql));
    await sql`rollback`;
    assert.partialDeepStrictEqual(lines, [
      'anon may select public.maps.name_ko text',
      'authenticated may call public.consume_stamina(p_user_id uuid, p_amount integer)',
      'madang.settings has keep_events interval',
      'public.consume_stamina returns jsonb',
      'traits is a legacy switch',
    ]);
    assert.deepEqual(
      lines.filter((line) => line.includes('may call public.update_karma')),
      [],
    );
  });

  test('in the client package', async () => {
    const root = copyOf(
      REPO,
      'package.json',
      'client/package.json',
      'client/lib',
      'client/src/generated',
    );
    symlinkSync(join(REPO, 'node_modules'), join(root, 'node_modules'));
    const lib = (file: string) => join(root, 'client/lib', file);
    writeFileSync(lib('index.js'), 'export function createMadang() {}');
    writeFileSync(
      lib('index.d.ts'),
      `export type { State } from './types.ts';
       export interface Madang { now: (zone: string) => number; connect: string }
       export type FaultCode = 'aborted';`,
    );
    const lines = lost('client.txt', await clientLines(root));
    assert.partialDeepStrictEqual(lines, [
      'madang exports object NO_STATE',
      'madang/openapi.json is an entry point of client/package.json',
      'madang: FaultCode may be "unreachable"',
      'madang: Madang.connect takes 0 argument(s)',
      'madang: Madang.now takes 0 argument(s)',
      'madang: Madang.watchMap exists',
      'madang: Player exists',
    ]);
    assert.deepEqual(
      lines.filter((line) => line.startsWith('madang: State')),
      [],
    );
  });

  test('in a released migration', () => {
    const root = copyOf(REPO, MIGRATIONS);
    const [first] = oldest.lines('migrations.txt');
    edit(join(root, MIGRATIONS, migrationFile(first!)), /$/, '-- A comment.\n');
    assert.deepEqual(lost('migrations.txt', migrationLines(root)), [first]);
  });
});
