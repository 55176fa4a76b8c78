// Generated from client/src by `node client/build.ts`.
export const MONSTER_TYPES = [
    'beast',
    'humanoid',
    'undead',
    'demon',
    'dragon',
    'spirit',
    'construct',
    'plant',
];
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
];
export const OFF_HAND_TYPES = ['shield', 'torch', 'weapon'];
export const ACCESSORY_TYPES = ['ring', 'necklace', 'earring', 'bracelet'];
const ELEMENTS = ['fire', 'ice', 'lightning', 'earth', 'holy', 'dark'];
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
};
/** Those that both know: we lack poison, and the client lacks kicks, the martial arts and the shield. */
export const ATTACK_TYPES = [...PROFICIENCIES.weapon, ...ELEMENTS];
