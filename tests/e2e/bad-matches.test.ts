// One match that cannot be read, or cannot be written, harms only itself.
import assert from 'node:assert/strict';
import { describe, type TestContext, test } from 'node:test';
import { attackToTheEnd, openRoom, startBattle, startDuel } from '../support/games.ts';
import { executeMadang, madang } from '../support/madang.ts';
import type { Player } from '../support/player.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { act } from './word-game.ts';
import { clearTheYard, clock, env, hero, logLines, newcomer, runJob, sql } from './world.ts';

const fighter = () => hero({ current_map_id: 'training_ground' });
const rewrite = (id: string, from: string, to: string) =>
  sql`update madang.match set document = replace(document::text, ${from}, ${to})::json where id = ${id}`;
const rowOf = async (id: string) =>
  (await sql`select version, ended_at, document::text from madang.match where id = ${id}`)[0]!;

const formatOf = async (id: string) => /^{"format":\d+,/.exec((await rowOf(id)).document)![0];

/** Returns the row as it then is. */
async function spoil(t: TestContext, id: string, from?: string, to = '{"format":99,') {
  t.after(() => sql`delete from madang.match where id = ${id}`);
  await rewrite(id, from ?? (await formatOf(id)), to);
  const row = await rowOf(id);
  assert.ok(row.document.includes(to));
  return row;
}

const loggedCause = (name: string, id: string): Promise<string> =>
  eventually(
    () =>
      logLines
        .filter((line) => line.includes(id))
        .map((line) => JSON.parse(line))
        .filter((line) => line.function === name)
        .flatMap((line) => line.skipped ?? [])
        .find(({ match }) => match === id)?.cause,
  );

const MATCHES: Record<string, (player: Player) => Promise<string>> = {
  'a running battle': async (player) => (await startBattle(player)).id,
  'a running duel': async (player) => (await startDuel(player, await fighter())).duelId,
  'an ended skirmish': async (player) => {
    await player.ok('skirmish', { action: 'start', monsterId: 'scarecrow' });
    return (await player.ok('skirmish', { action: 'leave' })).skirmish.id;
  },
  'a waiting room': (player) => openRoom([player]),
};

describe('a match that cannot be read', () => {
  for (const [name, open] of Object.entries(MATCHES)) {
    test(`${name} of format 99 is logged, listed and kept, while its player plays on`, async (t) => {
      const player = await fighter();
      const id = await open(player);
      const before = await spoil(t, id);

      const { battle, duel, skirmish, room } = await player.ok('sync');
      assert.deepEqual([battle, duel, skirmish, room], [null, null, null, null]);
      assert.deepEqual(await rowOf(id), before);
      assert.match(await loggedCause('sync', id), /format 99/);

      await player.ok('chat', { action: 'say', content: '살아 있다' });
      await startBattle(player);
      await attackToTheEnd(player);
      await act(player, 'leave', (await act(player, 'create')).room.id);
      assert.equal((await rowOf(id)).document, before.document);
      assert.match((await executeMadang(['doctor'], env)).output, new RegExp(`${id} .*format 99`));
    });
  }

  test('a damaged document of the newest format is treated alike', async (t) => {
    const player = await fighter();
    const { id } = await startBattle(player);
    await spoil(t, id, '"monster_hp"', '"monster_health"');
    await player.ok('travel', { mapId: 'starting_village' });
    assert.match(await loggedCause('travel', id), /damaged: missing field `monster_hp`/);
    assert.match((await executeMadang(['doctor'], env)).output, new RegExp(`${id} .*monster_hp`));
  });

  test('it goes on where it stood once a release can read it, and replays', async (t) => {
    const player = await fighter();
    const { id } = await startBattle(player);
    await spoil(t, id);
    await player.ok('sync');
    await runJob('sweep');
    await rewrite(id, '{"format":99,', '{"format":1,');
    assert.equal((await player.ok('attack')).battle.id, id);
    assert.equal((await sql`select madang.is_fighting(${player.id})`)[0]!.is_fighting, true);
    await attackToTheEnd(player);
    assert.match(await madang(env, 'replay', id), /steps replay as recorded/);
  });

  test('a quick match passes it by, for its members and for strangers', async (t) => {
    await clearTheYard();
    const [host, guest, stranger] = await atOnce(3, newcomer);
    const id = await openRoom([host!, guest!]);
    await spoil(t, id);
    const { room } = await act(stranger!, 'quick-match');
    assert.notEqual(room.id, id);
    assert.deepEqual(
      (await act(stranger!, 'list')).rooms.map((open: { id: string }) => open.id),
      [room.id],
    );
    for (const member of [host!, guest!])
      assert.equal((await act(member, 'quick-match')).room.id, room.id);
  });

  test('replay says that a later release wrote it, and checks the others', async (t) => {
    const player = await fighter();
    const id = await MATCHES['an ended skirmish']!(player);
    await spoil(t, id);
    const { code, output } = await executeMadang(['replay', id], env);
    assert.equal(code, 1);
    assert.match(output, /format 99.*the release that wrote it/);
    assert.match(
      (await executeMadang(['replay', '--all'], env)).output,
      /this release cannot read: 1$/m,
    );
  });
});

describe('a match whose commit fails', () => {
  // The Data API answers the first with 400, and the second with 500.
  for (const code of ['P0001', 'XX000']) {
    test(`with ${code} does not keep the first sweep from the others`, async (t) => {
      await clearTheYard();
      const rooms: string[] = [];
      for (const host of await atOnce(3, newcomer)) rooms.push(await openRoom([host]));
      const mend = () => sql`drop function if exists public.refuse_update cascade`;
      t.after(mend);
      await sql.unsafe(`
        create function public.refuse_update() returns trigger language plpgsql as
          $$ begin raise sqlstate '${code}' using message = 'not this one'; end $$;
        create trigger refuse_update before update on madang.match
          for each row when (old.id = '${rooms[0]}') execute function public.refuse_update()`);
      await clock.pass(3 * 60_000);

      const haveEnded = () =>
        Promise.all(rooms.map(async (id) => (await rowOf(id)).ended_at !== null));
      assert.deepEqual((await runJob('sweep')).reply, { success: true, settled: 2 });
      assert.deepEqual(await haveEnded(), [false, true, true]);
      assert.match(await loggedCause('sweep', rooms[0]!), /not this one/);

      await mend();
      assert.equal((await runJob('sweep')).reply.settled, 1);
    });
  }
});
