import type { JSX } from 'preact';
import { useGame } from '../../src/react/index.ts';
import { gold, PERIODS, WEATHERS } from '../names.ts';
import { Vitals } from '../mud/summary.tsx';
import { isMuted } from '../page/sound.ts';
import { isWide } from '../page/viewport.ts';
import type { ScreenProps } from './screens.tsx';

export function TopBar({ player, world }: ScreenProps): JSX.Element {
  const live = useGame('live');
  const online = useGame('online');
  const link = online ? '주기적으로 확인 중' : '연결 끊김';
  return (
    <header class="top">
      <h1>마당</h1>
      {!isWide.value && player.name && (
        <div class="vitals">
          <Vitals player={player} />
          <b class="gold">{gold(player.gold)}</b>
        </div>
      )}
      <span class="sky">
        {PERIODS[world.period]} {world.hour}시 · {WEATHERS[world.weather]}
      </span>
      <span class={live ? 'link live' : 'link'}>{live ? '실시간 연결됨' : link}</span>
      <button
        class="quiet"
        aria-label="소리 끄기"
        aria-pressed={isMuted.value}
        onClick={() => (isMuted.value = !isMuted.value)}
      >
        {isMuted.value ? '🔇' : '🔊'}
      </button>
    </header>
  );
}
