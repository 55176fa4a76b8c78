// What stays around every screen: the top bar, the menu and, where there is room, the sheet and the chat.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Player, World } from '../../src/index.ts';
import { useChat, useGame } from '../../src/react/index.ts';
import { Summary } from '../mud/summary.tsx';
import { focusScreen, isTyping } from '../page/focus.ts';
import { screen } from '../page/route.ts';
import { isWide } from '../page/viewport.ts';
import { Chat } from '../people/chat.tsx';
import { PersonDialog } from '../people/person.tsx';
import { unreadWhispers } from '../people/whispers.ts';
import { turnsOf } from './calls.tsx';
import { Inspector, showsInspector } from './inspector.tsx';
import { Menu } from './menu.tsx';
import { OperatorNews } from './operator-news.tsx';
import { Screen, titleOf } from './screens.tsx';
import { TopBar } from './top-bar.tsx';

export function Frame({ player, world }: { player: Player; world: World }): JSX.Element {
  const state = useGame();
  // This also keeps the player on their map's channel, whichever screen is open.
  const { messages } = useChat();
  const title = titleOf(screen.value);
  const needsPlayer = turnsOf(state).length > 0;
  useEffect(() => {
    document.title = `${needsPlayer ? '● 내 차례 · ' : ''}${title} · 마당`;
  }, [title, needsPlayer]);
  useEffect(() => void (isTyping() || focusScreen()), [screen.value, player.currentMapId]);

  const isInGame =
    screen.value === 'fight' || (screen.value === 'room' && state.room?.status === 'playing');
  const hasSides = isWide.value && player.name !== null;
  return (
    <div class={`frame ${isWide.value ? 'wide' : ''} ${isInGame ? 'in-game' : ''}`}>
      <TopBar player={player} world={world} />
      <Menu unread={unreadWhispers(messages, player.id).length} />
      <div class="columns">
        {hasSides && <Summary player={player} />}
        <main tabIndex={-1} aria-label={title}>
          <OperatorNews />
          <Screen player={player} world={world} />
        </main>
        {hasSides && screen.value !== 'chat' && (
          <aside class="side" aria-label="옆 대화창">
            <Chat player={player} />
          </aside>
        )}
        {showsInspector.value && <Inspector />}
      </div>
      <PersonDialog player={player} />
    </div>
  );
}
