// The word chain's tab: the hall, a waiting room or the table.
import type { JSX } from 'preact';
import { state } from '../game.ts';
import { Hall } from './hall.tsx';
import { Table } from './table.tsx';
import { Waiting } from './waiting.tsx';

function screenFor(me: string): JSX.Element {
  const { room } = state.value;
  if (!room) return <Hall />;
  if (room.status === 'playing') return <Table key={room.game_id} room={room} me={me} />;
  return <Waiting room={room} me={me} />;
}

export function WordChain({ me }: { me: string }): JSX.Element {
  return (
    <section class="panel stage" aria-label="끝말잇기">
      {screenFor(me)}
    </section>
  );
}
