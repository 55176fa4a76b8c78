// Generated from client/src by `node client/build.ts`.
import { ACCESSORY_TYPES, ATTACK_TYPES, MONSTER_TYPES, OFF_HAND_TYPES, PROFICIENCIES, STATUS_TYPES, } from "./shapes.js";
function oneOf(known, value) {
    return known.find((candidate) => candidate === value);
}
function recordOf(keys, valueOf) {
    return Object.fromEntries(keys.map((key) => [key, valueOf(key)]));
}
/** A type that the client lacks shows as a beast. */
export function toMonster(monster) {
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
export function toStatusEffect(status) {
    return {
        ...status,
        type: oneOf(STATUS_TYPES, status.type) ?? (status.category === 'buff' ? 'spd_up' : 'slow'),
    };
}
export function toBattleState(battle) {
    const { monster, rewards } = battle;
    return {
        ...battle,
        // The result screen shows the monster's rewards, so after a victory they are what was paid.
        monster: toMonster(rewards ? { ...monster, rewards: { exp: rewards.exp, gold: rewards.gold } } : monster),
        playerBuffs: battle.playerBuffs.map(toStatusEffect),
        playerDebuffs: battle.playerDebuffs.map(toStatusEffect),
        monsterBuffs: battle.monsterBuffs.map(toStatusEffect),
        monsterDebuffs: battle.monsterDebuffs.map(toStatusEffect),
    };
}
/** A gain in kicks or the martial arts, which the client lacks, is left out. */
export function toRewards({ proficiencyGain, ...rewards }) {
    const type = oneOf(ATTACK_TYPES, proficiencyGain?.type);
    return { ...rewards, proficiencyGain: proficiencyGain && type && { ...proficiencyGain, type } };
}
export function toProficiencies({ weapon, magic, crafting, medical, knowledge, }) {
    return {
        weapon: recordOf(PROFICIENCIES.weapon, (key) => weapon[key] ?? 0),
        magic: recordOf(PROFICIENCIES.magic, (key) => magic[key] ?? 0),
        crafting: recordOf(PROFICIENCIES.crafting, (key) => crafting[key] ?? 0),
        medical: recordOf(PROFICIENCIES.medical, (key) => medical[key] ?? 0),
        knowledge: recordOf(PROFICIENCIES.knowledge, (key) => knowledge[key] ?? 0),
    };
}
export function toDuelPlayer(player) {
    return { ...player, proficiencies: toProficiencies(player.proficiencies) };
}
export function toDuelLogEntry(entry) {
    return { ...entry, attackType: oneOf(ATTACK_TYPES, entry.attackType) };
}
export function toDuelAction(action) {
    return {
        ...action,
        action: oneOf(['attack', 'flee'], action.action) ?? 'skill',
        attackType: oneOf(ATTACK_TYPES, action.attackType),
    };
}
export function toDuelState(duel) {
    const { player1, player2, battleLog } = duel;
    return {
        ...duel,
        player1: toDuelPlayer(player1),
        player2: toDuelPlayer(player2),
        battleLog: battleLog.map(toDuelLogEntry),
    };
}
export function toEquippedItem(item) {
    return {
        ...item,
        offHandType: oneOf(OFF_HAND_TYPES, item.offHandType),
        accessoryType: oneOf(ACCESSORY_TYPES, item.accessoryType),
        sprite: item.sprite,
    };
}
export function toEquipment(equipment) {
    const slots = Object.keys(equipment);
    return recordOf(slots, (slot) => equipment[slot] && toEquippedItem(equipment[slot]));
}
/** The character is the client's own document, which it has always stored without an `id`. */
export function toProfile(player) {
    return {
        ...player,
        character: player.character && { id: player.id, ...player.character },
        // `stamina` is already up to date, and the client adds a point for each minute since this.
        staminaUpdatedAt: new Date().toISOString(),
        nickname: null,
        buffs: [],
    };
}
/** The one adapter in the other direction. The server refuses a race or a preset that it does not know. */
export function toNewCharacter({ race, preset, ...character }) {
    return { ...character, race: race, preset: preset };
}
