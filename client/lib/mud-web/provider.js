// Generated from client/src by `node client/build.ts`.
// Keeps the client's zustand stores filled from the server, so that its components draw as they always have.
import { createElement, useLayoutEffect } from 'react';
import { useBattle } from "../react/battle.js";
import { useChat } from "../react/chat.js";
import { useDuel } from "../react/duel.js";
import { MadangProvider } from "../react/provider.js";
import { useGame, useGameEvent } from "../react/state.js";
import { toBattleState, toDuelState, toEquipment } from "./adapters.js";
import { Announcer, ToastContext } from "./toasts.js";
function FillStores({ stores }) {
    const player = useGame('player');
    const online = useGame('online');
    const { battle } = useBattle();
    const { duel, incoming, outgoing } = useDuel();
    const { messages, visitors } = useChat();
    // Before the paint, so that no frame shows the stores behind the hooks.
    useLayoutEffect(() => {
        if (battle)
            stores.useBattleStore.setState({ battle: toBattleState(battle) });
        else
            stores.useBattleStore.getState().resetBattle();
    }, [stores, battle]);
    useLayoutEffect(() => {
        stores.usePvpStore.setState({
            activeDuel: duel && toDuelState(duel),
            pendingRequests: incoming,
            sentRequest: outgoing,
        });
    }, [stores, duel, incoming, outgoing]);
    useLayoutEffect(() => stores.useChatStore.setState({ messages }), [stores, messages]);
    // The chat box is disabled while `isConnected` is false, and a line needs only HTTP.
    useLayoutEffect(() => stores.useGameStore.setState({ onlineUsers: visitors, isConnected: online }), [stores, visitors, online]);
    useLayoutEffect(() => {
        if (player)
            stores.useEquipmentStore.setState({
                ...toEquipment(player.equipment),
                learnedSkills: player.learnedSkills,
            });
    }, [stores, player]);
    useGameEvent('duel_response', ({ challengerId, targetName }) => {
        if (challengerId === player?.id)
            stores.usePvpStore.getState().setDeclineNotice({ targetName, timestamp: Date.now() });
    });
    return null;
}
/** A `MadangProvider` that also fills the stores and shows the toasts. */
export function MudWebProvider({ client, stores, toast, children, }) {
    return createElement(MadangProvider, { client, onError: ({ message }) => toast.error(message) }, createElement(FillStores, { stores }), createElement(ToastContext.Provider, { value: toast }, createElement(Announcer), children));
}
