// What the package's state holds after each command, and after a reload.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import document from '../../client/openapi.json' with { type: 'json' };
import { createMadang } from '../../client/src/index.ts';
import type { Json } from '../support/player.ts';
import { type App, done, NO_POLLS, openApp } from './client-app.ts';
import { clearTheYard, clock, sql, stack } from './world.ts';

/** Each as `function` or `function action`, from the OpenAPI document. */
function everyCommand(): string[] {
  return Object.entries<Json>(document.paths).flatMap(([path, { post }]) => {
    const body = (document.components.schemas as Json)[
      post?.requestBody?.content['application/json'].schema.$ref.split('/').at(-1)
    ];
    if (!body) return [];
    return (
      body.oneOf?.map(({ properties }: Json) => `${path.slice(1)} ${properties.action.const}`) ?? [
        path.slice(1),
      ]
    );
  });
}

/** What these change without returning it. A connected client asks for it at once. */
const LEFT_TO_SYNC = [
  'consume-stamina',
  'chat whisper',
  'chat reply',
  'duel respond',
  'duel-action attack',
  'duel-action flee',
];

describe('the client package: state', () => {
  test('after every command of every function, it is what the server has', (t) =>
    clock.stopped(async () => {
      await clearTheYard();
      const [one, other] = [await openApp(t), await openApp(t)];
      const played = new Set<string>();

      // Not connected, so that nothing but the reply can have put it right.
      async function play({ madang }: App, name: Json, body: Json = {}): Promise<Json> {
        const label = [name, body.action].filter(Boolean).join(' ');
        const { player: before } = done(await madang.call('sync', {})) as Json;
        const reply = done(await madang.call(name, body));
        const { player, battle, duel, skirmish, room, blocked, pending } = madang.getState();
        const truth = done(await madang.call('sync', {}));
        assert.deepEqual(
          { player, battle, duel, skirmish, room, blocked, pending },
          {
            player: LEFT_TO_SYNC.includes(label) ? before : truth.player,
            battle: truth.battle,
            duel: truth.duel,
            skirmish: truth.skirmish,
            room: truth.room,
            blocked: truth.blocked,
            pending: [],
          },
          label,
        );
        played.add(label);
        return reply;
      }
      const stackOf = (itemId: string) =>
        one.madang.getState().player!.inventory.find((it) => it.itemId === itemId)!.id;
      const bag = (action: string, itemId: string, more = {}) =>
        play(one, 'inventory', { action, inventoryId: stackOf(itemId), ...more });
      const catalog = done(await one.madang.catalog());
      const religion = catalog.religions.find(({ id }) => id === 'solara')!;
      const offering = religion.offerings[0]!.itemId;

      const third = await openApp(t);
      await sql`update profiles set "character" = null where id = ${third.id}`;
      await play(third, 'social', { action: 'set-nickname', nickname: `손${third.id.slice(-8)}` });
      const character = { ...one.madang.getState().player!.character, name: third.id.slice(0, 12) };
      await play(third, 'character', { action: 'create', character });

      await sql`update profiles set level = 30, gold = 9000, karma = 50, whisper_charges = 5, crystal_tier = 'advanced',
      injuries = '[{"type": "critical"}]' where id in ${sql([one.id, other.id])}`;
      await sql`insert into inventory (user_id, item_id, item_type, quantity) values (${one.id}, ${offering}, 'material', 3)`;
      await play(one, 'sync');
      await play(one, 'consume-stamina', { amount: 1 });
      await play(one, 'character', {
        action: 'treat',
        injuryId: one.madang.getState().player!.injuries[0]!.id,
      });
      await play(one, 'character', { action: 'join-religion', religionId: religion.id });
      await play(one, 'character', { action: 'offer', inventoryId: stackOf(offering) });
      await play(one, 'character', { action: 'leave-religion' });
      const { stock } = await play(one, 'inventory', { action: 'shop' });
      const weapon = stock.find(({ slot }: Json) => slot === 'mainHand').itemId;
      for (const itemId of [weapon, 'health_potion_small', 'health_potion_small'])
        await play(one, 'inventory', { action: 'buy', itemId });
      await bag('equip', weapon);
      await play(one, 'inventory', { action: 'unequip', slot: 'mainHand' });
      await bag('move', weapon, { targetSlot: 3 });
      await bag('sell', weapon);
      await bag('drop', offering);
      await bag('use', 'health_potion_small');

      await play(one, 'chat', { action: 'say', content: '안녕' });
      await play(one, 'chat', { action: 'whisper', toId: other.id, content: '쉿' });
      await play(other, 'chat', { action: 'reply', content: '응' });
      await play(one, 'chat', { action: 'history' });
      for (const action of ['block', 'list', 'names', 'report', 'unblock'])
        await play(one, 'social', { action, playerId: third.id, playerIds: [], reason: 'other' });

      await play(one, 'duel', { action: 'request', targetId: other.id });
      await play(one, 'duel', { action: 'cancel' });
      await play(one, 'duel', { action: 'leaderboard' });
      await play(one, 'duel', { action: 'request', targetId: other.id });
      let { duel } = await play(other, 'duel', {
        action: 'respond',
        challengerId: one.id,
        accept: true,
      });
      for (
        let move: Json = { action: 'attack', attackType: 'fist' };
        duel.result === 'ongoing';
        move = { action: 'flee' }
      ) {
        ({ duel } = await play(duel.currentTurnId === one.id ? one : other, 'duel-action', move));
      }

      await play(one, 'travel', { mapId: 'training_ground' });
      await play(one, 'skirmish', { action: 'start', monsterId: 'scarecrow' });
      await play(one, 'skirmish', { action: 'move', x: 900, y: 900 });
      await play(one, 'cast-spell', { skillId: 403, target: { x: 900, y: 900 } });
      await play(one, 'skirmish', { action: 'leave' });
      await play(one, 'battle', { action: 'start', monsterId: 'scarecrow' });
      await play(one, 'battle', { action: 'stance', stance: 'guard' });
      await bag('use', 'health_potion_small');
      await play(one, 'attack');
      let { battle } = await play(one, 'cast-spell', { spellId: 'fireball' });
      if (battle.result !== 'ongoing')
        ({ battle } = await play(one, 'battle', { action: 'start', monsterId: 'scarecrow' }));
      while (battle.result === 'ongoing')
        ({ battle } = await play(one, 'battle', { action: 'flee' }));

      for (const action of ['list', 'leaderboard', 'history'])
        await play(one, 'word-room', { action });
      const room_id = (await play(one, 'word-room', { action: 'create', preset: 'classic' })).room
        .id;
      const inRoom = (app: App, action: string, more = {}) =>
        play(app, 'word-room', { action, room_id, ...more });
      await inRoom(one, 'settings', { settings: { time_limit: 60, items: true } });
      const { members } = (await inRoom(one, 'add-computer', { level: 'easy' })).room;
      await inRoom(one, 'kick', { player_id: members.at(-1).id });
      const opened = (await play(other, 'word-room', { action: 'quick-match' })).room;
      await play(other, 'word-room', { action: 'leave', room_id: opened.id });
      const { join_code } = (await play(other, 'word-room', { action: 'create', private: true }))
        .room;
      const hidden = (await play(third, 'word-room', { action: 'join-by-code', code: join_code }))
        .room;
      await play(other, 'word-room', { action: 'leave', room_id: hidden.id });
      await inRoom(other, 'join');
      await inRoom(other, 'ready', { ready: true });
      let { room } = await inRoom(one, 'start');
      await inRoom(one, 'tick');
      const onTurn = () => (room.current_player === one.id ? one : other);
      for (const word of ['사과', '과자', '자동차', '차표'])
        ({ room } = await play(onTurn(), 'submit-word', { room_id, word }));
      await inRoom(onTurn(), 'item', { item: 'word_hint' });

      assert.deepEqual([...played].sort(), everyCommand().sort());
    }));

  test('a whole log is there after a reload, and after moves made in another tab', async (t) => {
    const app = await openApp(t, NO_POLLS);
    const guard = async (rounds: number) => {
      for (let round = 0; round < rounds; round++)
        done(await app.madang.call('battle', { action: 'stance', stance: 'guard' }));
    };
    done(await app.madang.call('travel', { mapId: 'training_ground' }));
    done(await app.madang.call('battle', { action: 'start', monsterId: 'scarecrow' }));
    await guard(8);
    assert.equal(app.madang.getState().battleLog.length, 9);

    let wholeLogs = 0;
    const tab = createMadang(app.supabase, {
      functionsUrl: stack.functionsUrl,
      ...NO_POLLS,
      onTraffic: (entry) =>
        void (entry.kind === 'request' && (entry.body as Json).wholeLog && wholeLogs++),
    });
    const disconnect = tab.connect();
    await app.until(() => tab.getState().live && tab.getState().battle);
    assert.deepEqual(tab.getState().battleLog, app.madang.getState().battleLog);
    disconnect();

    // Entries that the server has lost too are not asked for again and again.
    await guard(8);
    await sql`delete from madang.event where topic = ${`player:${app.id}`}`;
    await guard(8);
    app.cleanUps.push(tab.connect());
    await app.until(() => tab.getState().live && tab.getState().battleLog.length === 17);
    const asked = wholeLogs;
    await guard(1);
    await app.until(() => tab.getState().battleLog.length === 18);
    assert.equal(wholeLogs, asked);
  });
});
