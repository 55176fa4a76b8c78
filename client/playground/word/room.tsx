import type { JSX } from 'preact';
import type { Player } from '../../src/index.ts';
import { useGame } from '../../src/react/index.ts';
import { Redirect } from '../page/route.ts';
import { Lobby } from './lobby.tsx';
import { Table } from './table.tsx';

export function WordRoom({ player }: { player: Player }): JSX.Element {
  const room = useGame('room');
  if (!room) return <Redirect to="word" />;
  if (room.status === 'playing') return <Table key={room.game_id} room={room} me={player.id} />;
  return <Lobby room={room} me={player.id} />;
}
