import type { JSX } from 'preact';
import type { CatalogSkirmishSkill, Player, SkirmishState } from '../../src/index.ts';
import { useConsume } from '../mud/consume.ts';
import { Action } from '../parts/action.tsx';
import { useServerNow } from '../parts/countdown.tsx';
import { Meter } from '../parts/meter.tsx';
import { catalog, itemOf } from '../server/catalog.ts';
import { msSince } from './motion.ts';

/** Undefined for a skill that is not aimed. */
export function aimRadius(skill: CatalogSkirmishSkill | null): number | undefined {
  if (skill && 'zone' in skill.shape) return skill.shape.zone.radius;
  return skill && 'projectile' in skill.shape ? skill.shape.projectile.hitRadius : undefined;
}

function Potion({ player }: { player: Player }): JSX.Element | null {
  const consume = useConsume(player);
  const stack = player.inventory.find(({ itemId }) =>
    itemOf(itemId).consumableEffect?.type.startsWith('heal'),
  );
  if (!stack) return null;
  return (
    <Action run={() => consume(stack)}>
      {itemOf(stack.itemId).nameKo} ×{stack.quantity}
    </Action>
  );
}

interface BarProps {
  skirmish: SkirmishState;
  player: Player;
  aiming: CatalogSkirmishSkill | null;
  onSkill: (skill: CatalogSkirmishSkill, click: MouseEvent) => unknown;
}

export function SkillBar({ skirmish, player, aiming, onSkill }: BarProps): JSX.Element {
  const elapsedMs = msSince(skirmish, useServerNow());
  const mana = Math.min(
    skirmish.maxMana,
    skirmish.mana + (skirmish.manaPerSecond * elapsedMs) / 1000,
  );
  const { hp, maxHp } = skirmish.player;
  return (
    <div class="controls">
      <div class="pools">
        <Meter kind="hp" label="내 HP" value={hp} max={maxHp} cap={player.recoverableHp} />
        <Meter kind="mp" label="영력" value={Math.floor(mana)} max={skirmish.maxMana} />
        <Potion player={player} />
      </div>
      <div class="skill-bar" role="group" aria-label="기술">
        {catalog.skirmishSkills.map((skill, index) => {
          const waitMs = Math.max(0, (skirmish.cooldowns[skill.id] ?? 0) - elapsedMs);
          const lack =
            waitMs > 0
              ? `${Math.ceil(waitMs / 1000)}초 뒤`
              : mana < skill.mana && `영력 ${skill.mana} 필요`;
          return (
            <Action
              key={skill.id}
              class={skill.element}
              aria-pressed={aimRadius(skill) ? skill === aiming : undefined}
              data-main-control={index === 0 || undefined}
              whyNot={lack && `${skill.nameKo}: ${lack}`}
              run={(click) => onSkill(skill, click)}
            >
              <i style={{ width: `${(100 * waitMs) / skill.cooldownMs}%` }} />
              <b>{skill.nameKo}</b>{' '}
              <small>
                <kbd>{index + 1}</kbd> {lack || `영력 ${skill.mana}`}
              </small>
            </Action>
          );
        })}
      </div>
    </div>
  );
}
