// Korean for the server's keys.
import type {
  ComputerLevel,
  Element,
  Period,
  Severity,
  Slot,
  Weather,
  WordItem,
} from '../src/index.ts';

export const STATS: Record<string, string> = {
  str: '힘',
  dex: '민첩',
  con: '체력',
  int: '지능',
  wis: '지혜',
  cha: '매력',
  lck: '행운',
  attack: '공격',
  defense: '방어',
  magic: '마력',
  hp: 'HP',
  mp: 'MP',
  speed: '속도',
  critRate: '치명',
  blockChance: '막기',
  dodgeChance: '회피',
  ambushChance: '암습',
  ambushDamage: '암습 피해',
  lightRadius: '밝기',
};

/** `#` stands for the effect's value. */
export const REMEDIES: Record<string, string> = {
  heal: '생명 +#',
  heal_percent: '생명 +#%',
  mana: '마력 +#',
  mana_percent: '마력 +#%',
  stamina: '피로도 +#',
  cure: '상태 이상 치료',
  buff: '귓속말 #번',
};

export const SLOTS: Record<Slot, string> = {
  mainHand: '무기',
  offHand: '보조',
  helmet: '머리',
  armor: '갑옷',
  cloth: '윗옷',
  pants: '바지',
  ring1: '반지',
  ring2: '반지',
  necklace: '목걸이',
  earring1: '귀걸이',
  earring2: '귀걸이',
  bracelet: '팔찌',
};

export const ELEMENTS: Record<Element, string> = {
  fire: '🔥 화염',
  ice: '❄️ 냉기',
  lightning: '⚡ 번개',
  earth: '⛰️ 대지',
  holy: '✨ 신성',
  dark: '🌑 암흑',
};

export const PERIODS: Record<Period, string> = {
  dawn: '새벽',
  day: '낮',
  dusk: '해질녘',
  night: '밤',
};
export const WEATHERS: Record<Weather, string> = {
  sunny: '맑음',
  cloudy: '흐림',
  rainy: '비',
  stormy: '폭풍',
  foggy: '안개',
};
export const INJURIES: Record<Severity, string> = {
  light: '경상',
  medium: '중상',
  critical: '치명상',
};
export const COMPUTERS: Record<ComputerLevel, string> = {
  beginner: '입문',
  easy: '쉬움',
  normal: '보통',
  hard: '어려움',
  expert: '고수',
};

export const WORD_ITEMS: Record<WordItem, string> = {
  word_hint: '💡 힌트',
  extra_time: '⏳ 시간 연장',
  skip_turn: '⏭️ 건너뛰기',
  score_double: '✌️ 점수 두 배',
  reverse_order: '🔄 순서 뒤집기',
  steal_points: '🧲 점수 뺏기',
};
