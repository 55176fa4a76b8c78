// Which screen each address shows.
import type { JSX } from 'preact';
import type { Player, State, World } from '../../src/index.ts';
import { useGame } from '../../src/react/index.ts';
import { Account } from '../account/account.tsx';
import { Creation } from '../account/creation.tsx';
import { Altar } from '../mud/altar.tsx';
import { Bag } from '../mud/bag.tsx';
import { Character } from '../mud/character.tsx';
import { Fight } from '../mud/fight.tsx';
import { Place } from '../mud/place.tsx';
import { Shop } from '../mud/shop.tsx';
import { Redirect, screen } from '../page/route.ts';
import { Chat } from '../people/chat.tsx';
import { Boards } from '../word/boards.tsx';
import { Hall } from '../word/hall.tsx';
import { History } from '../word/history.tsx';
import { Invitation } from '../word/invitation.tsx';
import { WordRoom } from '../word/room.tsx';
import { ongoingFight } from './follow-matches.ts';

export interface ScreenProps {
  player: Player;
  world: World;
}

interface ScreenEntry {
  title: string;
  View: (props: ScreenProps) => JSX.Element | null;
  needsCharacter?: true;
}

const SCREENS = new Map<string, ScreenEntry>([
  ['adventure', { title: '모험', View: Place, needsCharacter: true }],
  ['shop', { title: '상점', View: Shop, needsCharacter: true }],
  ['altar', { title: '제단', View: Altar, needsCharacter: true }],
  ['fight', { title: '싸움', View: Fight, needsCharacter: true }],
  ['bag', { title: '봇짐', View: Bag, needsCharacter: true }],
  ['character', { title: '인물', View: Character, needsCharacter: true }],
  ['chat', { title: '대화', View: Chat, needsCharacter: true }],
  ['word', { title: '끝말잇기', View: Hall }],
  ['room', { title: '끝말잇기 방', View: WordRoom }],
  ['join', { title: '초대', View: Invitation }],
  ['boards', { title: '순위', View: Boards }],
  ['history', { title: '지난 판', View: History }],
  ['account', { title: '설정', View: Account }],
]);

export function titleOf(name: string): string {
  return SCREENS.get(name)?.title ?? '처음';
}

function homeOf(state: State): string {
  if (state.room?.status === 'playing') return 'room';
  if (ongoingFight(state)) return 'fight';
  if (state.room) return 'room';
  return state.player?.name ? 'adventure' : 'word';
}

export function Screen({ player, world }: ScreenProps): JSX.Element {
  const state = useGame();
  const entry = SCREENS.get(screen.value);
  if (!entry) return <Redirect to={homeOf(state)} />;
  if (entry.needsCharacter && !player.name) return <Creation player={player} />;
  return <entry.View player={player} world={world} />;
}
