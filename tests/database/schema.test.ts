import assert from 'node:assert/strict';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { withDatabase } from '../../supabase/local/database/connect.ts';
import { schemaDrift } from '../../supabase/local/database/drift.ts';
import { REPO } from '../../supabase/local/host.ts';
import { pushMigrations, supabaseCli } from '../../supabase/local/stack.ts';
import type { Json } from '../support/player.ts';
import { assertAllowedRights } from './access.ts';
import { onEachVersion, serverForSuite } from './servers.ts';

/** What safeupdate would refuse: it is loaded for every API connection, so it reaches inside functions. */
function writesWithoutWhere(body: string) {
  let flat = body.replace(/--.*$/gm, '');
  const statements: string[] = [];
  // From the inside out, so that a subquery's WHERE does not count for the statement around it.
  while (/\([^()]*\)/.test(flat))
    flat = flat.replace(/\(([^()]*)\)/g, (_, inner) => (statements.push(inner), ' '));
  return [...statements, ...flat.split(';')].filter(
    (it) => /\b(delete\s+from|update\s+\w+\.\w+)/i.test(it) && !/\bwhere\b/i.test(it),
  );
}

test('the scan for unbounded writes finds them', () => {
  const unbounded =
    'update public.t set a = (select 1 where true); with d as (delete from public.t) select 1 where true';
  assert.equal(writesWithoutWhere(`${unbounded}; delete from public.t where a`).length, 2);
});

onEachVersion('the schema', (binDir) => {
  const server = serverForSuite({ binDir }, ({ cluster }) => pushMigrations(cluster.url));
  const functions = () => server.sql`
    select proname as name, pronamespace::regnamespace::text as schema, prosrc as body, provolatile as volatility,
      proconfig as config, prorettype::regtype::text as result, proretset as is_set
    from pg_proc where pronamespace in ('public'::regnamespace, 'madang'::regnamespace)`;

  test('prunes only what is due, and leaves for the next run what it has no time for', async () => {
    const { sql } = server;
    await sql`create table numbers as select n from generate_series(1, 100) n`;
    const leftAfter = async (time: string) => {
      await sql`select madang.delete_in_batches('numbers', 'n <= 95', 10, ${time}::text::interval)`;
      return (await sql`select from numbers`).length;
    };
    const left = [await leftAfter('0 s'), await leftAfter('1 hour')];
    await sql`drop table numbers`;
    assert.deepEqual(left, [90, 5]);
  });

  test('is migrated by a role that is no superuser and owns neither auth nor realtime', async () => {
    const [owner] = await server.sql`select rolsuper,
      exists (select from pg_namespace where nspname in ('auth', 'realtime') and pg_has_role(nspowner, 'member')) as owns_platform
      from pg_namespace join pg_roles on pg_roles.oid = nspowner where nspname = 'madang' and rolname = current_user`;
    assert.deepEqual(owner, { rolsuper: false, owns_platform: false });
    assert.deepEqual(
      (await server.sql`select jobname from cron.job order by 1`).map(({ jobname }) => jobname),
      ['madang-prune', 'madang-recover-stamina', 'madang-sweep'],
    );
  });

  test('is the same from the migrations as from sql/, and a difference would show', async (t) => {
    assert.equal(await schemaDrift(server.cluster, binDir), '');
    const edited = mkdtempSync(join(tmpdir(), 'madang-sql-'));
    t.after(() => rmSync(edited, { recursive: true }));
    cpSync(join(REPO, 'sql'), edited, { recursive: true });
    appendFileSync(
      join(edited, '90_access.sql'),
      'grant update (gems) on public.profiles to authenticated;',
    );
    assert.match(await schemaDrift(server.cluster, binDir, edited), /^\+GRANT UPDATE\(gems\)/m);
  });

  test('gives each role the allowed rights, under the new default grants and the old', async () => {
    await assertAllowedRights(server.sql);
    const { url } = await server.cluster.createDatabase({ defaultGrants: 'old' });
    await pushMigrations(url);
    await withDatabase(url, assertAllowedRights);
  });

  test('has no write without WHERE, and raises no class 40 code', async () => {
    for (const { name, body } of await functions()) {
      assert.deepEqual(writesWithoutWhere(body), [], name);
      for (const raise of body.match(/\braise\b[^;]*/gi) ?? [])
        assert.match(raise, /^raise (sqlstate 'PT(4\d\d|503)'|warning )/, name);
    }
  });

  test('has RPCs that PostgREST can call', async () => {
    const all = await functions();
    const exposed = all.filter(({ schema }) => schema === 'public');
    assert.equal(new Set(exposed.map(({ name }) => name)).size, exposed.length, 'no overloads');
    for (const { name, volatility, config } of all) {
      assert.deepEqual(config, ['search_path=""'], name);
      const writes = (name: string, seen = new Set<string>()): boolean => {
        const body: string = all.find((it) => it.name === name)?.body ?? '';
        const callees = [...body.matchAll(/madang\.(\w+)\(/g)]
          .map((call) => call[1]!)
          .filter((callee) => !seen.has(callee) && seen.add(callee));
        return (
          /\b(insert into|delete from|update \w+\.)/.test(body) ||
          callees.some((callee) => writes(callee, seen))
        );
      };
      if (writes(name)) assert.equal(volatility, 'v', `${name} writes`);
    }
    for (const { name, result, is_set } of exposed.filter(({ name }) => name.startsWith('madang_')))
      assert.deepEqual([result, is_set], ['json', false], name);
  });

  test('lets a player call only the definer functions that the docs explain', async () => {
    const manual = readFileSync(join(REPO, 'docs/database.md'), 'utf8').split('## Advisors')[1]!;
    const definers = await server.sql`select proname from pg_proc
      where prosecdef and pronamespace = 'public'::regnamespace and has_function_privilege('authenticated', oid, 'execute')`;
    assert.equal(definers.length, 11);
    for (const { proname } of definers) assert.ok(manual.includes(`\`${proname}\``), proname);
  });

  test("has no advisor's error, and each warning is explained in the docs", async (t) => {
    const advise = () =>
      supabaseCli(
        ['db', 'advisors', '--fail-on', 'error', '--output-format', 'json'],
        server.cluster.url,
      );
    const report = await advise();
    const manual = readFileSync(join(REPO, 'docs/database.md'), 'utf8');
    for (const { name, metadata } of JSON.parse(report).results as Json[]) {
      // The stand-ins are not ours to explain.
      if (!['public', 'madang'].includes(metadata.schema)) continue;
      for (const word of [name, metadata.name])
        assert.ok(manual.includes(`\`${word}\``), `${name}: ${metadata.name}`);
    }
    t.after(() => server.sql`select madang.restore_access()`);
    await server.sql`alter table profiles disable row level security`;
    await assert.rejects(advise(), /policy_exists_rls_disabled/);
  });

  test('books every change of gold and items, whoever makes it', async () => {
    const { sql } = server;
    const [{ id }] =
      (await sql`insert into auth.users (id) values (gen_random_uuid()) returning id`) as Json;
    await sql`update profiles set gold = 70 where id = ${id}`;
    await sql`select madang.grant_item(${id}, 'acorn', 'material', 99, 100, 'a gift')`;
    await sql`update inventory set item_id = 'bone' where user_id = ${id} and quantity = 1`;
    await assert.rejects(sql`update profiles set gold = -1 where id = ${id}`, { code: 'PT400' });
    await assert.rejects(sql`truncate inventory`, { code: 'PT403' });
    assert.equal((await sql`select version::int from profiles where id = ${id}`)[0]!.version, 6);
    await sql`delete from auth.users where id = ${id}`;
    const entries =
      await sql`select coalesce(item_id, 'gold') || ' ' || change as entry from madang.ledger order by id`;
    assert.deepEqual(entries.map(({ entry }) => entry).sort(), [
      'acorn -1',
      'acorn -99',
      'acorn 1',
      'acorn 99',
      'bone -1',
      'bone 1',
      'gold -70',
      'gold 70',
    ]);
    assert.equal((await sql`select from madang.ledger_mismatch`).length, 0);
  });
});
