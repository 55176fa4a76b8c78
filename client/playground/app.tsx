// The frame: the top bar, the three columns, and which screen has the stage.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Player, State, World } from '../src/index.ts';
import { dismissedFight, madang, notice, remembered, state, supabase } from './game.ts';
import { Gate } from './gate.tsx';
import { Battle } from './mud/battle.tsx';
import { Chat } from './mud/chat.tsx';
import { Challenges, Duel } from './mud/duel.tsx';
import { Place } from './mud/place.tsx';
import { Sheet } from './mud/sheet.tsx';
import { PERIODS, WEATHERS } from './names.ts';
import { Skirmish } from './skirmish/skirmish.tsx';
import { Wire } from './wire.tsx';
import { WordChain } from './word/word-chain.tsx';

const TABS = { mud: '모험', word: '끝말잇기' };
const tab = remembered('screen', 'mud');
// A duel's clock runs whichever screen is open.
madang.on('duel_start', () => (tab.value = 'mud'));

function Adventure({ player, world }: { player: Player; world: World }): JSX.Element {
  const { battle, duel, skirmish } = state.value;
  const read = dismissedFight.value;
  if (battle && battle.id !== read)
    return <Battle key={battle.id} battle={battle} player={player} world={world} />;
  if (duel && duel.duelId !== read)
    return <Duel key={duel.duelId} duel={duel} player={player} world={world} />;
  if (skirmish && skirmish.id !== read) return <Skirmish key={skirmish.id} skirmish={skirmish} />;
  return <Place key={player.currentMapId} player={player} world={world} />;
}

function connection({ live, online, pending }: State): string {
  if (online) return live ? '실시간 연결됨' : '주기적으로 확인 중';
  return pending.length > 0 ? `연결 끊김 · 요청 ${pending.length}개 대기 중` : '연결 끊김';
}

function TopBar({ world }: { world: World }): JSX.Element {
  const { live, room, player } = state.value;
  const isMyTurn = room?.current_player === player?.id;
  return (
    <header class="top">
      <h1>마당</h1>
      <nav>
        {Object.entries(TABS).map(([id, name]) => (
          <button
            aria-pressed={tab.value === id}
            class={id === 'word' && isMyTurn ? 'calling' : ''}
            onClick={() => (tab.value = id)}
          >
            {name}
          </button>
        ))}
      </nav>
      <span>
        {PERIODS[world.period]} {world.hour}시 · {WEATHERS[world.weather]}
      </span>
      <span class={live ? 'link live' : 'link'}>{connection(state.value)}</span>
      <a href="./" target="_blank" rel="noopener">
        새 탭에 손님 부르기
      </a>
    </header>
  );
}

function OperatorNews(): JSX.Element {
  const { maintenance, announcements } = state.value;
  const lines = [
    ...(maintenance ? [maintenance.message] : []),
    ...announcements.map(({ text }) => text),
  ];
  return (
    <>
      {lines.map((line) => (
        <p class="announcement" role="status">
          {line}
        </p>
      ))}
    </>
  );
}

function Screen(): JSX.Element {
  const [isReturning, setReturning] = useState<boolean>();
  useEffect(() => {
    // Asking Auth finds out a guest whose database has been reset.
    void supabase.auth
      .getUser()
      .then(({ data, error }) =>
        setReturning(!!data.user || error?.name === 'AuthRetryableFetchError'),
      );
    const { subscription } = supabase.auth.onAuthStateChange(
      (event) => void (event === 'SIGNED_OUT' && setReturning(false)),
    ).data;
    return () => subscription.unsubscribe();
  }, []);
  useEffect(madang.connect, []);

  const { player, world, ban } = state.value;
  if (ban) return <p class="waiting">{ban.message}</p>;
  if (!player && isReturning !== false) return <p class="waiting">마당을 여는 중…</p>;
  if (!player?.name || !world) return <Gate />;
  return (
    <div class="frame">
      <TopBar world={world} />
      <Sheet player={player} />
      <main>
        <OperatorNews />
        <Challenges me={player.id} />
        {tab.value === 'word' ? (
          <WordChain me={player.id} />
        ) : (
          <Adventure player={player} world={world} />
        )}
        <Chat me={player.id} name={player.name} mapId={player.currentMapId} />
      </main>
      <Wire />
    </div>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <Screen />
      {notice.value && (
        <p class="notice" role="alert">
          {notice.value}
        </p>
      )}
    </>
  );
}
