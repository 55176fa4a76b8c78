// A challenge, or a turn on another screen.
import type { JSX } from 'preact';
import type { State } from '../../src/index.ts';
import { useDuel, useGame } from '../../src/react/index.ts';
import { screen } from '../page/route.ts';
import { Action } from '../parts/action.tsx';
import { Countdown } from '../parts/countdown.tsx';

interface Turn {
  /** The screen on which it is played. */
  at: string;
  text: string;
  until: number;
}

export function turnsOf({ player, room, duel, skirmish }: State): Turn[] {
  const turns: (Turn | false | null)[] = [
    room?.deadline != null &&
      room.current_player === player?.id && {
        at: 'room',
        text: '끝말잇기: 내 차례',
        until: room.deadline,
      },
    duel?.turnDeadline != null &&
      duel.currentTurnId === player?.id && {
        at: 'fight',
        text: '결투: 내 차례',
        until: duel.turnDeadline,
      },
    skirmish?.result === 'ongoing' && {
      at: 'fight',
      text: '난전이 한창입니다',
      until: skirmish.endsAt,
    },
  ];
  return turns.filter((turn) => !!turn);
}

export function Calls(): JSX.Element | null {
  const state = useGame();
  const { incoming, outgoing, accept, decline, cancel } = useDuel();
  if (state.ban) return null;
  return (
    <>
      {turnsOf(state)
        .filter(({ at }) => at !== screen.value)
        .map(({ at, text, until }) => (
          <div key={at} class="call">
            <b class="grow">{text}</b>
            <Countdown until={until} isOwn />
            <a class="button primary" href={`#/${at}`}>
              돌아가기
            </a>
          </div>
        ))}
      {/* One at a time, so that a crowd of challengers cannot cover the screen. */}
      {incoming.slice(0, 1).map(({ challengerId, challengerName, expiresAt }) => (
        <div key={challengerId} class="call">
          <span class="grow">⚔️ {challengerName} 님이 결투를 청합니다</span>
          <Countdown until={expiresAt} />
          <Action class="primary" run={() => accept(challengerId)}>
            수락
          </Action>
          <Action run={() => decline(challengerId)}>거절</Action>
        </div>
      ))}
      {outgoing && (
        <div class="call">
          <span class="grow">⚔️ {outgoing.targetName} 님의 대답을 기다립니다</span>
          <Countdown until={outgoing.expiresAt} />
          <Action run={cancel}>취소</Action>
        </div>
      )}
    </>
  );
}
