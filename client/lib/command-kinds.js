// Generated from client/src by `node client/build.ts`.
/** Undefined for a request that only reads. */
export function laneOf({ name, body }) {
    switch (name) {
        case 'sync':
            return undefined;
        case 'chat':
            return body.action === 'history' ? undefined : 'chat';
        case 'social':
            return body.action === 'list' || body.action === 'names' ? undefined : 'chat';
        case 'inventory':
            return body.action === 'shop' ? undefined : 'play';
        case 'duel':
            return body.action === 'leaderboard' ? undefined : 'play';
        case 'word-room':
            return ['list', 'leaderboard', 'history', 'tick'].includes(body.action) ? undefined : 'play';
        default:
            return 'play';
    }
}
/** It only says where to head for, so a later one makes it pointless. */
export function isSkirmishMove({ name, body }) {
    return name === 'skirmish' && body.action === 'move';
}
const NO_TURN = () => false;
/** `made` is the state in which the player made the command. */
export function turnOf({ name, body }, made) {
    // A fight or a game that is yet to start is not the one in the state.
    if (made.pending.some((call) => 'action' in call.body && call.body.action === 'start'))
        return NO_TURN;
    switch (name) {
        case 'attack':
            return sameFight('battle', made);
        case 'cast-spell':
            return sameFight(body.spellId ? 'battle' : 'skirmish', made);
        case 'battle':
        case 'skirmish':
            return body.action === 'start' ? NO_TURN : sameFight(name, made);
        case 'inventory':
            return body.action === 'use' ? sameFight('battle', made) : NO_TURN;
        case 'duel':
            return body.action === 'respond' ? openChallenge(body.challengerId, made) : NO_TURN;
        case 'duel-action':
            return duelTurn(made);
        case 'submit-word':
            return wordTurn(body, made);
        case 'word-room':
            return body.action === 'item' ? wordTurn(body, made) : NO_TURN;
        default:
            return NO_TURN;
    }
}
function sameFight(kind, made) {
    const fight = made[kind];
    if (fight?.result !== 'ongoing')
        return NO_TURN;
    return (state) => state[kind]?.id !== fight.id || state[kind].result !== 'ongoing';
}
function openChallenge(challengerId, made) {
    const challenge = made.challenges.find((open) => open.challengerId === challengerId);
    return challenge ? (_state, now) => now >= challenge.expiresAt : NO_TURN;
}
/** The state may follow an event by one request, so a move made in the other's turn is for the next. */
function duelTurn({ duel: meant, player }) {
    if (meant?.result !== 'ongoing')
        return NO_TURN;
    const turn = meant.turn + (meant.currentTurnId === player?.id ? 0 : 1);
    return ({ duel }, now) => {
        if (duel?.duelId !== meant.duelId || duel.result !== 'ongoing' || duel.turn > turn)
            return true;
        return duel.turn === turn && now >= (duel.turnDeadline ?? Infinity);
    };
}
function wordTurn(body, { room: meant, player }) {
    if (meant?.id !== body.room_id || meant.turn_no === null)
        return NO_TURN;
    const isOthersTurn = player !== null && meant.current_player !== player.id;
    const turn = body.turn_no ?? meant.turn_no + (isOthersTurn ? 1 : 0);
    return ({ room }, now) => {
        if (room?.game_id !== meant.game_id || room.turn_no === null || room.turn_no > turn)
            return true;
        // A turn that the state has not reached ends one time limit after the one before it, at the latest.
        const msAfter = (turn - room.turn_no) * room.difficulty.time_limit * 1000;
        return now > (room.deadline ?? Infinity) + msAfter;
    };
}
