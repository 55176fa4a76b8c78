// What is played before the dump. ../stored/play-on.ts takes it up, so keep each role and where it is left.
import assert from 'node:assert/strict';
import type { Sql } from 'postgres';
import { attackToTheEnd, openRoom, startBattle, startDuel } from '../../support/games.ts';
import type { Json } from '../../support/player.ts';
import type { Clock } from '../stored/clock.ts';
import {
  BOLT,
  chainMove,
  chainToTheEnd,
  duelMove,
  duelToTheEnd,
  FIELD,
} from '../stored/endings.ts';
import { ADDED_WORD, PROHIBITED_WORD } from '../stored/memory.ts';
import type { Actor, Cast } from './cast.ts';

export interface Stage {
  cast: Cast;
  sql: Sql;
  clock: Clock;
  /** Runs the release's `./x ARGS` against its stack. */
  operate(...args: string[]): Promise<string>;
}

async function setUp({ sql, operate }: Stage): Promise<void> {
  await operate('dict', 'add', ADDED_WORD, '--tier', 'rare');
  await operate('dict', 'prohibit', PROHIBITED_WORD);
  await operate('admin', 'legacy', 'crystals', 'on');
  await sql`update madang.settings set keep_matches = '30 days'`;
}

async function stackOf(actor: Actor, itemId: string): Promise<string> {
  const { inventory } = (await actor.ok('sync')).player;
  return inventory.find((stack: Json) => stack.itemId === itemId).id;
}

async function giveCrystal({ operate }: Stage, actor: Actor): Promise<void> {
  await operate('admin', 'grant', 'item', actor.id, 'crystal_advanced', '1');
  const inventoryId = await stackOf(actor, 'crystal_advanced');
  await actor.ok('inventory', { action: 'use', inventoryId });
}

async function outfit(stage: Stage, veteran: Actor): Promise<void> {
  await stage.sql`update profiles set level = 3, karma = 20 where id = ${veteran.id}`;
  await stage.operate('admin', 'grant', 'gold', veteran.id, '5000');
  const potions = { action: 'buy', itemId: 'health_potion_small', quantity: 3 };
  await stage.cast.withReceipt(veteran, 'inventory', potions);
  for (const itemId of ['wooden_medium_sword', 'leather_cap']) {
    await veteran.ok('inventory', { action: 'buy', itemId });
    await veteran.ok('inventory', { action: 'equip', inventoryId: await stackOf(veteran, itemId) });
  }
  await veteran.ok('character', { action: 'join-religion', religionId: 'solara' });
}

async function loseUntilInjured({ sql, operate }: Stage, patient: Actor): Promise<void> {
  for (let defeats = 0; ; defeats++) {
    assert.ok(defeats < 20, 'no defeat left an injury');
    // Far above the patient's level, which makes the defeat quick and an injury likely.
    await sql`update profiles set current_map_id = 'ancient_ruins' where id = ${patient.id}`;
    let battle = await startBattle(patient, 'stone_guardian');
    while (battle.result === 'ongoing')
      ({ battle } = await patient.ok('cast-spell', { spellId: 'fireball' }));
    if (battle.defeat.injury) break;
  }
  await operate('admin', 'grant', 'gold', patient.id, '5000');
}

async function talk(stage: Stage, veteran: Actor, patient: Actor): Promise<void> {
  for (const actor of [veteran, patient]) await giveCrystal(stage, actor);
  await veteran.ok('chat', { action: 'say', content: '따옴표 "와 역슬래시 \\ 그리고 ⚡' });
  const whisper = { action: 'whisper', toId: patient.id, content: '많이 다쳤나요?' };
  await stage.cast.withReceipt(veteran, 'chat', whisper);
}

async function finishFights({ clock }: Stage, veteran: Actor, rival: Actor): Promise<void> {
  await duelToTheEnd([veteran, rival], await startDuel(veteran, rival));
  await veteran.ok('travel', { mapId: 'training_ground' });
  await startBattle(veteran);
  await veteran.ok('cast-spell', { spellId: 'fireball' });
  await clock.pass(1500);
  if ((await veteran.ok('sync')).battle.result === 'ongoing') await attackToTheEnd(veteran);
  await veteran.ok('skirmish', { action: 'start', monsterId: 'scarecrow', count: 1 });
  await veteran.ok('cast-spell', { skillId: BOLT });
}

/** Leaves the room waiting for a rematch. */
async function finishWordGame({ clock }: Stage, host: Actor, guest: Actor): Promise<void> {
  const room_id = await openRoom([host, guest], { mode: 'rounds', rounds: 2 });
  const { room } = await host.ok('word-room', { action: 'start', room_id });
  await chainToTheEnd([host, guest], room, clock);
  await guest.ok('word-room', { action: 'ready', room_id, ready: true });
}

/** Leaves it on the computer's turn, so that its stored move falls due in the later release. */
async function beginWordGame({ cast, clock }: Stage, speaker: Actor): Promise<void> {
  const room_id = await openRoom([speaker], { mode: 'rounds', rounds: 5, dead_ends: 'ban' });
  await speaker.ok('word-room', { action: 'add-computer', room_id, level: 'hard' });
  let { room } = await cast.withReceipt(speaker, 'word-room', { action: 'start', room_id });
  while (room.words.length < 2 || room.current_player === speaker.id) {
    room = await chainMove([speaker], room, clock);
    assert.equal(room.status, 'playing', 'The word game ended early, by chance: record again.');
  }
}

async function beginBattle({ cast, sql }: Stage, fighter: Actor): Promise<void> {
  // Enough HP to be sure of the victory, against a monster that takes several blows and drops gold.
  await sql`update profiles set level = 30, current_hp = null where id = ${fighter.id}`;
  await fighter.ok('travel', { mapId: 'forest_entrance' });
  await startBattle(fighter, 'forest_bandit');
  await fighter.ok('battle', { action: 'stance', stance: 'guard' });
  const { battle } = await cast.withReceipt(fighter, 'attack', {});
  assert.equal(battle.result, 'ongoing', 'The battle ended early, by chance: record again.');
}

/** Leaves a field ticking and the bolt on cooldown. */
async function beginSkirmish({ cast, clock }: Stage, mage: Actor): Promise<void> {
  await mage.ok('travel', { mapId: 'training_ground' });
  await mage.ok('skirmish', { action: 'start', monsterId: 'scarecrow', count: 3 });
  const { skirmish } = await mage.ok('cast-spell', { skillId: BOLT });
  const { x, y } = skirmish.monsters.find(({ hp }: Json) => hp > 0);
  await cast.withReceipt(mage, 'cast-spell', { skillId: FIELD, target: { x, y } });
  await clock.pass(700);
  await mage.ok('skirmish', { action: 'move', x, y });
}

export async function playStory(stage: Stage): Promise<void> {
  const { cast } = stage;
  const veteran = await cast.signUp('veteran', '노장');
  const patient = await cast.signUp('patient', '환자');
  const fighter = await cast.signUp('fighter', '검객');
  const duelist = await cast.signUp('duelist', '결투가');
  const rival = await cast.signUp('rival', '맞수');
  const challenger = await cast.signUp('challenger', '도전자');
  const target = await cast.signUp('target', '상대');
  const mage = await cast.signUp('mage', '도사');
  const host = await cast.signUp('host', '방장');
  const guest = await cast.signUp('guest', '길손');
  const speaker = await cast.signUp('speaker', '이야기꾼');

  await setUp(stage);
  await outfit(stage, veteran);
  await loseUntilInjured(stage, patient);
  await talk(stage, veteran, patient);
  await finishFights(stage, veteran, rival);
  await finishWordGame(stage, host, guest);

  await beginWordGame(stage, speaker);
  await beginBattle(stage, fighter);
  await duelMove([duelist, rival], await startDuel(duelist, rival));
  await beginSkirmish(stage, mage);
  await cast.withReceipt(challenger, 'duel', { action: 'request', targetId: target.id });

  for (const actor of cast.actors) await cast.read(actor, 'sync', {});
  await cast.read(host, 'word-room', { action: 'history' });
  await cast.read(host, 'word-room', { action: 'leaderboard' });
}
