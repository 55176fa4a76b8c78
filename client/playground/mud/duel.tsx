// Challenges, and the duel that follows one.
import type { JSX } from 'preact';
import type { AttackType, DuelPlayer, DuelState, Player, World } from '../../src/index.ts';
import { act, madang, state, tell } from '../game.ts';
import { Landscape } from '../landscape.tsx';
import { ELEMENTS } from '../names.ts';
import { Action, Countdown, Log } from '../parts.tsx';
import { Fighter, Outcome } from './fight.tsx';

const ATTACKS = Object.entries({
  medium_sword: '🗡️ 검',
  axe: '🪓 도끼',
  dagger: '🔪 단검',
  ...ELEMENTS,
}) as [AttackType, string][];

madang.on('duel_response', ({ challengerId, targetName }) => {
  if (challengerId === state.value.player?.id) tell(`${targetName} 님이 결투를 거절했습니다`);
});

export function Challenges({ me }: { me: string }): JSX.Element {
  return (
    <>
      {state.value.challenges.map(({ challengerId, challengerName, targetName, expiresAt }) => {
        const respond = (accept: boolean) => () =>
          act('duel', { action: 'respond', challengerId, accept });
        return (
          <div key={challengerId} class="challenge" role="status">
            <span class="grow">
              ⚔️{' '}
              {challengerId === me
                ? `${targetName} 님의 대답을 기다립니다`
                : `${challengerName} 님이 결투를 청합니다`}
            </span>
            <Countdown until={expiresAt} />
            {challengerId === me ? (
              <Action run={() => act('duel', { action: 'cancel' })}>취소</Action>
            ) : (
              <>
                <Action class="primary" run={respond(true)}>
                  수락
                </Action>
                <Action run={respond(false)}>거절</Action>
              </>
            )}
          </div>
        );
      })}
    </>
  );
}

export function Duel({
  duel,
  player,
  world,
}: {
  duel: DuelState;
  player: Player;
  world: World;
}): JSX.Element {
  const isChallenger = duel.player1.id === player.id;
  const [me, rival] = isChallenger ? [duel.player1, duel.player2] : [duel.player2, duel.player1];
  const isOver = duel.result !== 'ongoing';
  const isMyTurn = duel.currentTurnId === me.id;
  const whoseTurn = isMyTurn ? '내 차례' : '상대 차례';
  const log = state.value.duelLog;
  const corner = ({ id, name, currentHp, maxHp }: DuelPlayer): JSX.Element => (
    <Fighter
      name={name}
      hp={currentHp}
      maxHp={maxHp}
      isOnTurn={!isOver && id === duel.currentTurnId}
    />
  );
  return (
    <section class="panel stage" aria-label="결투">
      <div class="scene versus">
        <Landscape mapId={player.currentMapId} period={world.period} weather={world.weather} />
        {corner(me)}
        <span class="round">
          {isOver ? '결투 끝' : whoseTurn}
          {duel.turnDeadline && <Countdown until={duel.turnDeadline} />}
        </span>
        {corner(rival)}
      </div>
      <Log label="결투 기록" newest={log.length}>
        {log.map(({ no, actorId, message }) => (
          <p key={no} class={{ [me.id]: 'player', [rival.id]: 'monster' }[actorId] ?? 'system'}>
            {message}
          </p>
        ))}
      </Log>
      {isOver ? (
        <Outcome
          fightId={duel.duelId}
          title={(duel.result === 'player1_win') === isChallenger ? '승리' : '패배'}
        />
      ) : (
        <div class="moves">
          <div role="group" aria-label="공격">
            {ATTACKS.map(([attackType, name]) => (
              <Action
                disabled={!isMyTurn}
                run={() => act('duel-action', { action: 'attack', attackType })}
              >
                {name}
              </Action>
            ))}
            <Action disabled={!isMyTurn} run={() => act('duel-action', { action: 'flee' })}>
              🏃 도망
            </Action>
          </div>
        </div>
      )}
    </section>
  );
}
