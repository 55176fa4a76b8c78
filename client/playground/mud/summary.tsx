// The character at a glance.
import type { JSX } from 'preact';
import type { Player } from '../../src/index.ts';
import { facts, gold, KARMA_RANKS, signed, STATS, whisperCharges } from '../names.ts';
import { entriesOf } from '../parts/choices.tsx';
import { Meter } from '../parts/meter.tsx';
import { byId, catalog } from '../server/catalog.ts';

export function Vitals({ player }: { player: Player }): JSX.Element {
  return (
    <>
      <Meter
        kind="hp"
        label="HP"
        value={player.currentHp}
        max={player.maxHp}
        cap={player.recoverableHp}
      />
      <Meter kind="mp" label="MP" value={player.currentMp} max={player.maxMp} />
      <Meter kind="stamina" label="기력" value={player.stamina} max={player.maxStamina} />
    </>
  );
}

export function Seal({ name }: { name: string | null }): JSX.Element {
  return (
    <span class="seal" aria-hidden="true">
      {[...(name ?? '')][0]}
    </span>
  );
}

export function Load({ player: { weight } }: { player: Player }): JSX.Element {
  const carried = `${weight.carried.toFixed(1)} / ${weight.capacity} kg`;
  return weight.overweight ? (
    <span class="bad">{carried} · 과적이라 느려집니다</span>
  ) : (
    <>{carried}</>
  );
}

function faithOf({ religion, pietyLevel }: Player): string {
  if (!religion) return '없음';
  const name = byId(catalog.religions, religion.id)?.nameKo ?? religion.id;
  return facts(name, `신앙심 ${religion.piety} (${pietyLevel}단계)`);
}

export function Sheet({ player }: { player: Player }): JSX.Element {
  const standing = {
    카르마: `${KARMA_RANKS[player.karmaRank]} (${signed(player.karma)})`,
    종교: faithOf(player),
    짐: <Load player={player} />,
    귓속말: whisperCharges(player),
  };
  return (
    <div class="sheet">
      <div class="who">
        <Seal name={player.name} />
        <div class="stack">
          <b>{player.name}</b>
          <small>
            레벨 {player.level} · <span class="gold">{gold(player.gold)}</span>
          </small>
        </div>
      </div>
      <Vitals player={player} />
      <Meter kind="exp" label="경험치" value={player.experience} max={player.experienceToAdvance} />
      {player.injuries.length > 0 && (
        <a class="bad" href="#/character">
          🩹 부상으로 HP가 {player.recoverableHp}까지만 찹니다
        </a>
      )}
      <dl class="stats">
        {entriesOf(STATS).map(([stat, name]) => (
          <div key={stat}>
            <dt>{name}</dt>
            <dd>{player.stats[stat]}</dd>
          </div>
        ))}
      </dl>
      <dl class="standing">
        {Object.entries(standing).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function Summary({ player }: { player: Player }): JSX.Element {
  return (
    <aside class="panel summary" aria-label="내 정보">
      <div class="scroll padded" tabIndex={0}>
        <Sheet player={player} />
        <ul class="worn" aria-label="걸친 것">
          {Object.values(player.equipment).map(
            (worn) =>
              worn && (
                <li key={worn.inventoryId}>
                  {worn.icon} {worn.itemName}
                </li>
              ),
          )}
        </ul>
      </div>
    </aside>
  );
}
