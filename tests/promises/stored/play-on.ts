// Plays on from where a release's players stood. The roles are those of ../record/story.ts.
import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { attackToTheEnd, firstIs } from '../../support/games.ts';
import type { Json, Player } from '../../support/player.ts';
import { eventually } from '../../support/wait.ts';
import { BOLT, chainMove, chainToTheEnd, duelToTheEnd } from './endings.ts';
import { ADDED_WORD, PROHIBITED_WORD } from './memory.ts';
import { playerOf, type Upgraded } from './upgrade.ts';

/** What `sync` showed that player at the dump. */
function lastSeen({ memory }: Upgraded, role: string): Json {
  return memory.readings.find((it) => it.role === role && it.name === 'sync')!.reply;
}

async function firstOf(heard: Json[]): Promise<Json> {
  return eventually(() => heard[0], 15_000);
}

function assertSameDice(seed: string, hashAtStart: string): void {
  assert.equal(hash('sha256', seed), hashAtStart, 'the seed is not the one shown at the start');
}

async function pairOf(world: Upgraded, first: string, second: string): Promise<[Player, Player]> {
  return [await playerOf(world, first), await playerOf(world, second)];
}

export async function finishBattle(world: Upgraded): Promise<void> {
  const fighter = await playerOf(world, 'fighter');
  const { battle: stood, player: before } = lastSeen(world, 'fighter');
  const { battle: next, damage } = await fighter.ok('attack');
  assert.deepEqual(
    [next.id, next.turn, next.monsterCurrentHp],
    [stood.id, stood.turn + 1, stood.monsterCurrentHp - damage],
  );
  const { battle, player } = await attackToTheEnd(fighter);
  assert.deepEqual([battle.result, player.gold], ['victory', before.gold + battle.rewards.gold]);
  assertSameDice(battle.seed, stood.seedHash);
}

export async function finishDuel(world: Upgraded): Promise<void> {
  const pair = await pairOf(world, 'duelist', 'rival');
  const stood = lastSeen(world, 'duelist').duel;
  const [mover] = firstIs(stood.currentTurnId, pair);
  const { duel: next, action } = await mover.ok('duel-action', {
    action: 'attack',
    attackType: 'fire',
  });
  const struck = stood.player1.id === mover.id ? stood.player2 : stood.player1;
  assert.deepEqual(
    [next.duelId, next.turn, action.targetHpAfter],
    [stood.duelId, stood.turn + 1, struck.currentHp - action.damage],
  );
  assertSameDice((await duelToTheEnd(pair, next)).seed, stood.seedHash);
}

export async function acceptChallenge(world: Upgraded): Promise<void> {
  const [challenger, target] = await pairOf(world, 'challenger', 'target');
  const answer = { action: 'respond', challengerId: challenger.id, accept: true };
  await duelToTheEnd([challenger, target], (await target.ok('duel', answer)).duel);
}

export async function finishSkirmish(world: Upgraded): Promise<void> {
  const mage = await playerOf(world, 'mage');
  const stood = lastSeen(world, 'mage').skirmish;
  const totalHp = ({ monsters }: Json): number =>
    monsters.reduce((sum: number, { hp }: Json) => sum + hp, 0);
  await mage.refused('on_cooldown', 'cast-spell', { skillId: BOLT });
  await world.clock.pass(1000);
  const next = (await mage.ok('sync')).skirmish;
  assert.ok(totalHp(next) < totalHp(stood), 'the field that was cast before the dump ticks on');
  const { skirmish } = await mage.ok('skirmish', { action: 'leave' });
  assertSameDice(skirmish.seed, stood.seedHash);
}

export async function finishWordGame(world: Upgraded): Promise<void> {
  const host = await playerOf(world, 'speaker');
  const stood = lastSeen(world, 'speaker').room;
  const waiting = (await host.ok('sync')).room;
  const next = await chainMove([host], waiting, world.clock);
  assert.deepEqual(
    [next.game_id, next.words.slice(0, -1), next.words.at(-1)[0]],
    [stood.game_id, stood.words, stood.last_character],
  );
  const { result } = await chainToTheEnd([host], next, world.clock);
  assertSameDice(result.seed, stood.seed_hash);
}

/** The game that it starts also shows that the dictionary's edits hold, and that standings add on. */
export async function startWaitingRoom(world: Upgraded): Promise<void> {
  const pair = await pairOf(world, 'host', 'guest');
  const { id: room_id, seq } = lastSeen(world, 'host').room;
  const heard = await pair[1].follow(`room:${room_id}`);
  const games = async (): Promise<number> => {
    const { leaderboard } = await pair[0].ok('word-room', { action: 'leaderboard' });
    return leaderboard.all_time.reduce((sum: number, it: Json) => sum + it.games, 0);
  };
  const gamesBefore = await games();
  const started = await pair[0].ok('word-room', { action: 'start', room_id });
  assert.equal((await firstOf(heard)).seq, seq + 1);
  const [mover] = firstIs(started.room.current_player, pair);
  await mover.refused('prohibited', 'submit-word', { room_id, word: PROHIBITED_WORD });
  const { room } = await mover.ok('submit-word', { room_id, word: ADDED_WORD });
  await chainToTheEnd(pair, room, world.clock);
  assert.equal(await games(), gamesBefore + pair.length);
}

export async function answerWhisper(world: Upgraded): Promise<void> {
  const [veteran, patient] = await pairOf(world, 'veteran', 'patient');
  const topic = `player:${veteran.id}`;
  const last = Number(world.tables.get('madang.stream')!.find((it) => it.topic === topic)!.seq);
  const heard = await veteran.follow(topic);
  const { chatMessage } = await patient.ok('chat', { action: 'reply', content: '이제 괜찮아요' });
  assert.equal(chatMessage.recipientId, veteran.id);
  const { type, seq } = await firstOf(heard);
  assert.deepEqual([type, seq], ['whisper', last + 1]);
}

export async function chatOn(world: Upgraded): Promise<void> {
  const [veteran, patient] = await pairOf(world, 'veteran', 'patient');
  const mapId = lastSeen(world, 'patient').player.currentMapId;
  const heard = await veteran.follow(`map:${mapId}`);
  const { chatMessage } = await patient.ok('chat', { action: 'say', content: '돌아왔다' });
  assert.partialDeepStrictEqual(await firstOf(heard), { type: 'chat_message', ...chatMessage });

  const stored = world.tables.get('public.chat_messages')!.map(({ content }) => content);
  const { messages } = await patient.ok('chat', { action: 'history' });
  const history = messages.map(({ content }: Json) => content);
  assert.deepEqual(history.slice(0, stored.length), stored);
}

export async function useBelongings(world: Upgraded): Promise<void> {
  const [veteran, patient] = await pairOf(world, 'veteran', 'patient');
  const { gold, equipment } = lastSeen(world, 'veteran').player;
  await veteran.ok('inventory', { action: 'unequip', slot: 'mainHand' });
  const sale = { action: 'sell', inventoryId: equipment.mainHand.inventoryId };
  assert.ok((await veteran.ok('inventory', sale)).player.gold > gold);
  const { player } = await patient.ok('character', { action: 'treat', injuryIndex: 0 });
  assert.deepEqual(player.injuries, []);
}
