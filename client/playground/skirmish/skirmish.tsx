// The real-time fight: its canvas, its monsters' health and its skills.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CatalogSkirmishSkill, Player, Position, SkirmishState } from '../../src/index.ts';
import { useCommand, useGameEvent } from '../../src/react/index.ts';
import { gainsOf, lossesOf, Outcome } from '../mud/outcome.tsx';
import { speak } from '../page/notices.ts';
import { DOUBLE_CLICK_MS } from '../page/presses.ts';
import { ask } from '../page/question.ts';
import { play } from '../page/sound.ts';
import { hasMouse } from '../page/viewport.ts';
import { Action } from '../parts/action.tsx';
import { Countdown } from '../parts/countdown.tsx';
import { byId, catalog } from '../server/catalog.ts';
import { hasPendingMove, madang } from '../server/connection.ts';
import { Arena } from './arena.ts';
import { useSkirmishKeys } from './keys.ts';
import { aimRadius, SkillBar } from './skill-bar.tsx';

function Roster({ skirmish: { monsters } }: { skirmish: SkirmishState }): JSX.Element {
  return (
    <ul class="roster" aria-label="상대">
      {monsters.map(({ id, hp, maxHp, stunned, electrocuted }, index) => (
        <li key={id} class={hp > 0 ? '' : 'fallen'} style={{ '--share': `${(100 * hp) / maxHp}%` }}>
          <b>{index + 1}</b> <span class="unseen-text">번 HP</span> {hp}
          {hp > 0 && stunned && '💫'}
          {hp > 0 && electrocuted && '⚡'}
        </li>
      ))}
    </ul>
  );
}

function helpFor(aiming: CatalogSkirmishSkill | null): string {
  if (aiming)
    return `${aiming.nameKo}: 겨눌 곳을 누르세요. 기술을 다시 누르면 가까운 상대를 겨눕니다.`;
  return hasMouse.value
    ? '땅을 누르거나 방향키로 걷고, 숫자 키로 기술을 씁니다.'
    : '땅을 누르면 걷고, 기술 단추로 싸웁니다.';
}

/** Plays `tune` whenever `health` falls. Bites and fields hurt without an event. */
function useSoundOfHarm(health: number, tune: 'hit' | 'hurt'): void {
  const last = useRef(health);
  useEffect(() => {
    if (health < last.current) play(tune);
    last.current = health;
  }, [health]);
}

export function Skirmish({
  skirmish,
  player,
}: {
  skirmish: SkirmishState;
  player: Player;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const arena = useRef<Arena>(null);
  const { run: castSpell } = useCommand('cast-spell');
  const { run } = useCommand('skirmish');
  /** A skill that waits for a press to say where. */
  const aiming = useSignal<CatalogSkirmishSkill | null>(null);
  /** The second half of a double click must not walk the player to what they aimed at. */
  const aimedAt = useRef(0);
  const { result, rewards, defeat, monsters } = skirmish;
  const isOngoing = result === 'ongoing';
  const monster = byId(catalog.monsters, skirmish.monsterId);
  const alive = monsters.filter(({ hp }) => hp > 0).length;

  useEffect(() => {
    const icons = { hero: [...(player.name ?? '')][0] ?? '', monster: monster?.icon ?? '👾' };
    const scene = (arena.current = new Arena(canvas.current!, icons));
    let frame = requestAnimationFrame(function paint(at) {
      const latest = madang.getState().skirmish;
      if (latest?.id === skirmish.id)
        scene.paint(latest, madang.now(), at, aimRadius(aiming.value));
      frame = requestAnimationFrame(paint);
    });
    return () => cancelAnimationFrame(frame);
  }, []);
  useEffect(() => void (aiming.value = null), [isOngoing]);
  useEffect(() => void (alive > 0 && isOngoing && speak(`${alive}마리 남음`)), [alive]);
  useGameEvent('*', (event) => 'effects' in event && arena.current?.flash(event.effects));
  useSoundOfHarm(skirmish.player.hp, 'hurt');
  useSoundOfHarm(
    monsters.reduce((sum, { hp }) => sum + hp, 0),
    'hit',
  );

  const cast = async (skill: CatalogSkirmishSkill, target?: Position): Promise<void> => {
    aiming.value = null;
    if (hasPendingMove()) return;
    const aimed = aimRadius(skill) ? (target ?? arena.current?.nearestMonster()) : undefined;
    const reply = await castSpell({ skillId: skill.id, target: aimed });
    if (reply.success) arena.current?.flash(reply.effects);
  };
  const walk = (to: Position | undefined): void => void (to && run({ action: 'move', ...to }));
  useSkirmishKeys(isOngoing, {
    onSkill: (skill) => void cast(skill, arena.current?.pointedAt()),
    onHeading: (heading) => walk(arena.current?.ahead(heading)),
    onEscape: () => (aiming.value = null),
  });
  const onGround = (click: MouseEvent): void => {
    if (!arena.current || !isOngoing) return;
    const place = arena.current.placeOf(click);
    if (aiming.value) {
      aimedAt.current = click.timeStamp;
      void cast(aiming.value, place);
    } else if (click.timeStamp - aimedAt.current > DOUBLE_CLICK_MS) {
      walk(place);
    }
  };
  const onSkill = (skill: CatalogSkirmishSkill, click: MouseEvent): unknown => {
    const isByKeyboard = click.detail === 0;
    return aimRadius(skill) && aiming.value !== skill && !isByKeyboard
      ? (aiming.value = skill)
      : cast(skill);
  };
  const leave = async (): Promise<void> => {
    const text = '지금까지 얻은 것은 남습니다. 묻는 동안에도 싸움은 이어집니다.';
    if (await ask({ title: '난전에서 물러날까요?', text, yes: '물러나기' }))
      await run({ action: 'leave' });
  };

  return (
    <section class="panel skirmish" aria-label="난전">
      <header class="course">
        <h2 class="grow">
          {monster?.nameKo} {isOngoing ? `${alive}마리` : '무리'}
        </h2>
        {isOngoing && <Countdown until={skirmish.endsAt} isOwn />}
        {isOngoing && <Action run={leave}>물러나기</Action>}
      </header>
      <div class="arena">
        <canvas
          ref={canvas}
          role="img"
          aria-label="싸움터"
          onClick={onGround}
          onPointerMove={(move) =>
            arena.current?.point(move.pointerType === 'mouse' ? move : undefined)
          }
          onPointerLeave={() => arena.current?.point(undefined)}
        />
        <Roster skirmish={skirmish} />
        {isOngoing && <p class="atmosphere">{helpFor(aiming.value)}</p>}
      </div>
      {isOngoing ? (
        <SkillBar skirmish={skirmish} player={player} aiming={aiming.value} onSkill={onSkill} />
      ) : (
        <Outcome
          result={result}
          gains={gainsOf(rewards)}
          losses={lossesOf(player, rewards, defeat)}
        />
      )}
    </section>
  );
}
