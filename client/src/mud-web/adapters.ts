// From our types to the client's. Those with no adapter here fit as they are.
import type * as Api from '../generated/api.ts';
import {
  ACCESSORY_TYPES,
  ATTACK_TYPES,
  type ClientBattleState,
  type ClientCharacter,
  type ClientDuelAction,
  type ClientDuelLogEntry,
  type ClientDuelPlayer,
  type ClientDuelState,
  type ClientEquipment,
  type ClientEquippedItem,
  type ClientMonster,
  type ClientNewCharacter,
  type ClientProficiencies,
  type ClientProfile,
  type ClientRewards,
  type ClientSprite,
  type ClientStatusEffect,
  MONSTER_TYPES,
  OFF_HAND_TYPES,
  PROFICIENCIES,
  STATUS_TYPES,
} from './shapes.ts';

function oneOf<Known extends string>(
  known: readonly Known[],
  value: string | undefined,
): Known | undefined {
  return known.find((candidate) => candidate === value);
}

function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

/** A type that the client lacks shows as a beast. */
export function toMonster(monster: Api.Monster): ClientMonster {
  return {
    ...monster,
    type: oneOf(MONSTER_TYPES, monster.type) ?? 'beast',
    drops: monster.drops.map(({ quantity: [least = 1, most = least], ...drop }) => ({
      ...drop,
      quantity: [least, most],
    })),
  };
}

/** A status that the client lacks keeps its name and icon, under a type that disables none of its buttons. */
export function toStatusEffect(status: Api.StatusEffect): ClientStatusEffect {
  return {
    ...status,
    type: oneOf(STATUS_TYPES, status.type) ?? (status.category === 'buff' ? 'spd_up' : 'slow'),
  };
}

export function toBattleState(battle: Api.BattleState): ClientBattleState {
  const { monster, rewards } = battle;
  return {
    ...battle,
    // The result screen shows the monster's rewards, so after a victory they are what was paid.
    monster: toMonster(
      rewards ? { ...monster, rewards: { exp: rewards.exp, gold: rewards.gold } } : monster,
    ),
    playerBuffs: battle.playerBuffs.map(toStatusEffect),
    playerDebuffs: battle.playerDebuffs.map(toStatusEffect),
    monsterBuffs: battle.monsterBuffs.map(toStatusEffect),
    monsterDebuffs: battle.monsterDebuffs.map(toStatusEffect),
  };
}

/** A gain in kicks or the martial arts, which the client lacks, is left out. */
export function toRewards({ proficiencyGain, ...rewards }: Api.Rewards): ClientRewards {
  const type = oneOf(ATTACK_TYPES, proficiencyGain?.type);
  return { ...rewards, proficiencyGain: proficiencyGain && type && { ...proficiencyGain, type } };
}

export function toProficiencies({
  weapon,
  magic,
  crafting,
  medical,
  knowledge,
}: Api.Proficiencies): ClientProficiencies {
  return {
    weapon: recordOf(PROFICIENCIES.weapon, (key) => weapon[key] ?? 0),
    magic: recordOf(PROFICIENCIES.magic, (key) => magic[key] ?? 0),
    crafting: recordOf(PROFICIENCIES.crafting, (key) => crafting[key] ?? 0),
    medical: recordOf(PROFICIENCIES.medical, (key) => medical[key] ?? 0),
    knowledge: recordOf(PROFICIENCIES.knowledge, (key) => knowledge[key] ?? 0),
  };
}

export function toDuelPlayer(player: Api.DuelPlayer): ClientDuelPlayer {
  return { ...player, proficiencies: toProficiencies(player.proficiencies) };
}

export function toDuelLogEntry(entry: Api.DuelLogEntry): ClientDuelLogEntry {
  return { ...entry, attackType: oneOf(ATTACK_TYPES, entry.attackType) };
}

export function toDuelAction(action: Api.DuelAction): ClientDuelAction {
  return {
    ...action,
    action: oneOf(['attack', 'flee'], action.action) ?? 'skill',
    attackType: oneOf(ATTACK_TYPES, action.attackType),
  };
}

export function toDuelState(duel: Api.DuelState): ClientDuelState {
  const { player1, player2, battleLog } = duel;
  return {
    ...duel,
    player1: toDuelPlayer(player1),
    player2: toDuelPlayer(player2),
    battleLog: battleLog.map(toDuelLogEntry),
  };
}

export function toEquippedItem(item: Api.EquippedItem): ClientEquippedItem {
  return {
    ...item,
    offHandType: oneOf(OFF_HAND_TYPES, item.offHandType),
    accessoryType: oneOf(ACCESSORY_TYPES, item.accessoryType),
    sprite: item.sprite as ClientSprite | undefined,
  };
}

export function toEquipment(equipment: Api.Player['equipment']): ClientEquipment {
  const slots = Object.keys(equipment) as Api.Slot[];
  return recordOf(slots, (slot) => equipment[slot] && toEquippedItem(equipment[slot]));
}

/** The character is the client's own document, which it has always stored without an `id`. */
export function toProfile(player: Api.Player): ClientProfile {
  return {
    ...player,
    character: player.character && ({ id: player.id, ...player.character } as ClientCharacter),
    // `stamina` is already up to date, and the client adds a point for each minute since this.
    staminaUpdatedAt: new Date().toISOString(),
    nickname: null,
    buffs: [],
  };
}

/** The one adapter in the other direction. The server refuses a race or a preset that it does not know. */
export function toNewCharacter({
  race,
  preset,
  ...character
}: ClientNewCharacter): Api.NewCharacter {
  return { ...character, race: race as Api.Race, preset: preset as Api.CharacterPreset };
}
