// Korean for the server's keys. Each thing has one name.
import type {
  AttackType,
  CharacterPreset,
  CrystalTier,
  Element,
  Equipment,
  Gender,
  KarmaRank,
  Period,
  Player,
  ProficiencyRank,
  Race,
  RatingChange,
  Severity,
  SkillCategory,
  Slot,
  Stat,
  StatusKind,
  TreatmentMethod,
  Weapon,
  Weather,
} from '../src/index.ts';
import { entriesOf } from './parts/choices.tsx';

export type Bonuses = Equipment['stats'];

export const STATS: Record<Stat, string> = {
  str: '힘',
  dex: '민첩',
  con: '맷집',
  int: '지능',
  wis: '지혜',
  cha: '매력',
  lck: '행운',
};

export const STAT_USES: Record<Stat, string> = {
  str: '무기 피해, 들 수 있는 무게',
  dex: '회피, 결투의 선공',
  con: 'HP, 기력, 방어',
  int: '주문 피해, MP',
  wis: 'MP, 속성 공격 견디기',
  cha: '몇몇 기술의 조건',
  lck: '치명타',
};

/** Without the ambush stats and the light's radius, which no rule reads. */
export const BONUSES: Partial<Record<keyof Bonuses, string>> = {
  attack: '공격',
  defense: '방어',
  magic: '마력',
  hp: 'HP',
  mp: 'MP',
  ...STATS,
  speed: '속도',
  critRate: '치명타',
  blockChance: '막기',
  dodgeChance: '회피',
};

export const GENDERS: Record<Gender, string> = { female: '여성', male: '남성' };

export const RACES: Record<Race, string> = {
  human: '인간',
  elf: '엘프',
  orc: '오크',
  dwarf: '드워프',
  darkelf: '다크엘프',
  goblin: '고블린',
};

export const PRESETS: Record<CharacterPreset, string> = {
  warrior: '무사',
  mage: '도사',
  priest: '사제',
  thief: '자객',
  archer: '궁수',
  none: '떠돌이',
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

export const WEAPONS: Record<Weapon, string> = {
  light_sword: '세검',
  medium_sword: '중검',
  great_sword: '대검',
  axe: '도끼',
  mace: '둔기',
  dagger: '단검',
  spear: '창',
  bow: '활',
  crossbow: '석궁',
  staff: '지팡이',
  fist: '주먹',
  shield: '방패',
  kick: '발차기',
  martial: '무술',
};

export const ELEMENTS: Record<Element, string> = {
  fire: '화염',
  ice: '냉기',
  lightning: '번개',
  earth: '대지',
  holy: '신성',
  dark: '암흑',
};

export const ATTACKS: Record<AttackType, string> = { ...WEAPONS, ...ELEMENTS };

export const SKILL_CATEGORIES: Record<SkillCategory, string> = {
  ...WEAPONS,
  sword: '검',
  defense: '방어술',
  utility: '보조술',
};

export const TREATMENTS: Record<TreatmentMethod, string> = {
  first_aid: '응급처치',
  herbalism: '약초술',
  surgery: '수술',
};

export const RANKS: Record<ProficiencyRank, string> = {
  novice: '초보',
  apprentice: '견습',
  journeyman: '숙련',
  expert: '전문가',
  master: '달인',
  grandmaster: '대가',
};

export const KARMA_RANKS: Record<KarmaRank, string> = {
  abyssal: '심연',
  evil: '사악',
  wicked: '불량',
  neutral: '중립',
  virtuous: '선량',
  holy: '신성',
  saintly: '성인',
};

/** Those that monsters give and remedies cure. In a battle, the server names every status itself. */
export const STATUSES: Partial<Record<StatusKind | string, string>> = {
  poison: '중독',
  burn: '화상',
  bleed: '출혈',
  disease: '역병',
  stun: '기절',
  freeze: '빙결',
  knockdown: '넘어짐',
  slow: '둔화',
  weaken: '약화',
  blind: '실명',
  silence: '침묵',
  atk_up: '공격력 증가',
  atk_down: '공격력 감소',
  def_up: '방어력 증가',
  def_down: '방어력 감소',
  heal_reduction: '치유 감소',
  vulnerable: '취약',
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

const CRYSTALS: Record<CrystalTier, string> = { basic: '기본', advanced: '고급', superior: '상급' };

export function gold(amount: number): string {
  return `${amount.toLocaleString('ko')}골드`;
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

export function bonusList(bonuses: Bonuses): string[] {
  return entriesOf(BONUSES).flatMap(([stat, name]) =>
    bonuses[stat] ? [`${name}\u00A0${signed(bonuses[stat])}`] : [],
  );
}

export function ratingChange({ after, change }: RatingChange): string {
  return `레이팅 ${after} (${signed(change)})`;
}

export function whisperCharges({ whisperCharges: charges, crystalTier }: Player): string {
  if (charges === 0 || !crystalTier) return '귓속말에는 상점의 크리스탈이 필요합니다';
  return `귓속말 ${charges}회 남음 (${CRYSTALS[crystalTier]} 크리스탈)`;
}

/** One line of facts, without those that do not apply. */
export function facts(...parts: (string | false | 0 | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
