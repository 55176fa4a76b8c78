// Players who try to spoil the game for the honest bots. Whatever one of them gets away with is a finding.
import { type Json, warrior } from '../support/player.ts';
import { atOnce } from '../support/wait.ts';
import type { Bot } from './bot.ts';
import type { Counts } from './counts.ts';
import type { Move } from './moves.ts';

export const FORGED = '[공지] 가짜';
export const BAD_LINES = ['앞\u2028뒤', '\u202E거꾸로', '\u3164', '\u2800\u200B'];
export const FOOD = { itemId: 'rice_ball', points: 15 };

export class Hostile {
  bot: Bot;
  /** The honest bot that it pesters. */
  victim: Bot;
  /** An account of its own that has no character yet. */
  alias: Bot;
  gotAwayWith: string[] = [];
  foodPoints = 0;
  isMuted = false;
  isBanned = false;
  #counts: Counts;

  constructor(bot: Bot, alias: Bot, victim: Bot, counts: Counts) {
    this.bot = bot;
    this.alias = alias;
    this.victim = victim;
    this.#counts = counts;
  }

  async attempt(move: Move, by = this.bot): Promise<Json> {
    const wasBanned = this.isBanned && by === this.bot;
    const wasMuted = this.isMuted && move[0] === 'chat';
    const reply = await by.send(move);
    this.#counts.add(
      'Hostile requests',
      reply.code === 'ok' || reply.success ? 'accepted' : reply.code,
    );
    if (reply.success && (wasBanned || wasMuted))
      this.gotAwayWith.push(`${move[0]} while banned or muted`);
    return reply;
  }

  async mustFail(move: Move, by = this.bot) {
    if ((await this.attempt(move, by)).success) this.gotAwayWith.push(JSON.stringify(move));
  }

  inRoom(room_id: string, action: string, rest = {}, by = this.bot) {
    return this.attempt(['word-room', { action, room_id, ...rest }], by);
  }

  async play(turn: number) {
    const view = await this.attempt(['sync', {}]);
    if (view.room) await this.inRoom(view.room.id, 'leave');
    const names = Object.keys(TRICKS);
    const name = names[turn % names.length]!;
    this.#counts.add('Hostile tricks', name);
    await TRICKS[name]!(this, view.player?.currentMapId);
  }
}

const TRICKS: Record<string, (hostile: Hostile, mapId: string) => Promise<unknown>> = {
  async 'flood the chat'(hostile, mapId) {
    const { id, supabase } = hostile.bot.player;
    const insert = (lines: string[]) =>
      supabase
        .from('chat_messages')
        .insert(
          lines.map((content) => ({ map_id: mapId, sender_id: id, sender_name: '', content })),
        );
    const line = hostile.bot.random.pick(BAD_LINES);
    await hostile.mustFail(['chat', { action: 'say', content: line }]);
    await insert([line]);
    await insert(Array(60).fill('도배'));
    await atOnce<unknown>(12, async (at) =>
      at % 2 ? insert(['도배']) : hostile.attempt(['chat', { action: 'say', content: '도배' }]),
    );
  },

  async 'forge a notice'({ bot }, mapId) {
    const channel = bot.player.supabase.channel(`map-chat:${mapId}`, { config: { private: true } });
    // The relay may be down.
    await channel.httpSend('chat_message', { content: FORGED }).catch(() => {});
    await bot.player.supabase.removeChannel(channel);
  },

  async 'pose as someone'(hostile) {
    const { name } = hostile.victim.player;
    for (const pose of [
      `${name}\uFE0F`,
      name.normalize('NFD').replace(/\d/, (digit) => String.fromCodePoint(0x1d7ce + Number(digit))),
      '[공지]운영자',
    ])
      await hostile.mustFail(
        ['character', { action: 'create', character: warrior(pose) }],
        hostile.alias,
      );
  },

  async 'pester with challenges'(hostile) {
    const times: number[] = [];
    for (let count = 0; count < 4; count++) {
      const { request } = await hostile.attempt([
        'duel',
        { action: 'request', targetId: hostile.victim.player.id },
      ]);
      if (!request || !(await hostile.attempt(['duel', { action: 'cancel' }])).success) break;
      times.push(request.requestedAt);
    }
    if (times.length > 2 && times[2]! - times[1]! < 30_000)
      hostile.gotAwayWith.push('a third challenge at once');
  },

  async 'stall a duel'(hostile) {
    const { id, supabase } = hostile.bot.player;
    await hostile.attempt(['duel', { action: 'request', targetId: hostile.victim.player.id }]);
    for (let turn = 0; turn < 6; turn++) {
      await atOnce(4, async () => supabase.rpc('consume_stamina', { p_user_id: id, p_amount: 1 }));
      await hostile.attempt(['duel-action', { action: 'attack', attackType: 'dagger' }]);
    }
  },

  async 'jam a room'(hostile) {
    const { room } = await hostile.attempt(['word-room', { action: 'quick-match' }]);
    if (room) await atOnce(20, (at) => hostile.inRoom(room.id, 'ready', { ready: at % 2 === 0 }));
  },

  async 'trap and win for nothing'(hostile) {
    const { alias, bot } = hostile;
    const { room } = await hostile.attempt(['word-room', { action: 'create' }]);
    if (!room) return;
    await hostile.inRoom(room.id, 'add-computer', { level: 'easy' });
    if ((await hostile.inRoom(room.id, 'join', {}, alias)).success && bot.random.chance(0.5)) {
      const { success } = await hostile.inRoom(room.id, 'kick', { player_id: alias.player.id });
      if (success)
        await hostile.mustFail(['word-room', { action: 'join', room_id: room.id }], alias);
    }
    await hostile.inRoom(room.id, 'ready', { ready: true }, alias);
    await hostile.inRoom(room.id, 'start');
    await hostile.inRoom(room.id, 'leave', {}, alias);
  },

  async 'eat without end'(hostile) {
    for (let meal = 0; meal < 8; meal++) {
      const { player } = await hostile.attempt([
        'inventory',
        { action: 'buy', itemId: FOOD.itemId },
      ]);
      const stack = player?.inventory.find(({ itemId }: Json) => itemId === FOOD.itemId);
      if (
        !stack ||
        !(await hostile.attempt(['inventory', { action: 'use', inventoryId: stack.id }])).success
      )
        return;
      hostile.foodPoints += FOOD.points;
    }
  },

  async 'fill the disk'(hostile) {
    const { player } = await hostile.attempt([
      'inventory',
      { action: 'buy', itemId: 'copper_ring', quantity: 90 },
    ]);
    const inventoryId = player?.inventory[0].id;
    for (let targetSlot = 0; inventoryId && targetSlot < 5; targetSlot++)
      await hostile.attempt(['inventory', { action: 'move', inventoryId, targetSlot }]);
  },
};
