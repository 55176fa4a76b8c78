// Generated from client/src by `node client/build.ts`.
const NEWS = {
    attack: ({ battle, player }) => ({ battle, player }),
    battle: ({ battle, player }) => ({ battle, player }),
    'cast-spell': ({ battle, skirmish, player }) => ({ battle, skirmish, player }),
    character: ({ player }) => ({ player }),
    chat: () => ({}),
    'consume-stamina': () => ({}),
    duel: ({ duel }) => ({ duel }),
    'duel-action': ({ duel }) => ({ duel }),
    inventory: ({ battle, player }) => ({ battle, player }),
    skirmish: ({ skirmish, player }) => ({ skirmish, player }),
    social: ({ blocked }) => ({ blocked: blocked.map(({ id }) => id).sort() }),
    'submit-word': ({ room }) => ({ room }),
    sync: ({ player, world, battle, duel, skirmish, room, challenges, blocked, announcements, maintenance, }) => ({
        player,
        world,
        battle,
        duel,
        skirmish,
        room,
        challenges,
        blocked,
        announcements,
        maintenance,
    }),
    travel: ({ player }) => ({ player }),
    'word-room': ({ room }) => ({ room }),
};
function isFailed(answer) {
    return !answer.success;
}
export function newsIn(name, answer) {
    return isFailed(answer) ? { room: answer.room } : NEWS[name](answer);
}
