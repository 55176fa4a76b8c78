// What is known of a monster.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Alignment, Behavior, Monster, MonsterAbility } from '../../src/index.ts';
import { ELEMENTS, facts, gold, STATUSES } from '../names.ts';
import { Dialog } from '../parts/dialog.tsx';
import { itemOf } from '../server/catalog.ts';

const BEHAVIORS: Record<Behavior, string> = {
  passive: '덤비지 않음',
  defensive: '맞으면 되받아침',
  aggressive: '먼저 덤빔',
};
const ALIGNMENTS: Record<Alignment, string> = {
  good: '잡으면 카르마가 내림',
  neutral: '',
  evil: '잡으면 카르마가 오름',
};

function effectsOf(ability: MonsterAbility): string {
  const { announced, ranged, element, power, status, healPercent, belowHp } = ability;
  return facts(
    announced && '한 턴 먼저 예고',
    ranged && '원거리',
    element && ELEMENTS[element],
    power && `위력 ${power}배`,
    status && `${STATUSES[status.type] ?? '상태 변화'} ${status.duration}턴`,
    healPercent && `HP ${healPercent}% 회복`,
    belowHp && `HP ${Math.round(belowHp * 100)}% 이하일 때`,
  );
}

function Lore({ monster }: { monster: Monster }): JSX.Element {
  const {
    level,
    stats,
    element,
    behavior,
    alignment,
    rewards,
    drops,
    battleAbilities = [],
  } = monster;
  return (
    <div class="form">
      <p>{monster.description.ko}</p>
      <p>
        {facts(`레벨 ${level}`, `HP ${stats.hp}`, `공격 ${stats.attack}`, `방어 ${stats.defense}`)}
        <br />
        {facts(element && `${ELEMENTS[element]} 속성`, BEHAVIORS[behavior], ALIGNMENTS[alignment])}
      </p>
      {battleAbilities.length > 0 && <h3>전투에서 쓰는 능력</h3>}
      {battleAbilities.map((ability) => (
        <p key={ability.id} class="stack">
          <b>
            {ability.icon} {ability.nameKo}
          </b>
          <small>{effectsOf(ability)}</small>
        </p>
      ))}
      <h3>남기는 것</h3>
      <p>
        {facts(
          `기본 경험치 ${rewards.exp}`,
          rewards.gold && gold(rewards.gold),
          ...drops.map(({ itemId }) => itemOf(itemId).nameKo),
        )}
      </p>
    </div>
  );
}

export function MonsterName({ monster }: { monster: Monster }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class="name" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {monster.nameKo}
      </button>
      {isOpen && (
        <Dialog title={`${monster.icon} ${monster.nameKo}`} onClose={() => setOpen(false)}>
          <Lore monster={monster} />
        </Dialog>
      )}
    </>
  );
}
