// The character's own pages: the sheet and its injuries, proficiencies, skills and spells.
import type { JSX } from 'preact';
import type { OwnInjury, Player, TreatmentMethod } from '../../src/index.ts';
import { useCommand } from '../../src/react/index.ts';
import { ELEMENTS, facts, gold, INJURIES, RANKS, TREATMENTS, WEAPONS } from '../names.ts';
import { tell } from '../page/notices.ts';
import { detail } from '../page/route.ts';
import { Action } from '../parts/action.tsx';
import { Tabs } from '../parts/choices.tsx';
import { catalog, placeOf } from '../server/catalog.ts';
import { SkillBook, SkirmishBook, SpellBook } from './books.tsx';
import { Sheet } from './summary.tsx';

const TABS = {
  character: '상태',
  'character/proficiencies': '숙련도',
  'character/skills': '기술',
  'character/spells': '주문',
  'character/skirmish': '난전 기술',
};

function Injury({ injury, player }: { injury: OwnInjury; player: Player }): JSX.Element {
  const { run } = useCommand('character');
  const { id: injuryId, type, hpCap, treatmentPrice, naturalHealAt } = injury;
  const treat = async (method?: TreatmentMethod): Promise<void> => {
    if ((await run({ action: 'treat', injuryId, method })).success)
      tell(`${INJURIES[type]}이 나았습니다.`, 'news');
  };
  const { selfTreatments, staminaCosts } = catalog.rules;
  const { methods = [], proficiency = 0 } = selfTreatments.find((it) => it.severity === type) ?? {};
  const healsAt =
    naturalHealAt && new Date(naturalHealAt).toLocaleTimeString('ko', { timeStyle: 'short' });
  return (
    <li class="wraps">
      <span class="grow stack">
        <b>🩹 {INJURIES[type]}</b>
        <small>
          {facts(`HP ${hpCap}까지`, healsAt ? `${healsAt}에 절로 나음` : '절로 낫지 않음')}
        </small>
      </span>
      <span class="buttons">
        {treatmentPrice !== null && (
          <Action whyNot={treatmentPrice > player.gold && '골드가 부족합니다.'} run={() => treat()}>
            치료사 <small>{gold(treatmentPrice)}</small>
          </Action>
        )}
        {methods.map((method) => {
          const isUntrained = (player.proficiencies.medical[method] ?? 0) < proficiency;
          return (
            <Action
              key={method}
              whyNot={
                isUntrained && `${TREATMENTS[method]} 숙련도가 ${proficiency} 이상이어야 합니다.`
              }
              run={() => treat(method)}
            >
              직접 {TREATMENTS[method]}{' '}
              <small>
                {isUntrained ? `숙련도 ${proficiency}부터` : `기력 ${staminaCosts.selfTreatment}`}
              </small>
            </Action>
          );
        })}
      </span>
    </li>
  );
}

function Status({ player }: { player: Player }): JSX.Element {
  const healers = catalog.healers.map(({ mapId }) => placeOf(mapId).nameKo);
  return (
    <>
      {player.injuries.length > 0 && (
        <>
          <h3>부상</h3>
          <ul class="rows" aria-label="부상">
            {player.injuries.map((injury) => (
              <Injury key={injury.id} injury={injury} player={player} />
            ))}
          </ul>
          <small>
            직접 치료하면 반드시 낫고, 그 의술의 숙련도가 오릅니다. 치료사가 있는 곳:{' '}
            {healers.join(', ')}
          </small>
        </>
      )}
      <Sheet player={player} />
    </>
  );
}

function Proficiencies({ player }: { player: Player }): JSX.Element {
  const { weapon, magic, medical } = player.proficiencies;
  const groups: [string, Record<string, string>, Record<string, number>][] = [
    ['무기', WEAPONS, weapon],
    ['마법', ELEMENTS, magic],
    ['의술', TREATMENTS, medical],
  ];
  const rankOf = (points: number): string =>
    RANKS[catalog.rules.proficiencyRanks.findLast(({ from }) => points >= from)?.rank ?? 'novice'];
  return (
    <>
      <p class="lead">
        마지막에 쓴 무기나 속성으로 이기면 그 숙련도가 오르고, 새 기술과 주문이 열립니다.
      </p>
      {groups.map(([title, names, points]) => (
        <>
          <h3>{title}</h3>
          <ul class="proficiencies">
            {Object.entries(names).map(([key, name]) => (
              <li key={key} style={{ '--share': `${points[key] ?? 0}%` }}>
                <b class="grow">{name}</b>
                <small>{rankOf(points[key] ?? 0)}</small> {points[key] ?? 0}
              </li>
            ))}
          </ul>
        </>
      ))}
    </>
  );
}

const PAGES = new Map([
  ['proficiencies', Proficiencies],
  ['skills', SkillBook],
  ['spells', SpellBook],
  ['skirmish', SkirmishBook],
]);

export function Character({ player }: { player: Player }): JSX.Element {
  const Page = PAGES.get(detail.value) ?? Status;
  return (
    <section class="panel">
      <h2 class="unseen-text">인물</h2>
      <Tabs label="인물" tabs={TABS} />
      <div key={detail.value} class="scroll padded" tabIndex={0}>
        <Page player={player} />
      </div>
    </section>
  );
}
