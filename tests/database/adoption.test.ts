// The migrations, on top of the owner's live database.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { SignJWT } from 'jose';
import type { Sql } from 'postgres';
import { connect, withDatabase } from '../../supabase/local/database/connect.ts';
import { REPO } from '../../supabase/local/host.ts';
import { pushMigrations, type Stack, startStack } from '../../supabase/local/stack.ts';
import { CLIENT_CALLS } from '../support/client-calls.ts';
import {
  attackToTheEnd,
  firstIs,
  startBattle,
  startDuel,
  startWordGame,
} from '../support/games.ts';
import { connectTo, type Json, Player, warrior } from '../support/player.ts';
import { assertAllowedRights } from './access.ts';
import { onEachVersion, serverForSuite } from './servers.ts';

const LIVE = join(import.meta.dirname, 'live-project.sql');
const idOf = (number: number) =>
  createHash('md5')
    .update(`${number}`)
    .digest('hex')
    .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

/** Each table's rows, in a fixed order. */
async function contents(sql: Sql) {
  const tables: Record<string, Json[]> = {};
  for (const {
    tablename,
  } of await sql`select tablename from pg_tables where schemaname = 'public'`) {
    const key = sql(['user_locations', 'spell_proficiency'].includes(tablename) ? 'user_id' : 'id');
    tables[tablename] = (
      await sql`select to_jsonb(t) as row from ${sql(tablename)} t order by ${key}`
    ).map(({ row }) => row);
  }
  return tables;
}

const whatIsNotOurs = async (sql: Sql) => ({
  tables:
    await sql`select relname, relacl::text, (select array_agg(polname) from pg_policy where polrelid = c.oid) from pg_class c
    where relname in ('purchases', 'shop_products') order by 1`,
  functions:
    await sql`select proname, prosrc, proacl::text from pg_proc where proname in ('calculate_stamina', 'cleanup_old_chat_messages') order by 1`,
  jobs: await sql`select * from cron.job where jobname = 'tidy-chat'`,
});

onEachVersion('adoption', (binDir) => {
  let old: { rows: Record<string, Json[]>; others: unknown };
  const server = serverForSuite({ binDir, defaultGrants: 'old' }, async ({ sql, cluster }) => {
    await sql.file(LIVE);
    old = { rows: await contents(sql), others: await whatIsNotOurs(sql) };
    await pushMigrations(cluster.url);
  });

  test('keeps every row, and every value but nulls and the derived maximum of stamina', async () => {
    const now = await contents(server.sql);
    assert.equal(old.rows.profiles!.length, 1000);
    for (const [table, rows] of Object.entries(old.rows)) {
      const kept =
        table === 'maps'
          ? now[table]!.filter(({ id }) => rows.some((row) => row.id === id))
          : now[table]!;
      assert.equal(kept.length, rows.length, table);
      rows.forEach(({ max_stamina: _, ...row }, index) => {
        for (const [column, value] of Object.entries(row))
          if (value !== null) assert.deepEqual(kept[index][column], value, `${table}.${column}`);
      });
    }
  });

  test('leaves alone what is not ours', async () => {
    assert.deepEqual(await whatIsNotOurs(server.sql), old.others);
  });

  test('closes the old grants and policies, and replaces the old functions, trigger and job', async () => {
    const column = async (query: Promise<Json[]>) =>
      (await query).map((row) => Object.values(row)[0]);
    const { sql } = server;
    await assertAllowedRights(sql);
    assert.deepEqual(
      await column(
        sql`select tablename from pg_policies where policyname not like 'madang%' and schemaname = 'public' order by 1`,
      ),
      ['purchases', 'shop_products'],
    );
    assert.deepEqual(
      await column(
        sql`select tgname from pg_trigger where tgrelid = 'auth.users'::regclass and not tgisinternal order by 1`,
      ),
      ['madang_erase', 'madang_expel', 'madang_sign_up'],
    );
    assert.deepEqual(await column(sql`select jobname from cron.job where command ~ 'stamina'`), [
      'madang-recover-stamina',
    ]);
    assert.deepEqual(
      await column(
        sql`select prorettype::regtype::text from pg_proc where proname = 'consume_stamina'`,
      ),
      ['jsonb'],
    );
  });

  test('opens the ledger with what each player holds, and starts with skirmish rewards off', async () => {
    assert.equal((await server.sql`select from madang.ledger_mismatch`).length, 0);
    const entries =
      await server.sql`select change::int, reason from madang.ledger where player_id = ${idOf(7)} and item_id is null`;
    assert.deepEqual([...entries], [{ change: 21, reason: 'opening balance' }]);
    assert.equal(
      (await server.sql`select skirmish_rewards from madang.settings`)[0]!.skirmish_rewards,
      false,
    );
  });

  test('changes nothing if it cannot finish', async () => {
    const { url } = await server.cluster.createDatabase({ defaultGrants: 'old' });
    await withDatabase(url, async (sql) => {
      await sql.file(LIVE);
      await sql`select vault.create_secret('no_such_feature', 'madang_legacy_at_adoption')`;
      const before = await contents(sql);
      await assert.rejects(pushMigrations(url), /unknown legacy feature/);
      assert.deepEqual(await contents(sql), before);
    });
  });
});

onEachVersion('adopted players', (binDir) => {
  let stack: Stack, sql: Sql;
  before(async () => {
    const workdir = mkdtempSync(join(tmpdir(), 'madang-live-'));
    cpSync(join(REPO, 'supabase/config.toml'), join(workdir, 'supabase/config.toml'));
    cpSync(join(REPO, 'supabase/migrations'), join(workdir, 'supabase/migrations'), {
      recursive: true,
    });
    cpSync(LIVE, join(workdir, 'supabase/migrations/20250101000000_live.sql'));
    stack = await startStack({ binDir, defaultGrants: 'old', migrationsWorkdir: workdir }).finally(
      () => rmSync(workdir, { recursive: true }),
    );
    sql = connect(stack.env.DATABASE_URL);
  });
  after(async () => {
    await sql.end({ timeout: 0 });
    await stack.stop();
  });

  async function veteran(number: number) {
    const claims = new SignJWT({
      sub: idOf(number),
      aud: 'authenticated',
      role: 'authenticated',
    }).setExpirationTime('1h');
    const token = await claims
      .setProtectedHeader({ alg: 'HS256' })
      .sign(new TextEncoder().encode(stack.jwtSecret));
    const supabase = connectTo(stack.env, undefined, {
      global: { headers: { authorization: `Bearer ${token}` } },
    });
    return new Player(stack.env.SUPABASE_URL, { supabase, id: idOf(number), token });
  }

  test('fight with their forged stats and old proficiencies, under the old epochs', async () => {
    const player = await veteran(1);
    const { player: sheet, world } = await player.ok('sync');
    assert.partialDeepStrictEqual(sheet, {
      name: '용 사',
      stats: { str: 99 },
      maxStamina: 105,
      proficiencies: { weapon: { medium_sword: 42 }, magic: { fire: 7 } },
    });
    assert.equal(
      world.hour,
      Math.floor(((world.serverTime - Date.parse('2025-03-01T01:02:03Z')) % 7_200_000) / 300_000),
    );
    await player.ok('travel', { mapId: 'training_ground' });
    await startBattle(player);
    assert.equal((await attackToTheEnd(player)).battle.result, 'victory');
    const maps =
      await sql`select id, description_ko from maps where id in ('starting_village', 'event_island') order by id`;
    assert.deepEqual(
      [...maps],
      [
        { id: 'event_island', description_ko: null },
        { id: 'starting_village', description_ko: '주인이 쓴 설명' },
      ],
    );
  });

  test('with one name between them duel, chain words, and are whispered to by id', async () => {
    const pair = [await veteran(3), await veteran(4)] as const;
    const sender = await veteran(7);
    await sender.refused('ambiguous_name', 'chat', {
      action: 'whisper',
      to: '쌍둥이',
      content: '누구?',
    });
    await sender.ok('chat', { action: 'whisper', toId: pair[0].id, content: '너!' });
    const [duel, room] = [await startDuel(...pair), await startWordGame([...pair])];
    await firstIs(duel.currentTurnId, [...pair])[0].ok('duel-action', {
      action: 'attack',
      attackType: 'axe',
    });
    await firstIs(room.current_player, [...pair])[0].ok('submit-word', {
      room_id: room.id,
      word: '사과',
    });
  });

  test('keep their oversized stacks and unknown items as they use and buy more', async () => {
    const player = await veteran(102);
    const stackOf = async (item: string) =>
      (await sql`select id from inventory where user_id = ${player.id} and item_id = ${item}`)[0]!
        .id;
    await player.ok('inventory', {
      action: 'use',
      inventoryId: await stackOf('health_potion_small'),
    });
    await player.ok('inventory', {
      action: 'sell',
      inventoryId: await stackOf('acorn'),
      quantity: 120,
    });
    const { inventory } = (
      await player.ok('inventory', { action: 'buy', itemId: 'health_potion_small' })
    ).player;
    const held = inventory.map(({ itemId, quantity }: Json) => `${itemId} ${quantity}`).sort();
    assert.deepEqual(held, [
      'acorn 130',
      'health_potion_small 1',
      'health_potion_small 44',
      'retired_item 1',
    ]);
  });

  test('who are stranded, or who wrote nonsense into their row, can still play', async () => {
    await (await veteran(5)).ok('travel', { mapId: 'starting_village' });
    const forger = await veteran(6);
    await forger.ok('consume-stamina', { amount: 1 });
    await forger.ok('travel', { mapId: 'forest_entrance' });
    await startBattle(forger, 'forest_bandit');
    if ((await forger.ok('sync')).battle.result === 'ongoing') await attackToTheEnd(forger);
    assert.equal((await sql`select from madang.ledger_mismatch`).length, 0);
  });

  test("are joined by newcomers, whose client's calls all work with the switches on", async () => {
    await sql`select madang.set_legacy('all', true)`;
    const { supabase: db, id } = await Player.signUp(stack.env);
    const visit = { db, id, name: warrior().name, stack: id };
    for (const [name, { send }] of Object.entries(CLIENT_CALLS)) {
      if (name === 'create_missing_proficiencies')
        await sql`delete from proficiencies where user_id = ${id}`;
      const { status, error } = await send(visit);
      assert.ok(status < 300 || error?.code === 'PGRST116', `${name}: ${JSON.stringify(error)}`);
    }
  });
});
