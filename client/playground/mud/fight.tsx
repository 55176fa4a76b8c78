// What the three kinds of fight show alike: the fighters and the outcome.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Defeat, Rewards, StatusEffect } from '../../src/index.ts';
import { itemOf, placeOf } from '../catalog.ts';
import { dismissedFight } from '../game.ts';
import { INJURIES } from '../names.ts';
import { Meter } from '../parts.tsx';

interface FighterProps {
  name: string;
  /** Without one, the first letter of the name. */
  icon?: string;
  hp: number;
  maxHp: number;
  statuses?: StatusEffect[];
  isOnTurn?: boolean;
}

export function Fighter({
  name,
  icon,
  hp,
  maxHp,
  statuses = [],
  isOnTurn,
}: FighterProps): JSX.Element {
  const last = useRef({ hp, change: 0 });
  if (last.current.hp !== hp) last.current = { hp, change: hp - last.current.hp };
  const { change } = last.current;
  return (
    <div class={`fighter ${hp === 0 ? 'fallen' : ''} ${isOnTurn ? 'on-turn' : ''}`}>
      {/* A new key starts the animations again. */}
      <div key={hp} class={change < 0 ? 'figure struck' : 'figure'}>
        <span class={icon ? 'beast' : 'seal'}>{icon ?? [...name][0]}</span>
        {change !== 0 && (
          <em class={change < 0 ? 'harm' : 'heal'}>
            {change > 0 && '+'}
            {change}
          </em>
        )}
      </div>
      <b>
        {name}{' '}
        {statuses.map((status) => (
          <small title={status.nameKo}>
            {status.icon}
            {status.duration}
          </small>
        ))}
      </b>
      <Meter kind="hp" label="생명" value={hp} max={maxHp} />
    </div>
  );
}

interface OutcomeProps {
  fightId: string;
  title: string;
  rewards?: Rewards | null;
  defeat?: Defeat | null;
}

export function Outcome({ fightId, title, rewards, defeat }: OutcomeProps): JSX.Element {
  const lines = [
    rewards?.exp && `경험 +${rewards.exp}`,
    rewards?.gold && `${rewards.gold}냥`,
    rewards?.levelUp && `레벨 ${rewards.levelUp.newLevel} 달성!`,
    rewards?.proficiencyGain?.gained && `숙련도 +${rewards.proficiencyGain.amount}`,
    ...(rewards?.drops ?? []).map(
      ({ itemId, quantity }) => `${itemOf(itemId).icon} ${itemOf(itemId).nameKo} ×${quantity}`,
    ),
    defeat && `${placeOf(defeat.respawnMapId).nameKo}에서 깨어납니다`,
    defeat?.injury && `🩹 ${INJURIES[defeat.injury.type]}`,
  ];
  return (
    <div class="outcome" role="status">
      <h3>{title}</h3>
      <span class="chips grow">{lines.map((line) => !!line && <span>{line}</span>)}</span>
      <button class="primary" onClick={() => (dismissedFight.value = fightId)}>
        돌아가기
      </button>
    </div>
  );
}
