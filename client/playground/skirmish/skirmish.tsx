// The real-time fight: its canvas, its keys and its skill bar.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CatalogSkirmishSkill, SkirmishState } from '../../src/index.ts';
import { byId, catalog } from '../catalog.ts';
import { act, madang, state } from '../game.ts';
import { Outcome } from '../mud/fight.tsx';
import { Action, Countdown, Meter, useServerNow } from '../parts.tsx';
import { Arena } from './arena.ts';
import { msSince } from './motion.ts';

const ENDINGS = {
  victory: '승리',
  defeat: '패배',
  left: '물러났습니다',
  timeout: '시간이 다 되었습니다',
};

/** Undefined for a skill that is not aimed. */
function aimRadius(skill: CatalogSkirmishSkill | null): number | undefined {
  if (skill && 'zone' in skill.shape) return skill.shape.zone.radius;
  return skill && 'projectile' in skill.shape ? skill.shape.projectile.hitRadius : undefined;
}

interface BarProps {
  skirmish: SkirmishState;
  aiming: CatalogSkirmishSkill | null;
  onSkill: (skill: CatalogSkirmishSkill) => unknown;
}

function SkillBar({ skirmish, aiming, onSkill }: BarProps): JSX.Element {
  const elapsedMs = msSince(skirmish, useServerNow());
  const mana = Math.min(
    skirmish.maxMana,
    skirmish.mana + (skirmish.manaPerSecond * elapsedMs) / 1000,
  );
  return (
    <div class="skill-bar">
      {catalog.skirmishSkills.map((skill, index) => {
        const waitMs = Math.max(0, (skirmish.cooldowns[skill.id] ?? 0) - elapsedMs);
        return (
          <Action
            class={skill === aiming ? 'primary' : ''}
            disabled={waitMs > 0 || mana < skill.mana}
            run={() => onSkill(skill)}
          >
            <i style={{ width: `${(100 * waitMs) / skill.cooldownMs}%` }} />
            <kbd>{index + 1}</kbd> {skill.nameKo} <small>{skill.mana}</small>
          </Action>
        );
      })}
      <Meter kind="mp" label="마나" value={Math.floor(mana)} max={skirmish.maxMana} />
      <Action run={() => act('skirmish', { action: 'leave' })}>물러나기</Action>
    </div>
  );
}

export function Skirmish({ skirmish }: { skirmish: SkirmishState }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const arena = useRef<Arena>(null);
  /** A skill that waits for a click to say where. */
  const aiming = useSignal<CatalogSkirmishSkill | null>(null);
  const monster = byId(catalog.monsters, skirmish.monsterId);
  const { result } = skirmish;

  const cast = async (skill: CatalogSkirmishSkill): Promise<void> => {
    aiming.value = null;
    const reply = await act('cast-spell', {
      skillId: skill.id,
      target: aimRadius(skill) ? arena.current?.aim() : undefined,
    });
    if (reply.success) arena.current?.flash(reply.effects);
  };

  useEffect(() => {
    const icons = {
      hero: [...(state.value.player?.name ?? '')][0] ?? '',
      monster: monster?.icon ?? '👾',
    };
    const scene = (arena.current = new Arena(canvas.current!, icons));
    let frame = requestAnimationFrame(function paint(at) {
      const latest = state.value.skirmish;
      if (latest?.id === skirmish.id)
        scene.paint(latest, madang.now(), at, aimRadius(aiming.value));
      frame = requestAnimationFrame(paint);
    });
    const onKey = (event: KeyboardEvent): void => {
      // By position, since `key` is a jamo or `Process` under a Korean input method.
      const skill = catalog.skirmishSkills.find((_, index) => event.code === `Digit${index + 1}`);
      const isForUs = !(
        event.repeat ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        event.target instanceof HTMLInputElement
      );
      if (skill && isForUs && state.value.skirmish?.result === 'ongoing') void cast(skill);
    };
    addEventListener('keydown', onKey);
    const stopListening = madang.on(
      '*',
      (event) => 'effects' in event && scene.flash(event.effects),
    );
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener('keydown', onKey);
      stopListening();
    };
  }, []);

  const onClick = (event: MouseEvent): void => {
    if (!arena.current || result !== 'ongoing') return;
    arena.current.point(event);
    void (aiming.value
      ? cast(aiming.value)
      : act('skirmish', { action: 'move', ...arena.current.aim() }));
  };
  const onSkill = (skill: CatalogSkirmishSkill): unknown =>
    aimRadius(skill) ? (aiming.value = aiming.value === skill ? null : skill) : cast(skill);

  return (
    <section class="panel stage" aria-label="난전">
      <div class="arena">
        <canvas
          ref={canvas}
          onClick={onClick}
          onPointerMove={(event) => arena.current?.point(event)}
        />
        <div class="caption">
          <h2>{monster?.nameKo} 무리</h2>
          <p>
            {skirmish.monsters.filter(({ hp }) => hp > 0).length}마리 남음{' '}
            {result === 'ongoing' && (
              <>
                · <Countdown until={skirmish.endsAt} />
              </>
            )}
          </p>
        </div>
        <p class="atmosphere">
          {aiming.value
            ? '겨눌 자리를 누르세요.'
            : '땅을 누르면 걸어갑니다. 숫자 키로 기술을 씁니다.'}
        </p>
      </div>
      {result === 'ongoing' ? (
        <SkillBar skirmish={skirmish} aiming={aiming.value} onSkill={onSkill} />
      ) : (
        <Outcome
          fightId={skirmish.id}
          title={ENDINGS[result]}
          rewards={skirmish.rewards}
          defeat={skirmish.defeat}
        />
      )}
    </section>
  );
}
