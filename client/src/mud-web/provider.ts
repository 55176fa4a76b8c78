// Keeps the client's zustand stores filled from the server, so that its components draw as they always have.
import { createElement, type ReactElement, type ReactNode, useLayoutEffect } from 'react';
import type { ChatMessage, DuelRequest } from '../generated/api.ts';
import type { Madang } from '../madang.ts';
import type { Visitor } from '../map.ts';
import { useBattle } from '../react/battle.ts';
import { useChat } from '../react/chat.ts';
import { useDuel } from '../react/duel.ts';
import { MadangProvider } from '../react/provider.ts';
import { useGame, useGameEvent } from '../react/state.ts';
import { toBattleState, toDuelState, toEquipment } from './adapters.ts';
import type { ClientBattleState, ClientDuelState, ClientEquipment } from './shapes.ts';
import { Announcer, type Toast, ToastContext } from './toasts.ts';

interface Store<Filled> {
  setState: (filled: Filled) => void;
}

interface Stores {
  useBattleStore: Store<{ battle: ClientBattleState }> & {
    getState: () => { resetBattle: () => void };
  };
  usePvpStore: Store<{
    activeDuel: ClientDuelState | null;
    pendingRequests: DuelRequest[];
    sentRequest: DuelRequest | null;
  }> & {
    getState: () => {
      setDeclineNotice: (notice: { targetName: string; timestamp: number }) => void;
    };
  };
  useChatStore: Store<{ messages: ChatMessage[] }>;
  useGameStore: Store<{ onlineUsers: Visitor[]; isConnected: boolean }>;
  useEquipmentStore: Store<ClientEquipment & { learnedSkills: string[] }>;
}

export interface MudWebProviderProps {
  client: Madang;
  /** Everything that `@/application/stores` exports. */
  stores: Stores;
  toast: Toast;
  children?: ReactNode;
}

function FillStores({ stores }: Pick<MudWebProviderProps, 'stores'>): null {
  const player = useGame('player');
  const online = useGame('online');
  const { battle } = useBattle();
  const { duel, incoming, outgoing } = useDuel();
  const { messages, visitors } = useChat();

  // Before the paint, so that no frame shows the stores behind the hooks.
  useLayoutEffect(() => {
    if (battle) stores.useBattleStore.setState({ battle: toBattleState(battle) });
    else stores.useBattleStore.getState().resetBattle();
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
  useLayoutEffect(
    () => stores.useGameStore.setState({ onlineUsers: visitors, isConnected: online }),
    [stores, visitors, online],
  );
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
export function MudWebProvider({
  client,
  stores,
  toast,
  children,
}: MudWebProviderProps): ReactElement {
  return createElement(
    MadangProvider,
    { client, onError: ({ message }) => toast.error(message) },
    createElement(FillStores, { stores }),
    createElement(ToastContext.Provider, { value: toast }, createElement(Announcer), children),
  );
}
