import type { ReactElement } from 'react';
import { Battle } from '@/components/battle';
import { Chat } from '@/components/chat';
import { Duel } from '@/components/duel';
import { Entrance } from '@/components/entrance';
import { Place } from '@/components/place';
import { Sheet } from '@/components/sheet';

/** Rendered on the server, where nobody is signed in. Each part draws nothing until it has something to show. */
export default function Page(): ReactElement {
  return (
    <main>
      <h1>마당 예제</h1>
      <Entrance />
      <Sheet />
      <Battle />
      <Duel />
      <Place />
      <Chat />
    </main>
  );
}
