// Our types, narrowed to what the client's own can hold.
import type * as Api from '../generated/api.ts';

type Replace<Whole, Fields> = Omit<Whole, keyof Fields> & Fields;
type Levels<Key extends string> = Record<Key, number>;

export const MONSTER_TYPES = [
  'beast',
  'humanoid',
  'undead',
  'demon',
  'dragon',
  'spirit',
  'construct',
  'plant',
] as const;
export const STATUS_TYPES = [
  'atk_up',
  'def_up',
  'spd_up',
  'regen',
  'shield',
  'magic_boost',
  'counter',
  'poison',
  'burn',
  'freeze',
  'slow',
  'blind',
  'silence',
  'weaken',
  'stun',
] as const;
export const OFF_HAND_TYPES = ['shield', 'torch', 'weapon'] as const;
export const ACCESSORY_TYPES = ['ring', 'necklace', 'earring', 'bracelet'] as const;
const ELEMENTS = ['fire', 'ice', 'lightning', 'earth', 'holy', 'dark'] as const;
export const PROFICIENCIES = {
  weapon: [
    'light_sword',
    'medium_sword',
    'great_sword',
    'axe',
    'mace',
    'dagger',
    'spear',
    'bow',
    'crossbow',
    'staff',
    'fist',
  ],
  magic: [...ELEMENTS, 'poison'],
  crafting: ['blacksmithing', 'tailoring', 'cooking', 'alchemy', 'jewelcrafting'],
  medical: ['first_aid', 'herbalism', 'surgery'],
  knowledge: ['anatomy', 'metallurgy', 'botany', 'gemology'],
} as const;
/** Those that both know: we lack poison, and the client lacks kicks, the martial arts and the shield. */
export const ATTACK_TYPES = [...PROFICIENCIES.weapon, ...ELEMENTS] as const;

export type ClientAttackType = (typeof ATTACK_TYPES)[number];
export type ClientProficiencies = {
  [Category in keyof typeof PROFICIENCIES]: Levels<(typeof PROFICIENCIES)[Category][number]>;
};
export type ClientProficiencyType = (typeof PROFICIENCIES)[keyof typeof PROFICIENCIES][number];

export type ClientMonster = Replace<
  Api.Monster,
  {
    type: (typeof MONSTER_TYPES)[number];
    drops: Replace<Api.Drop, { quantity: [number, number] }>[];
  }
>;
export type ClientStatusEffect = Replace<Api.StatusEffect, { type: (typeof STATUS_TYPES)[number] }>;
export type ClientBattleState = Replace<
  Api.BattleState,
  {
    monster: ClientMonster;
    playerBuffs: ClientStatusEffect[];
    playerDebuffs: ClientStatusEffect[];
    monsterBuffs: ClientStatusEffect[];
    monsterDebuffs: ClientStatusEffect[];
  }
>;
export type ClientRewards = Replace<
  Api.Rewards,
  { proficiencyGain?: Replace<Api.ProficiencyGain, { type: ClientAttackType }> }
>;

export type ClientDuelPlayer = Replace<Api.DuelPlayer, { proficiencies: ClientProficiencies }>;
export type ClientDuelLogEntry = Replace<Api.DuelLogEntry, { attackType?: ClientAttackType }>;
export type ClientDuelAction = Replace<
  Api.DuelAction,
  { action: 'attack' | 'skill' | 'flee'; attackType?: ClientAttackType }
>;
export type ClientDuelState = Replace<
  Api.DuelState,
  {
    player1: ClientDuelPlayer;
    player2: ClientDuelPlayer;
    battleLog: ClientDuelLogEntry[];
  }
>;

/** The catalog holds it as the client's own item file wrote it. */
export interface ClientSprite {
  category: 'sword' | 'shield' | 'axe' | 'bow' | 'wand' | 'armor' | 'cloth' | 'helmet' | 'pant';
  index: number;
  color?: string;
}
export type ClientEquippedItem = Replace<
  Api.EquippedItem,
  {
    offHandType?: (typeof OFF_HAND_TYPES)[number];
    accessoryType?: (typeof ACCESSORY_TYPES)[number];
    sprite?: ClientSprite;
  }
>;
export type ClientEquipment = Record<Api.Slot, ClientEquippedItem | null>;

type WornPart = 'hair' | 'facehair' | 'cloth' | 'armor' | 'pant';
export interface ClientCharacter {
  id: string;
  name: string;
  isMain: boolean;
  appearance: Levels<`${'body' | 'eye' | WornPart | 'helmet' | 'back'}Index`>;
  colors: Record<'body' | 'eye' | WornPart, string>;
  stats?: Api.Stats;
}
export type ClientNewCharacter = Replace<
  Api.NewCharacter,
  Pick<ClientCharacter, 'appearance' | 'colors'> & {
    race: string;
    preset: string;
    stats: Api.Stats;
  }
>;
export type ClientProfile = Replace<
  Api.Player,
  {
    character: ClientCharacter | null;
    staminaUpdatedAt: string;
    /** No screen reads these two, so the server does not send them. */
    nickname: null;
    buffs: never[];
  }
>;
