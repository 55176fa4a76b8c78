import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertDocumentedEvent } from '../support/contract.ts';
import { madang } from '../support/madang.ts';
import type { Json, Player } from '../support/player.ts';
import { Random } from '../support/random.ts';
import { atOnce, eventually } from '../support/wait.ts';
import { clock, env, hero, profileOf } from './world.ts';

const [BOLT, CHAIN, FIELD, ROCK, QUAKE, ARMOUR] = [401, 402, 403, 501, 502, 503];
const start = async (player: Player, monsterId: string, count: number) =>
  (await player.ok('skirmish', { action: 'start', monsterId, count })).skirmish;

describe('the skirmish', () => {
  test('a bolt kills, pays, and is drawn from the reply and the event alike', async () => {
    const player = await hero({ current_map_id: 'training_ground' });
    const heard = await player.follow();
    const [{ x, y }] = (await start(player, 'scarecrow', 1)).monsters;
    const { skirmish, effects, hits } = await player.ok('cast-spell', { skillId: BOLT });
    assert.partialDeepStrictEqual(effects, [
      { type: 'strike', x, y, lifetimeMs: 200, color: [1, 1, 0.3], alpha: [1, 0] },
    ]);
    assert.deepEqual(
      [skirmish.result, hits[0].damage, (await profileOf(player)).experience],
      ['victory', 70, 5],
    );
    assert.deepEqual(
      (await eventually(() => heard.find((event) => event.effects?.length))).effects,
      effects,
    );
    for (const event of heard) assertDocumentedEvent('player:', event);
  });

  test('a rock lands between requests, its hit is announced, and the fight replays', () =>
    clock.stopped(async () => {
      const player = await hero({ current_map_id: 'training_ground', current_hp: 10 });
      const heard = await player.follow();
      const { id, monsters } = await start(player, 'scarecrow', 1);
      await player.ok('cast-spell', { skillId: QUAKE });
      await player.ok('cast-spell', { skillId: ARMOUR });
      const thrown = await player.ok('cast-spell', { skillId: ROCK, target: monsters[0] });
      assert.partialDeepStrictEqual(thrown.skirmish, {
        mana: 0,
        fields: [{ type: 'earthquake', radius: 250 }],
        wards: [{ type: 'armor', defense: 20 }],
        projectiles: [{ type: 'rock', speed: 400, lifetimeMs: 1750 }],
      });
      await clock.pass(2000);
      assert.equal((await player.ok('sync')).skirmish.result, 'victory');
      assert.partialDeepStrictEqual(
        await eventually(() => heard.find(({ type }) => type === 'skirmish_hit')),
        { monsterId: 1, damage: 60, killed: true, effects: [{ type: 'rock_impact' }] },
      );
      for (const event of heard) assertDocumentedEvent('player:', event);
      assert.match(await madang(env, 'replay', id), /replay as recorded/);
    }));

  test('casts sent at once pass one cooldown once', () =>
    clock.stopped(async () => {
      const player = await hero({ current_map_id: 'training_ground' });
      await start(player, 'scarecrow', 8);
      const replies = await atOnce(6, () => player.send('cast-spell', { skillId: BOLT }));
      assert.deepEqual(replies.map(({ code }) => code).sort(), [
        ...Array(5).fill('on_cooldown'),
        undefined,
      ]);
      const { skirmish } = await player.ok('sync');
      assert.deepEqual(
        [skirmish.mana, skirmish.monsters.filter(({ hp }: Json) => hp === 0).length],
        [75, 1],
      );
    }));

  test('casts sent at once do not spend the same mana', () =>
    clock.stopped(async () => {
      const player = await hero({ current_map_id: 'training_ground' });
      await start(player, 'scarecrow', 8);
      const cast = (skillId: number) =>
        player.send('cast-spell', { skillId, target: { x: 0, y: 0 } });
      for (const skillId of [BOLT, CHAIN, FIELD]) assert.ok((await cast(skillId)).success);
      // 45 mana, and every cooldown over: enough for any one skill, and for no two.
      await clock.pass(9000);
      const replies = await Promise.all([BOLT, CHAIN, FIELD].map(cast));
      assert.deepEqual(replies.map(({ code }) => code).sort(), [
        'not_enough_mana',
        'not_enough_mana',
        undefined,
      ]);
    }));

  // A replay runs the native rules, and compares each step with the state that wasm stored.
  test('random commands give the same states natively as they did in wasm', () =>
    clock.stopped(async () => {
      const random = new Random(2026);
      const point = () => ({ x: 500 + random.next() * 1000, y: 500 + random.next() * 1000 });
      for (const monsterId of ['forest_bandit', 'squirrel_elder', 'squirrel', 'tangle_vine']) {
        const player = await hero({ current_map_id: 'forest_entrance', level: 40 });
        let skirmish = await start(player, monsterId, 8);
        while (skirmish.result === 'ongoing') {
          await clock.pass(random.below(2500));
          if (random.chance(0.5)) await player.send('skirmish', { action: 'move', ...point() });
          else
            await player.send('cast-spell', {
              skillId: random.pick([BOLT, CHAIN, FIELD]),
              target: point(),
            });
          skirmish = (await player.ok('sync')).skirmish;
        }
        assert.ok((await madang(env, 'replay', skirmish.id)).includes(skirmish.seed));
      }
    }));
});
