// What the player can do in a round of a battle.
import type { JSX } from 'preact';
import type { BattleState, DisplayText, Player, Stance } from '../../src/index.ts';
import { useBattle } from '../../src/react/index.ts';
import { facts } from '../names.ts';
import { remembered } from '../page/stored.ts';
import { Action } from '../parts/action.tsx';
import { entriesOf, Options } from '../parts/choices.tsx';
import { Meter } from '../parts/meter.tsx';
import { byId, catalog, itemOf, koreanOf } from '../server/catalog.ts';
import { useConsume, wasteOf } from './consume.ts';
import { effectOf } from './item.tsx';

const STANCES: Record<Stance, string> = { guard: '방어', dodge: '회피', counter: '반격' };
const KINDS = { skills: '기술', spells: '주문', items: '물건' };

const shownKind = remembered<keyof typeof KINDS>('battle-moves', 'skills');

interface MovesProps {
  battle: BattleState;
  player: Player;
}

interface Move {
  id: string;
  nameKo: string;
  element?: string;
  description?: DisplayText;
  cost: string;
  whyNot?: string | false;
  run: () => unknown;
}

function useMoves({ battle, player }: MovesProps): Record<keyof typeof KINDS, Move[]> {
  const { castSkill, castSpell } = useBattle();
  const consume = useConsume(player);
  const waitFor = (key: string): string | false =>
    !!battle.cooldowns[key] && `${battle.cooldowns[key]}턴 뒤에`;
  const held = player.equipment.mainHand?.itemType ?? 'fist';
  const { skillCategories } = catalog.rules;
  const fitting =
    skillCategories.find(({ weapon }) => weapon === held) ??
    skillCategories.find(({ weapon }) => weapon === 'fist');
  const isSilenced = battle.playerDebuffs.some(({ type }) => type === 'silence');

  const skills = player.learnedSkills
    .flatMap((id) => byId(catalog.skills, id) ?? [])
    .filter(
      ({ passiveEffect, category }) => !passiveEffect && fitting?.categories.includes(category),
    )
    .map((skill) => ({
      ...skill,
      cost: `기력 ${skill.spCost}`,
      whyNot: waitFor(`skill:${skill.id}`) || (skill.spCost > player.stamina && '기력 부족'),
      run: () => castSkill(skill.id),
    }));
  const spells = player.usableSpells
    .flatMap((id) => byId(catalog.spells, id) ?? [])
    .map((spell) => {
      const mp = player.spellCosts[spell.id] ?? spell.mpCost;
      const whyNot =
        (isSilenced && '침묵') || waitFor(spell.id) || (mp > battle.playerMp && 'MP 부족');
      return { ...spell, cost: `MP ${mp}`, whyNot, run: () => castSpell(spell.id) };
    });
  const items = player.inventory.flatMap((stack) => {
    const { nameKo, description, consumableEffect: effect } = itemOf(stack.itemId);
    if (!effect) return [];
    const cost = facts(effectOf(effect), wasteOf(effect, player) && '효과 없음');
    return {
      id: stack.id,
      nameKo: `${nameKo} ×${stack.quantity}`,
      description,
      cost,
      run: () => consume(stack),
    };
  });
  return { skills, spells, items };
}

export function Moves({ battle, player }: MovesProps): JSX.Element {
  const { attack, takeStance, flee } = useBattle();
  const moves = useMoves({ battle, player })[shownKind.value];
  return (
    <div class="controls">
      <div class="pools">
        <Meter kind="mp" label="MP" value={battle.playerMp} max={battle.playerMaxMp} />
        <Meter kind="stamina" label="기력" value={player.stamina} max={player.maxStamina} />
      </div>
      <div class="buttons even">
        <Action class="primary" data-main-control run={attack}>
          공격
        </Action>
        {entriesOf(STANCES).map(([stance, name]) => (
          <Action
            key={stance}
            class={stance === 'guard' && battle.announcedAbility ? 'advised' : ''}
            run={() => takeStance(stance)}
          >
            {name}
          </Action>
        ))}
        <Action run={flee}>도망</Action>
      </div>
      <Options
        label="쓸 것"
        class="slim"
        options={entriesOf(KINDS)}
        value={shownKind.value}
        onChoose={(kind) => (shownKind.value = kind)}
      />
      <div
        key={shownKind.value}
        class="moves scroll"
        role="group"
        aria-label={KINDS[shownKind.value]}
      >
        {moves.map(({ id, nameKo, element, description, cost, whyNot, run }) => (
          <Action key={id} class={element} whyNot={whyNot && `${nameKo}: ${whyNot}`} run={run}>
            <b>{nameKo}</b> <small>{facts(cost, whyNot)}</small>
            <small class="about">{koreanOf(description)}</small>
          </Action>
        ))}
        {moves.length === 0 && <p class="empty">쓸 수 있는 것이 없습니다.</p>}
      </div>
    </div>
  );
}
