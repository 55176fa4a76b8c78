// The package's commands on a network that comes and goes.
import assert from 'node:assert/strict';
import { describe, test, type TestContext } from 'node:test';
import type { Answer, MadangOptions } from '../../client/src/index.ts';
import { REPO } from '../../supabase/local/host.ts';
import { type Json, post } from '../support/player.ts';
import { json, startProxy } from '../support/proxy.ts';
import { eventually } from '../support/wait.ts';
import { done, NO_POLLS, openApp, startDuel } from './client-app.ts';
import { run } from './npm.ts';
import { clock, sql, stack } from './world.ts';

type Fate = 'pass' | 'lose request' | 'lose reply' | 'hang' | 429 | 500 | 503;

/** An app whose requests meet `network.fate`. `tried` has all that it sent, and `arrived` what the server got. */
async function flakyApp(t: TestContext, options: Partial<MadangOptions> = {}) {
  const network = { fate: (_name: string): Fate => 'pass', hung: [] as (() => void)[] };
  const [tried, arrived]: [Json[], Json[]] = [[], []];
  const proxy = await startProxy(stack.functionsUrl, async (call, forward) => {
    const name = call.path.split('/').at(-1)!;
    const request = {
      name,
      key: call.headers['idempotency-key'],
      ...JSON.parse(String(call.body)),
    };
    const fate = network.fate(name);
    tried.push(request);
    if (fate === 'lose request') throw new Error(fate);
    if (typeof fate === 'number')
      return json({ success: false, code: String(fate), message: '' }, fate);
    if (fate === 'hang') await new Promise<void>((resolve) => network.hung.push(resolve));
    arrived.push(request);
    const answer = await forward(call);
    if (fate === 'lose reply') throw new Error(fate);
    return answer;
  });
  t.after(proxy.stop);
  const app = await openApp(t, {
    functionsUrl: proxy.url,
    retryForMs: 600_000,
    timeoutMs: 600_000,
    ...options,
  });
  const settled: [string, Answer][] = [];
  app.madang.onSettled((result, { name }) => settled.push([name, result]));
  const named = (requests: Json[]) => (name: string) =>
    requests.filter((request) => request.name === name);
  return {
    ...app,
    settled,
    tried: named(tried),
    arrived: named(arrived),
    set: (fate: Fate, only?: string) =>
      void (network.fate = (name) => (!only || name === only ? fate : 'pass')),
    hung: network.hung,
    statuses: () => app.madang.getState().pending.map(({ status }) => status),
  };
}

type FlakyApp = Awaited<ReturnType<typeof flakyApp>>;

const codeOf = (result: { success: true } | { success: false; code: string }) =>
  result.success ? 'ok' : result.code;

async function potions({ id }: FlakyApp) {
  const [stack] =
    await sql`insert into inventory (user_id, item_id, item_type, quantity) values (${id}, 'health_potion_small', 'consumable', 5) returning id`;
  const left = async () =>
    (await sql`select quantity from inventory where id = ${stack!.id}`)[0]!.quantity;
  return { drink: { action: 'use', inventoryId: stack!.id as string } as const, left };
}

async function atTheScarecrow({ madang }: FlakyApp, fight: 'battle' | 'skirmish') {
  done(await madang.call('travel', { mapId: 'training_ground' }));
  done(await madang.call(fight, { action: 'start', monsterId: 'scarecrow' }));
}

/** Returns the room with the app on turn, and 1.5 s left of it. */
async function lateInAWordGame(t: TestContext, app: FlakyApp) {
  const guest = await openApp(t);
  const room_id = done(
    await app.madang.call('word-room', {
      action: 'create',
      preset: 'classic',
      settings: { time_limit: 30 },
    }),
  ).room.id;
  done(await guest.madang.call('word-room', { action: 'join', room_id }));
  done(await guest.madang.call('word-room', { action: 'ready', room_id, ready: true }));
  let { room } = done(await app.madang.call('word-room', { action: 'start', room_id }));
  if (room.current_player !== app.id)
    ({ room } = done(await guest.madang.call('submit-word', { room_id, word: '기사' })));
  await clock.pass(room.deadline! - room.server_time - 1500);
  done(await app.madang.call('sync', {}));
  return room_id;
}

describe('the client package: outages', () => {
  test('commands made in an outage are listed, and arrive in the order made', async (t) => {
    const app = await flakyApp(t, NO_POLLS);
    const { drink } = await potions(app);
    await atTheScarecrow(app, 'battle');
    await app.connect();
    app.set('lose request');
    let triedByThen: number | undefined;
    app.cleanUps.push(
      app.madang.subscribe(
        () => void (app.madang.getState().online || (triedByThen ??= app.tried('battle').length)),
      ),
    );
    const stances = (['guard', 'dodge', 'counter'] as const).map((stance) =>
      app.madang.call('battle', { action: 'stance', stance }),
    );
    const all = Promise.all([...stances, app.madang.call('inventory', drink)]);
    const offline = await app.until((state) => (state.online ? null : state));
    assert.equal(triedByThen, 2, 'it shows at the first failure');
    assert.deepEqual(
      [offline.live, offline.pending.map(({ name }) => name)],
      [false, ['battle', 'battle', 'battle', 'inventory']],
    );
    await eventually(() => app.tried('battle').length >= 4);
    assert.deepEqual(app.statuses(), ['unsettled', 'waiting', 'waiting', 'waiting']);

    app.set('pass');
    assert.deepEqual((await all).map(codeOf), ['ok', 'ok', 'ok', 'ok']);
    assert.deepEqual(
      app.arrived('battle').map(({ stance }) => stance),
      [undefined, 'guard', 'dodge', 'counter'],
    );
    const { battleLog, pending, online, live } = app.madang.getState();
    assert.deepEqual(
      battleLog.slice(0, 5).map(({ action }) => action),
      ['start', 'defense', 'defense', 'defense', 'skill'],
    );
    assert.deepEqual([pending, online, live], [[], true, true]);
  });

  test('a stuck command holds up neither sync, nor chat, nor a list', async (t) => {
    const app = await flakyApp(t);
    app.set('hang', 'travel');
    const stuck = app.madang.call('travel', { mapId: 'training_ground' });
    const behind = app.madang.call('consume-stamina', { amount: 1 });
    await eventually(() => app.hung.length === 1);
    done(await app.madang.call('sync', {}));
    done(await app.madang.call('chat', { action: 'say', content: '기다리는 중' }));
    done(await app.madang.call('word-room', { action: 'list' }));
    assert.deepEqual([app.statuses(), app.tried('consume-stamina')], [['sent', 'waiting'], []]);
    app.hung[0]!();
    assert.deepEqual((await Promise.all([stuck, behind])).map(codeOf), ['ok', 'ok']);
  });

  test('a newer skirmish move replaces one that waits, in line or for its next attempt', async (t) => {
    const app = await flakyApp(t);
    await atTheScarecrow(app, 'skirmish');
    const move = (x: number) => app.madang.call('skirmish', { action: 'move', x, y: 1000 });
    app.set('hang');
    const moves = [move(1)];
    await eventually(() => app.hung.length === 1);
    moves.push(move(2), move(3));
    app.set('lose request');
    app.hung[0]!();
    await eventually(() => app.statuses()[0] === 'unsettled');
    moves.push(move(4));
    await moves[2];
    app.set('pass');
    assert.deepEqual((await Promise.all(moves)).map(codeOf), ['ok', 'replaced', 'replaced', 'ok']);
    assert.deepEqual(
      app.arrived('skirmish').map(({ x }) => x),
      [undefined, 1, 4],
    );
  });

  test('a move that waited past the end of its battle is not sent', async (t) => {
    const app = await flakyApp(t);
    await atTheScarecrow(app, 'battle');
    const codes = (
      await Promise.all(
        Array.from({ length: 60 }, () => app.madang.call('battle', { action: 'flee' })),
      )
    ).map(codeOf);
    const sent = app.tried('battle').length - 1;
    assert.deepEqual(codes, [...Array(sent).fill('ok'), ...Array(60 - sent).fill('expired')]);
    assert.equal(app.madang.getState().battle?.result, 'fled');
  });

  for (const [fate, outcome] of [
    ['lose request', 'expired'],
    ['lose reply', 'ok'],
  ] as const) {
    test(`after its turn a word is not sent again but asked after: ${fate}`, (t) =>
      clock.stopped(async () => {
        const app = await flakyApp(t);
        const room_id = await lateInAWordGame(t, app);
        app.set(fate);
        const played = app.madang.call('submit-word', { room_id, word: '사과' });
        await eventually(() => app.tried('sync').some(({ outcomeOf }) => outcomeOf));
        const sentInTime = app.tried('submit-word').length;
        app.set('pass');
        const result = await played;
        assert.deepEqual(
          [codeOf(result), result.success && result.word],
          [outcome, outcome === 'ok' && '사과'],
        );
        assert.equal(app.tried('submit-word').length, sentInTime);
      }));
  }

  test("a duellist's second press is not played in their next turn", async (t) => {
    const apps = await Promise.all([flakyApp(t), flakyApp(t)]);
    await Promise.all(apps.map((app) => app.connect()));
    await startDuel(...apps);
    const { currentTurnId } = apps[0].madang.getState().duel!;
    const [first, second] = currentTurnId === apps[0].id ? apps : [apps[1], apps[0]];
    const strike = ({ madang }: FlakyApp) =>
      madang.call('duel-action', { action: 'attack', attackType: 'fist' });
    first.set('lose reply', 'duel-action');
    const presses = Promise.all([strike(first), strike(first)]);
    await second.until(({ duel }) => duel?.turn === 2);
    done(await strike(second));
    assert.deepEqual(
      (await presses).map((result) => result.success || [result.code, result.status]),
      [true, ['expired', 200]],
    );
    assert.equal(done(await first.madang.call('sync', {})).duel?.turn, 3);
  });

  for (const fate of ['lose request', 'lose reply'] as const) {
    test(`a call that gave up is settled under its key, and the app is told: ${fate}`, async (t) => {
      const app = await flakyApp(t, { retryForMs: 0 });
      const { drink, left } = await potions(app);
      app.set(fate);
      const [unknown, neverSent] = await Promise.all([
        app.madang.call('inventory', drink),
        app.madang.call('travel', { mapId: 'training_ground' }),
      ]);
      assert.ok(!unknown.success && !neverSent.success);
      assert.deepEqual(
        [unknown.code, unknown.pending, neverSent.code, neverSent.pending],
        ['unreachable', true, 'unreachable', undefined],
      );
      assert.doesNotMatch(unknown.message, /다시 시도/);
      assert.deepEqual(app.madang.getState().pending, [
        { name: 'inventory', body: drink, key: unknown.key, status: 'unsettled' },
      ]);

      // Neither a limit nor a fault says whether an earlier copy got through.
      for (const status of [429, 500] as const) {
        app.set(status);
        const triedBefore = app.tried('inventory').length;
        await eventually(() => app.tried('inventory').length > triedBefore);
      }
      app.set('pass');
      const [name, result] = await eventually(() => app.settled[0]);
      assert.deepEqual(
        [name, result.success, await left(), app.madang.getState().player?.inventory[0]?.quantity],
        ['inventory', true, 4, 4],
      );
      assert.deepEqual(
        [new Set(app.tried('inventory').map(({ key }) => key)), app.tried('travel')],
        [new Set([unknown.key]), []],
      );
    });
  }

  test('pressing again while the first press is unsettled drinks one potion, and a later press another', async (t) => {
    const app = await flakyApp(t, { retryForMs: 0 });
    const { drink, left } = await potions(app);
    app.set('lose reply');
    assert.equal(codeOf(await app.madang.call('inventory', drink)), 'unreachable');
    const again = app.madang.call('inventory', drink, { untilSettled: true });
    app.set('pass');
    done(await again);
    assert.equal(await left(), 4);
    done(await app.madang.call('inventory', drink));
    assert.equal(await left(), 3);
  });

  for (const [minutes, fate, outcome, potionsLeft] of [
    [6, 'lose request', 'expired', 5],
    [6, 'lose reply', 'ok', 4],
    [56, 'lose reply', 'outcome_unknown', 4],
  ] as const) {
    test(`after ${minutes} minutes asleep a command is only asked after: ${fate}`, async (t) => {
      const app = await flakyApp(t, { retryForMs: 0 });
      const { drink, left } = await potions(app);
      app.set(fate);
      await app.madang.call('inventory', drink);
      const { now } = Date;
      const asleep = t.mock.method(Date, 'now', () => now() + minutes * 60_000);
      await eventually(() => app.tried('sync').length > 0);
      // The server forgets a reply after an hour, and the package allows for a clock that is a little off.
      await clock.pass((minutes + 5) * 60_000);
      app.set('pass');
      const [, result] = await eventually(() => app.settled[0]);
      asleep.mock.restore();
      assert.deepEqual([codeOf(result), await left()], [outcome, potionsLeft]);
    });
  }

  test('a command made again after another is a new one', async (t) => {
    const app = await flakyApp(t, { retryForMs: 0 });
    const travel = (mapId: string) => app.madang.call('travel', { mapId });
    app.set('lose reply');
    await travel('training_ground');
    app.set('pass');
    assert.deepEqual(
      (await Promise.all([travel('starting_village'), travel('training_ground')])).map(codeOf),
      ['ok', 'ok'],
    );
    assert.equal(done(await app.madang.call('sync', {})).player.currentMapId, 'training_ground');
  });

  test("the next player to sign in gets nothing of the last one's unsettled command", async (t) => {
    const app = await flakyApp(t, { retryForMs: 0 });
    app.set('lose request', 'travel');
    await app.madang.call('travel', { mapId: 'training_ground' });
    const nextId = await app.signUp();
    assert.deepEqual(app.madang.getState().pending, []);
    app.set('pass');
    assert.equal(
      done(await app.madang.call('travel', { mapId: 'training_ground' })).player.id,
      nextId,
    );
    assert.deepEqual([app.settled, app.arrived('travel').length], [[], 1]);
  });

  test('a move whose turn passes while its token is refreshed is not sent', async (t) => {
    const app = await flakyApp(t);
    await atTheScarecrow(app, 'skirmish');
    const { session } = (await app.supabase.auth.getSession()).data;
    t.mock.method(
      app.supabase.auth,
      'getSession',
      async () => {
        await post(stack.functionsUrl, 'skirmish', session!.access_token, { action: 'leave' });
        done(await app.madang.call('sync', {}));
        await app.until(({ online }) => !online);
        return { data: { session }, error: null };
      },
      { times: 1 },
    );
    assert.equal(codeOf(await app.madang.call('cast-spell', { skillId: 401 })), 'expired');
    assert.deepEqual(app.tried('cast-spell'), []);
  });

  test('a Node program gets an answer to each call with the server down, and then ends', async () => {
    const closed = await startProxy('', () => Promise.reject(new Error('down')));
    const program = `
      import { createMadang } from './client/src/index.ts';
      const session = { user: { id: 'someone' }, access_token: 'token' };
      const madang = createMadang({ auth: { getSession: async () => ({ data: { session } }) } }, { functionsUrl: '${closed.url}', retryForMs: 300 });
      for (const amount of [1, 2]) console.log((await madang.call('consume-stamina', { amount })).code);`;
    const printed = await run(
      REPO,
      process.execPath,
      '--input-type=module',
      '--eval',
      program,
    ).finally(closed.stop);
    assert.equal(printed, 'unreachable\nunreachable\n');
  });

  test('with only chat down, a chat box reads its whispers one request at a time', async (t) => {
    const app = await flakyApp(t, { idlePollMs: 400 });
    app.set(503, 'chat');
    app.cleanUps.push(app.madang.chat.connect());
    const reads = () =>
      app.traffic.flatMap((entry) =>
        entry.kind === 'request' && (entry.body as Json).only === 'whispers' ? entry.id : [],
      );
    await eventually(() => reads().length >= 5);
    assert.equal(new Set(reads()).size, 1);
  });

  test('a gap in the chat whose first reading fails is read again', async (t) => {
    const app = await flakyApp(t, { idlePollMs: 400 });
    const { chatMessage } = done(await app.madang.call('chat', { action: 'say', content: '앞서' }));
    app.set(500, 'chat');
    app.cleanUps.push(app.madang.chat.connect());
    await eventually(() => app.madang.chat.getState().isJoined);
    const triedByThen = app.tried('chat').length;
    await eventually(() => app.tried('chat').length > triedByThen + 2);
    app.set('pass');
    await eventually(() =>
      app.madang.chat.getState().messages.some(({ id }) => id === chatMessage.id),
    );
  });

  test('a call that is aborted in line is never sent, and holds up nothing', async (t) => {
    const app = await flakyApp(t);
    const controller = new AbortController();
    const calls = [1, 2, 3].map((amount) =>
      app.madang.call('consume-stamina', { amount }, amount === 2 ? controller : {}),
    );
    controller.abort();
    assert.deepEqual((await Promise.all(calls)).map(codeOf), ['ok', 'aborted', 'ok']);
    assert.deepEqual(
      app.tried('consume-stamina').map(({ amount }) => amount),
      [1, 3],
    );
  });
});
