import type { JSX } from 'preact';
import { useGame } from '../../src/react/index.ts';
import { screen } from '../page/route.ts';
import { ongoingFight } from './follow-matches.ts';

interface Entry {
  icon: string;
  name: string;
  to: string;
  /** The screens on which it is marked as the current one. */
  covers: string[];
  badge?: string | false;
}

export function Menu({ unread }: { unread: number }): JSX.Element {
  const state = useGame();
  const isFighting = ongoingFight(state) !== undefined;
  const entries: Entry[] = [
    {
      icon: '🗺️',
      name: '모험',
      to: isFighting ? 'fight' : 'adventure',
      covers: ['adventure', 'shop', 'altar', 'fight'],
      badge: isFighting && '싸움',
    },
    { icon: '🎒', name: '봇짐', to: 'bag', covers: ['bag'] },
    { icon: '📜', name: '인물', to: 'character', covers: ['character'] },
    {
      icon: '🔗',
      name: '끝말잇기',
      to: state.room ? 'room' : 'word',
      covers: ['word', 'room', 'join', 'boards', 'history'],
      badge: state.room !== null && '방',
    },
    { icon: '💬', name: '대화', to: 'chat', covers: ['chat'], badge: unread > 0 && `${unread}` },
    { icon: '⚙️', name: '설정', to: 'account', covers: ['account'] },
  ];
  return (
    <nav class="menu" aria-label="메뉴">
      {entries.map(({ icon, name, to, covers, badge }) => {
        const isCurrent = covers.includes(screen.value);
        return (
          <a key={name} href={`#/${to}`} aria-current={isCurrent ? 'page' : undefined}>
            <span aria-hidden="true">{icon}</span>
            {name}
            {badge && screen.value !== to && <b class="badge"> {badge}</b>}
          </a>
        );
      })}
    </nav>
  );
}
