// The word chain's settings and items, in words.
import type {
  Chain,
  ComputerLevel,
  DeadEnds,
  Mode,
  Room,
  RoomPreset,
  Settings,
  WordItem,
  WordLength,
} from '../../src/index.ts';
import { facts } from '../names.ts';

export const COMPUTERS: Record<ComputerLevel, string> = {
  beginner: '입문',
  easy: '쉬움',
  normal: '보통',
  hard: '어려움',
  expert: '고수',
};

export const PRESETS: Record<RoomPreset, { name: string; about: string }> = {
  classic: { name: '끝말잇기', about: '앞 낱말의 끝 글자로 새 낱말을 시작합니다.' },
  three_syllables: { name: '쿵쿵따', about: '세 글자 낱말로만 끝말을 잇습니다.' },
  first_syllable: { name: '앞말잇기', about: '앞 낱말의 첫 글자로 끝나는 낱말을 댑니다.' },
  initials: { name: '훈민정음', about: '주어진 초성에 맞는 두 글자 낱말을 댑니다.' },
  mission: { name: '미션', about: '미션 글자를 넣으면 덤을 받는 점수 겨루기입니다.' },
  default: { name: '아이템전', about: '아이템을 쓰며, ㄴ·ㄹ·ㅁ 받침으로는 끝낼 수 없습니다.' },
};

export const MODES: Record<Mode, string> = {
  survival: '생존전',
  score: '점수전',
  rounds: '라운드전',
};
export const CHAINS: Record<Chain, string> = {
  last: '끝말잇기',
  first: '앞말잇기',
  initials: '훈민정음',
};
export const LENGTHS: Record<WordLength, string> = {
  any: '자유',
  two: '두 글자',
  three: '쿵쿵따',
  three_two: '세 글자·두 글자 번갈아',
};
export const DEAD_ENDS: Record<DeadEnds, string> = {
  allow: '허용',
  not_first: '첫 차례만 금지',
  ban: '금지',
};

export const ITEMS: Record<WordItem, { name: string; about: string }> = {
  word_hint: { name: '힌트', about: '이을 낱말을 귀띔합니다' },
  extra_time: { name: '시간 연장', about: '이번 차례의 시간을 늘립니다' },
  skip_turn: { name: '건너뛰기', about: '다음 사람이 한 번 쉽니다' },
  score_double: { name: '점수 두 배', about: '내 다음 낱말이 두 배가 됩니다' },
  reverse_order: { name: '순서 뒤집기', about: '도는 방향을 바꿉니다' },
  steal_points: { name: '점수 뺏기', about: '가장 앞선 상대의 점수를 일부 가져옵니다' },
};

export function gameOf({ chain, word_length, mission, mode }: Settings): string {
  return facts(
    CHAINS[chain],
    word_length !== 'any' && LENGTHS[word_length],
    mission && '미션',
    MODES[mode],
  );
}

export function rulesOf(settings: Settings): string {
  const { mode, time_limit, game_seconds, rounds, dueum, banned_finals, dead_ends, items } =
    settings;
  return facts(
    gameOf(settings),
    mode === 'score' && `${game_seconds}초 동안`,
    mode === 'rounds' && `${rounds}라운드`,
    `한 차례 ${time_limit}초`,
    mode !== 'survival' && settings.eliminate && '시간을 넘기면 탈락',
    dueum && '두음법칙',
    banned_finals.length > 0 && `${banned_finals.join('·')} 받침으로 끝내기 금지`,
    dead_ends !== 'allow' && (dead_ends === 'ban' ? '한방 낱말 금지' : '첫 차례 한방 금지'),
    items && '아이템',
    settings.dynamic_difficulty && '난이도 자동 조절',
  );
}

/** What the next word must start with, end with or have. */
export function promptOf(room: Room): string {
  const { last_character, alt_character, alt_characters, initials } = room;
  if (initials) return `초성 ${initials}`;
  if (!last_character) return '아무 낱말이나';
  const syllables = [last_character, ...(alt_characters ?? [alt_character])].filter(Boolean);
  const end = room.settings.chain === 'first' ? '끝 글자' : '첫 글자';
  return `${end} ${syllables.map((it) => `‘${it}’`).join(' 또는 ')}`;
}

/** What else it must do. */
export function conditionsOf({ required_length, difficulty }: Room): string {
  const { level, min_word_length, banned_finals } = difficulty;
  return facts(
    required_length ? `${required_length}글자` : level === 'hard' && `${min_word_length}글자 이상`,
    banned_finals.length > 0 && `${banned_finals.join('·')} 받침 끝 금지`,
  );
}
