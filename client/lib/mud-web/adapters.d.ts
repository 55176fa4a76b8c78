// Generated from client/src by `node client/build.ts`.
import type * as Api from '../../src/generated/api.ts';
import { type ClientBattleState, type ClientDuelAction, type ClientDuelLogEntry, type ClientDuelPlayer, type ClientDuelState, type ClientEquipment, type ClientEquippedItem, type ClientMonster, type ClientNewCharacter, type ClientProficiencies, type ClientProfile, type ClientRewards, type ClientStatusEffect } from './shapes.ts';
/** A type that the client lacks shows as a beast. */
export declare function toMonster(monster: Api.Monster): ClientMonster;
/** A status that the client lacks keeps its name and icon, under a type that disables none of its buttons. */
export declare function toStatusEffect(status: Api.StatusEffect): ClientStatusEffect;
export declare function toBattleState(battle: Api.BattleState): ClientBattleState;
/** A gain in kicks or the martial arts, which the client lacks, is left out. */
export declare function toRewards({ proficiencyGain, ...rewards }: Api.Rewards): ClientRewards;
export declare function toProficiencies({ weapon, magic, crafting, medical, knowledge, }: Api.Proficiencies): ClientProficiencies;
export declare function toDuelPlayer(player: Api.DuelPlayer): ClientDuelPlayer;
export declare function toDuelLogEntry(entry: Api.DuelLogEntry): ClientDuelLogEntry;
export declare function toDuelAction(action: Api.DuelAction): ClientDuelAction;
export declare function toDuelState(duel: Api.DuelState): ClientDuelState;
export declare function toEquippedItem(item: Api.EquippedItem): ClientEquippedItem;
export declare function toEquipment(equipment: Api.Player['equipment']): ClientEquipment;
/** The character is the client's own document, which it has always stored without an `id`. */
export declare function toProfile(player: Api.Player): ClientProfile;
/** The one adapter in the other direction. The server refuses a race or a preset that it does not know. */
export declare function toNewCharacter({ race, preset, ...character }: ClientNewCharacter): Api.NewCharacter;
