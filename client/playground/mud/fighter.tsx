// One side of a battle or a duel.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { StatusEffect } from '../../src/index.ts';
import { signed } from '../names.ts';
import { play } from '../page/sound.ts';
import { Meter } from '../parts/meter.tsx';
import { Seal } from './summary.tsx';

interface FighterProps {
  name: string;
  /** Without one, the first letter of the name. */
  icon?: string;
  hp: number;
  maxHp: number;
  cap?: number;
  statuses?: StatusEffect[];
  isOwn?: boolean;
  isOnTurn?: boolean;
  /** In place of the plain name. */
  children?: ComponentChildren;
}

export function Fighter(props: FighterProps): JSX.Element {
  const { name, icon, hp, maxHp, cap, statuses = [], isOwn, isOnTurn, children } = props;
  const last = useRef({ hp, change: 0 });
  if (last.current.hp !== hp) last.current = { hp, change: hp - last.current.hp };
  const { change } = last.current;
  useEffect(() => void (change < 0 && play(isOwn ? 'hurt' : 'hit')), [hp]);
  return (
    <div class={`fighter ${hp === 0 ? 'fallen' : ''} ${isOnTurn ? 'on-turn' : ''}`}>
      {/* A new key starts the animations again. */}
      <div key={hp} class={change < 0 ? 'figure struck' : 'figure'} aria-hidden="true">
        {icon ? <span class="beast">{icon}</span> : <Seal name={name} />}
        {change !== 0 && <em class={change < 0 ? 'harm' : 'heal'}>{signed(change)}</em>}
      </div>
      <div class="plate">
        {children ?? <bdi class="name own">{name}</bdi>}
        <Meter kind="hp" label={isOwn ? '내 HP' : '상대 HP'} value={hp} max={maxHp} cap={cap} />
        {statuses.length > 0 && (
          <ul class="statuses">
            {statuses.map(({ id, category, nameKo, duration }) => (
              <li key={id} class={category === 'buff' ? 'good' : 'bad'}>
                {nameKo} {duration}턴
              </li>
            ))}
          </ul>
        )}
      </div>
    </div>
  );
}
