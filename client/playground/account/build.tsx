// What a new character is made of: one of three callings, or the player's own choices.
import type { JSX } from 'preact';
import type { CharacterPreset, Gender, NewCharacter, Race, Stat, Stats } from '../../src/index.ts';
import { bonusList, GENDERS, PRESETS, RACES, STAT_USES, STATS } from '../names.ts';
import { entriesOf, Options, Stepper } from '../parts/choices.tsx';
import { byId, catalog } from '../server/catalog.ts';

export interface Build {
  gender: Gender;
  race: Race;
  preset: CharacterPreset;
  /** Before the bonuses. */
  points: Stats;
}

function calling(preset: CharacterPreset, points: Partial<Stats>): Build {
  const even = { str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 10, lck: 10 };
  return { gender: 'female', race: 'human', preset, points: { ...even, ...points } };
}

export const FIRST_BUILD = calling('warrior', { str: 16, con: 14 });
const CALLINGS: [Build, icon: string, gift: string][] = [
  [FIRST_BUILD, '⚔️', '힘과 맷집'],
  [calling('mage', { int: 17, wis: 11, con: 12 }), '🔮', '주문과 지혜'],
  [calling('thief', { str: 12, dex: 15, lck: 13 }), '🗡️', '날랜 몸과 운'],
];

function bonusOf(stat: Stat, { race, preset }: Build): number {
  const { races, presets } = catalog.rules.creation;
  return (byId(races, race)?.bonuses[stat] ?? 0) + (byId(presets, preset)?.bonuses[stat] ?? 0);
}

export function characterOf(name: string, build: Build): NewCharacter {
  const { gender, race, preset } = build;
  const stats = { ...build.points };
  for (const [stat] of entriesOf(STATS)) stats[stat] += bonusOf(stat, build);
  // This page draws no bodies, so any of the race's will do.
  const bodyType = byId(catalog.rules.creation.races, race)?.bodyTypes[0] ?? 0;
  return { name, gender, race, preset, bodyType, stats };
}

interface BuildProps {
  build: Build;
  onBuild: (build: Build) => void;
}

export function Callings({ build, onBuild }: BuildProps): JSX.Element {
  return (
    <Options
      label="갈 길"
      class="callings"
      value={build}
      onChoose={onBuild}
      options={CALLINGS.map(([ready, icon, gift]) => [
        ready,
        <>
          <span class="icon" aria-hidden="true">
            {icon}
          </span>
          <b>{PRESETS[ready.preset]}</b>
          <small>{gift}</small>
        </>,
      ])}
    />
  );
}

export function OwnBuild({ build, onBuild }: BuildProps): JSX.Element {
  const { races, presets, points, leastPerStat, mostPerStat } = catalog.rules.creation;
  const change = (changes: Partial<Build>): void => onBuild({ ...build, ...changes });
  const left = points - Object.values(build.points).reduce((sum, spent) => sum + spent);
  const face = (name: string, bonuses: Partial<Stats>): JSX.Element => (
    <>
      <b>{name}</b>
      <small>{bonusList(bonuses).join(' ') || '보정 없음'}</small>
    </>
  );
  return (
    <details class="own-build">
      <summary>종족과 능력치 직접 정하기</summary>
      <Options
        label="성별"
        options={entriesOf(GENDERS)}
        value={build.gender}
        onChoose={(gender) => change({ gender })}
      />
      <h2>종족</h2>
      <Options
        label="종족"
        class="thirds"
        options={races.map(({ id, bonuses }) => [id, face(RACES[id], bonuses)])}
        value={build.race}
        onChoose={(race) => change({ race })}
      />
      <h2>직업</h2>
      <Options
        label="직업"
        class="thirds"
        options={presets.map(({ id, bonuses }) => [id, face(PRESETS[id], bonuses)])}
        value={build.preset}
        onChoose={(preset) => change({ preset })}
      />
      <h2>
        능력치 <output>남은 점수 {left}</output>
      </h2>
      <ul class="rows">
        {entriesOf(STATS).map(([stat, name]) => (
          <li key={stat}>
            <span class="grow stack">
              <b>
                {name} {build.points[stat] + bonusOf(stat, build)}
              </b>
              <small>{STAT_USES[stat]}</small>
            </span>
            <Stepper
              label={name}
              value={build.points[stat]}
              min={leastPerStat}
              max={Math.min(mostPerStat, build.points[stat] + left)}
              onChange={(spent) => change({ points: { ...build.points, [stat]: spent } })}
            />
          </li>
        ))}
      </ul>
    </details>
  );
}
