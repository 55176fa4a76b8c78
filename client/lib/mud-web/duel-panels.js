// Generated from client/src by `node client/build.ts`.
// The props of the client's two duel components, which it has written but never mounted.
import { useMemo } from 'react';
import { useDuel } from "../react/duel.js";
import { useMadang } from "../react/provider.js";
import { toDuelState } from "./adapters.js";
import { ATTACK_TYPES } from "./shapes.js";
/** The modal declines by itself when its time is up. The server drops the challenge first, so that it need not. */
const MODAL_MARGIN_MS = 1000;
/** The modal counts down by the device's clock, which may be far from the server's. */
function byDeviceClock(request, madang) {
    return { ...request, expiresAt: request.expiresAt - madang.now() + Date.now() + MODAL_MARGIN_MS };
}
export function useDuelPanels() {
    const madang = useMadang();
    const { duel, me, incoming: [oldest], isPending, challenge, accept, decline, attack, flee, close, } = useDuel();
    const shown = useMemo(() => duel && toDuelState(duel), [duel]);
    const requestModal = useMemo(() => {
        if (!oldest)
            return null;
        return {
            request: byDeviceClock(oldest, madang),
            onAccept: () => void accept(oldest.challengerId),
            onDecline: () => void (madang.now() < oldest.expiresAt && decline(oldest.challengerId)),
        };
    }, [madang, oldest, accept, decline]);
    // The panel leaves its buttons enabled while a move is on its way.
    const onAttack = (type) => {
        const attackType = ATTACK_TYPES.find((known) => known === type);
        if (attackType && !isPending)
            void attack(attackType);
    };
    const onFlee = () => void (isPending || flee());
    return {
        onDuelRequest: ({ userId }) => void challenge(userId),
        requestModal,
        battlePanel: shown && me && { userId: me.id, duel: shown, onAttack, onFlee, onClose: close },
    };
}
