// The player's fight, of whichever kind. The server keeps it after its end, until the next.
import type { JSX } from 'preact';
import { useGame } from '../../src/react/index.ts';
import type { ScreenProps } from '../frame/screens.tsx';
import { Redirect } from '../page/route.ts';
import { Skirmish } from '../skirmish/skirmish.tsx';
import { Battle } from './battle.tsx';
import { Duel } from './duel.tsx';

export function Fight({ player, world }: ScreenProps): JSX.Element {
  const { battle, duel, skirmish } = useGame();
  if (battle) return <Battle key={battle.id} battle={battle} player={player} world={world} />;
  if (duel) return <Duel key={duel.duelId} duel={duel} player={player} world={world} />;
  if (skirmish) return <Skirmish key={skirmish.id} skirmish={skirmish} player={player} />;
  return <Redirect to="adventure" />;
}
