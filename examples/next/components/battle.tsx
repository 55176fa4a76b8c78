'use client';
import { useBattle } from 'madang/react';
import type { ReactElement } from 'react';
import { FightLog } from './fight-log';

const ENDINGS = { victory: '승리', defeat: '패배', fled: '도망' };

export function Battle(): ReactElement | null {
  const { battle, attack, takeStance, flee, close, isPending } = useBattle();
  if (!battle) return null;
  const { monster, result } = battle;
  return (
    <section aria-label="전투">
      <h2>
        {monster.nameKo} HP {battle.monsterCurrentHp}/{monster.stats.hp}
      </h2>
      <FightLog entries={battle.battleLog} />
      {result === 'ongoing' ? (
        <fieldset disabled={isPending}>
          <button onClick={attack}>공격</button>
          <button onClick={() => takeStance('guard')}>방어</button>
          <button onClick={flee}>도망</button>
        </fieldset>
      ) : (
        <p>
          <b>{ENDINGS[result]}</b> <button onClick={close}>닫기</button>
        </p>
      )}
    </section>
  );
}
