'use client';
import { useDuel, useGame, useGameEvent } from 'madang/react';
import { type ReactElement, useState } from 'react';
import { FightLog } from './fight-log';

function Challenges(): ReactElement {
  const playerId = useGame('player')?.id;
  const { incoming, outgoing, accept, decline, cancel, isPending } = useDuel();
  const [declinedBy, setDeclinedBy] = useState<string[]>([]);
  useGameEvent('duel_response', ({ challengerId, targetName }) => {
    if (challengerId === playerId) setDeclinedBy((earlier) => [...earlier, targetName]);
  });
  return (
    <fieldset disabled={isPending}>
      {declinedBy.map((name, index) => (
        <p key={index}>{name} 님이 결투를 거절했습니다</p>
      ))}
      {outgoing && (
        <p>
          {outgoing.targetName} 님의 대답을 기다립니다 <button onClick={cancel}>취소</button>
        </p>
      )}
      {incoming.map(({ challengerId, challengerName }) => (
        <p key={challengerId}>
          {challengerName} 님이 결투를 청합니다
          <button onClick={() => accept(challengerId)}>수락</button>
          <button onClick={() => decline(challengerId)}>거절</button>
        </p>
      ))}
    </fieldset>
  );
}

export function Duel(): ReactElement {
  const { duel, me, opponent, winner, isMyTurn, attack, flee, close, isPending } = useDuel();
  if (!duel || !me || !opponent) return <Challenges />;
  return (
    <section aria-label="결투">
      <h2>
        {me.name} HP {me.currentHp} 대 {opponent.name} HP {opponent.currentHp}
      </h2>
      <FightLog entries={duel.battleLog} />
      {winner ? (
        <p>
          <b>{winner.id === me.id ? '승리' : '패배'}</b> <button onClick={close}>닫기</button>
        </p>
      ) : (
        <fieldset disabled={!isMyTurn || isPending}>
          <button onClick={() => attack('great_sword')}>베기</button>
          <button onClick={() => attack('fire')}>화염</button>
          <button onClick={flee}>도망</button>
        </fieldset>
      )}
    </section>
  );
}
