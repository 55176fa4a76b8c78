// The props of the client's two duel components, which it has written but never mounted.
import { useMemo } from 'react';
import type { DuelRequest } from '../generated/api.ts';
import type { Madang } from '../madang.ts';
import type { Visitor } from '../map.ts';
import { useDuel } from '../react/duel.ts';
import { useMadang } from '../react/provider.ts';
import { toDuelState } from './adapters.ts';
import { ATTACK_TYPES, type ClientDuelState, type ClientProficiencyType } from './shapes.ts';

/** The modal declines by itself when its time is up. The server drops the challenge first, so that it need not. */
const MODAL_MARGIN_MS = 1000;

export interface DuelPanels {
  /** For `PlayerList`. */
  onDuelRequest: (target: Visitor) => void;
  /** For `DuelRequestModal`, while there is a challenge to answer. */
  requestModal: { request: DuelRequest; onAccept: () => void; onDecline: () => void } | null;
  /** For `DuelBattlePanel`, while there is a duel to show. */
  battlePanel: {
    userId: string;
    duel: ClientDuelState;
    onAttack: (attackType: ClientProficiencyType) => void;
    onFlee: () => void;
    onClose: () => void;
  } | null;
}

/** The modal counts down by the device's clock, which may be far from the server's. */
function byDeviceClock(request: DuelRequest, madang: Madang): DuelRequest {
  return { ...request, expiresAt: request.expiresAt - madang.now() + Date.now() + MODAL_MARGIN_MS };
}

export function useDuelPanels(): DuelPanels {
  const madang = useMadang();
  const {
    duel,
    me,
    incoming: [oldest],
    isPending,
    challenge,
    accept,
    decline,
    attack,
    flee,
    close,
  } = useDuel();
  const shown = useMemo(() => duel && toDuelState(duel), [duel]);

  const requestModal = useMemo(() => {
    if (!oldest) return null;
    return {
      request: byDeviceClock(oldest, madang),
      onAccept: () => void accept(oldest.challengerId),
      onDecline: () => void (madang.now() < oldest.expiresAt && decline(oldest.challengerId)),
    };
  }, [madang, oldest, accept, decline]);

  // The panel leaves its buttons enabled while a move is on its way.
  const onAttack = (type: ClientProficiencyType): void => {
    const attackType = ATTACK_TYPES.find((known) => known === type);
    if (attackType && !isPending) void attack(attackType);
  };
  const onFlee = (): void => void (isPending || flee());
  return {
    onDuelRequest: ({ userId }) => void challenge(userId),
    requestModal,
    battlePanel: shown && me && { userId: me.id, duel: shown, onAttack, onFlee, onClose: close },
  };
}
