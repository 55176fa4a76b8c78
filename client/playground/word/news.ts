// A room's events as sentences and sounds, whichever screen is open.
import { signal } from '@preact/signals';
import type { DifficultyLevel, EventOf, GameEvent, Room, State } from '../../src/index.ts';
import { facts } from '../names.ts';
import { speak, tell } from '../page/notices.ts';
import { screen } from '../page/route.ts';
import { play } from '../page/sound.ts';
import { madang, onStateChange } from '../server/connection.ts';
import { conditionsOf, ITEMS, promptOf } from './rules.ts';

const LINES_KEPT = 60;
const LEVELS: Record<DifficultyLevel, string> = { easy: '쉬움', normal: '보통', hard: '어려움' };

/** Of the present game, oldest first. */
export const feed = signal<{ seq: number; type: GameEvent['type']; text: string }[]>([]);
/** Why the player is no longer in their room, if that was not their own doing. */
export const removal = signal<string | null>(null);

type Namer = (id: string | null) => string;

function deedOf({ item, target, amount }: EventOf<'item_used'>, nameOf: Namer): string {
  return {
    word_hint: '이을 낱말을 엿봤습니다',
    extra_time: `시간이 ${amount}초 늘었습니다`,
    skip_turn: `${nameOf(target)} 님이 다음 차례를 쉽니다`,
    score_double: '다음 낱말이 두 배입니다',
    reverse_order: '차례가 거꾸로 돕니다',
    steal_points: `${nameOf(target)} 님의 ${amount}점을 가져갔습니다`,
  }[item];
}

function sentenceOf(event: GameEvent, nameOf: Namer): string | undefined {
  switch (event.type) {
    case 'word_accepted':
      return facts(
        `${nameOf(event.player)}: ${event.word} +${event.score}점`,
        event.mission_bonus && '미션 성공',
      );
    case 'timeout':
      return facts(
        `${nameOf(event.timed_out_player)}: 시간 초과`,
        event.points_lost && `−${event.points_lost}점`,
        event.eliminated && '탈락',
      );
    case 'item_used':
      return `${nameOf(event.player)}의 ${ITEMS[event.item].name}: ${deedOf(event, nameOf)}`;
    case 'turn_skipped':
      return `${nameOf(event.player)}: 한 번 쉽니다`;
    case 'difficulty_changed':
      return `난이도 ${LEVELS[event.level]}: 한 차례 ${event.time_limit}초`;
    default:
      return undefined;
  }
}

function addToFeed(seq: number, type: GameEvent['type'], text: string): void {
  feed.value = [...feed.peek(), { seq, type, text }].slice(-LINES_KEPT);
}

function tellOfRemoval({ room, pending }: State): void {
  const hasAskedTo = pending.some(
    (call) => call.name === 'word-room' && call.body.action === 'leave',
  );
  if (hasAskedTo) return;
  removal.value =
    room?.status === 'playing' && !room.settings.eliminate
      ? '잇달아 시간을 넘겨 방에서 나오게 되었습니다.'
      : '방장이 내보냈거나, 오래 연결이 끊겨 방에서 나오게 되었습니다.';
  tell(removal.value);
}

function tellOfGame(before: Room | null, room: Room, me: string): void {
  const isNewTurn = room.turn_no !== before?.turn_no || room.game_id !== before.game_id;
  if (isNewTurn && room.current_player === me) {
    play('turn');
    speak(
      `내 차례입니다. ${facts(promptOf(room), conditionsOf(room), room.mission && `미션 ${room.mission}`)}`,
    );
  }
  if (before?.id !== room.id) return;
  // Leaving has no event of its own.
  for (const { id, name, status } of room.players) {
    const hasLeft =
      status === 'left' && before.players.some((it) => it.id === id && it.status === 'active');
    if (hasLeft) addToFeed(-room.seq, 'room_updated', `${name}: 방을 나갔습니다`);
  }
  if (before.game_id && !room.game_id && screen.peek() !== 'room')
    tell('끝말잇기 한 판이 끝났습니다.', 'news');
}

export function tellOfRoom(): void {
  onStateChange((before, now) => {
    if (!now.player || now.room === before.room) return;
    if (!now.room) return tellOfRemoval(before);
    removal.value = null;
    tellOfGame(before.room, now.room, now.player.id);
  });

  madang.on('game_started', () => (feed.value = []));
  madang.on('word_accepted', () => play('word'));
  madang.on('*', (event) => {
    const { members = [], players = [] } = madang.getState().room ?? {};
    const nameOf: Namer = (id) =>
      [...players, ...members].find((it) => it.id === id)?.name ?? '누군가';
    const text = sentenceOf(event, nameOf);
    if (text) addToFeed(event.seq, event.type, text);
  });
}
