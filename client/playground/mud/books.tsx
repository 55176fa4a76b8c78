// What each skill and spell does, and what it takes to learn.
import type { JSX } from 'preact';
import type { CatalogSkill, CatalogSpell, DisplayText, Player } from '../../src/index.ts';
import { ELEMENTS, facts, SKILL_CATEGORIES } from '../names.ts';
import { byId, catalog, koreanOf } from '../server/catalog.ts';
import { karmaNeeded, statsNeeded } from './requirements.ts';

interface Art {
  id: string | number;
  icon?: string;
  nameKo: string;
  description?: DisplayText;
  figures: string;
  /** Absent once it has been learned. */
  needs?: string;
}

function Arts({ arts }: { arts: Art[] }): JSX.Element {
  return (
    <ul class="cards">
      {arts.map(({ id, icon, nameKo, description, figures, needs }) => (
        <li key={id}>
          <span class="icon" aria-hidden="true">
            {icon}
          </span>
          <span class="grow stack">
            <b>{nameKo}</b>
            <small>{figures}</small>
            {koreanOf(description)}
            {needs && <small class="gold">조건: {needs}</small>}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Book({ arts }: { arts: Art[] }): JSX.Element {
  const ahead = arts.filter(({ needs }) => needs !== undefined);
  return (
    <>
      <h3>익힌 것</h3>
      <Arts arts={arts.filter(({ needs }) => needs === undefined)} />
      <details>
        <summary>아직 익히지 못한 것 {ahead.length}가지</summary>
        <Arts arts={ahead} />
      </details>
    </>
  );
}

function skillNeeds({
  requirements: { proficiency, stats, equipment },
  category,
}: CatalogSkill): string {
  return facts(
    proficiency && `${SKILL_CATEGORIES[category]} 숙련도 ${proficiency}`,
    ...statsNeeded(stats),
    equipment && '방패',
  );
}

export function SkillBook({ player }: { player: Player }): JSX.Element {
  const arts = catalog.skills.map((skill) => ({
    ...skill,
    figures: facts(
      SKILL_CATEGORIES[skill.category],
      skill.passiveEffect ? '저절로 발동' : `기력 ${skill.spCost}`,
      skill.baseDamage && `기본 피해 ${skill.baseDamage}`,
      skill.cooldown && `재사용 ${skill.cooldown}턴`,
    ),
    needs: player.learnedSkills.includes(skill.id) ? undefined : skillNeeds(skill),
  }));
  return <Book arts={arts} />;
}

function spellNeeds({ requirements, element }: CatalogSpell): string {
  const { proficiency, karma, piety, religion } = requirements;
  return facts(
    proficiency && `${ELEMENTS[element]} 숙련도 ${proficiency}`,
    karmaNeeded(karma),
    religion && `${byId(catalog.religions, religion)?.nameKo ?? religion} 신도`,
    piety && `신앙 ${piety}단계`,
  );
}

export function SpellBook({ player }: { player: Player }): JSX.Element {
  const arts = catalog.spells.map((spell) => ({
    ...spell,
    figures: facts(
      ELEMENTS[spell.element],
      `MP ${player.spellCosts[spell.id] ?? spell.mpCost}`,
      spell.baseDamage && `기본 피해 ${spell.baseDamage}`,
      spell.cooldown && `기본 재사용 ${spell.cooldown}턴`,
      player.spellProficiencies[spell.id] &&
        `손에 익은 정도 ${player.spellProficiencies[spell.id]}`,
    ),
    needs: player.usableSpells.includes(spell.id) ? undefined : spellNeeds(spell),
  }));
  return <Book arts={arts} />;
}

export function SkirmishBook(): JSX.Element {
  const arts = catalog.skirmishSkills.map((skill) => ({
    ...skill,
    figures: facts(
      ELEMENTS[skill.element],
      `영력 ${skill.mana}`,
      skill.damage &&
        `기본 피해 ${'zone' in skill.shape || 'quake' in skill.shape ? '초당 ' : ''}${skill.damage}`,
      `재사용 ${skill.cooldownMs / 1000}초`,
    ),
  }));
  return (
    <>
      <p class="lead">
        난전은 무리를 상대하는 실시간 싸움입니다. MP 대신, 저절로 차는 영력을 씁니다.
      </p>
      <Arts arts={arts} />
    </>
  );
}
