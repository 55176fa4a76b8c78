// A turn-based battle with a monster.
import type { JSX } from 'preact';
import type { BattleState, Player, Stance, World } from '../../src/index.ts';
import { byId, catalog } from '../catalog.ts';
import { act, state } from '../game.ts';
import { Landscape } from '../landscape.tsx';
import { Action, Log } from '../parts.tsx';
import { Fighter, Outcome } from './fight.tsx';

const STANCES: Record<Stance, string> = { guard: '🛡️ 방어', dodge: '🍃 회피', counter: '↩️ 반격' };
const ENDINGS = { victory: '승리', defeat: '패배', fled: '달아났습니다' };
const WITH_ANY_WEAPON = ['kick', 'martial', 'defense', 'utility'];

function Moves({ battle, player }: { battle: BattleState; player: Player }): JSX.Element {
  const weapon = player.equipment.mainHand;
  const held = weapon?.itemType ?? 'fist';
  const skills = player.learnedSkills
    .flatMap((id) => byId(catalog.skills, id) ?? [])
    .filter(({ passiveEffect }) => !passiveEffect)
    .filter(
      ({ category }) =>
        WITH_ANY_WEAPON.includes(category) || category === held || held.endsWith(`_${category}`),
    );
  const spells = player.usableSpells.flatMap((id) => byId(catalog.spells, id) ?? []);
  const price = (cost: number | undefined, wait: number | undefined): JSX.Element => (
    <small>{wait ? `${wait}턴 뒤` : cost}</small>
  );
  return (
    <div class="moves">
      <div>
        <Action class="primary" run={() => act('attack', {})}>
          {weapon?.icon ?? '👊'} 공격
        </Action>
        {(Object.keys(STANCES) as Stance[]).map((stance) => (
          <Action run={() => act('battle', { action: 'stance', stance })}>{STANCES[stance]}</Action>
        ))}
        <Action run={() => act('battle', { action: 'flee' })}>🏃 도망</Action>
      </div>
      <div role="group" aria-label="기술">
        <h3>기술</h3>
        {skills.map(({ id, nameKo, spCost }) => (
          <Action
            disabled={!!battle.cooldowns[`skill:${id}`] || spCost > player.stamina}
            run={() => act('attack', { skillId: id })}
          >
            {nameKo} {price(spCost, battle.cooldowns[`skill:${id}`])}
          </Action>
        ))}
      </div>
      <div role="group" aria-label="주문">
        <h3>주문</h3>
        {spells.map(({ id, nameKo, element }) => (
          <Action
            class={`spell ${element}`}
            disabled={!!battle.cooldowns[id]}
            run={() => act('cast-spell', { spellId: id })}
          >
            {nameKo} {price(player.spellCosts[id], battle.cooldowns[id])}
          </Action>
        ))}
      </div>
    </div>
  );
}

export function Battle({
  battle,
  player,
  world,
}: {
  battle: BattleState;
  player: Player;
  world: World;
}): JSX.Element {
  const { monster, result } = battle;
  const log = state.value.battleLog;
  return (
    <section class="panel stage" aria-label="전투">
      <div class="scene versus">
        <Landscape mapId={monster.mapId} period={world.period} weather={world.weather} />
        <Fighter
          name={player.name ?? ''}
          hp={battle.playerCurrentHp}
          maxHp={battle.playerMaxHp}
          statuses={[...battle.playerBuffs, ...battle.playerDebuffs]}
        />
        <span class="round">제 {battle.turn} 합</span>
        <Fighter
          name={monster.nameKo}
          icon={monster.icon}
          hp={battle.monsterCurrentHp}
          maxHp={monster.stats.hp}
          statuses={[...battle.monsterBuffs, ...battle.monsterDebuffs]}
        />
      </div>
      <Log label="전투 기록" newest={log.length}>
        {log.map(({ no, actor, message }) => (
          <p key={no} class={actor}>
            {message}
          </p>
        ))}
      </Log>
      {result === 'ongoing' ? (
        <Moves battle={battle} player={player} />
      ) : (
        <Outcome
          fightId={battle.id}
          title={ENDINGS[result]}
          rewards={battle.rewards}
          defeat={battle.defeat}
        />
      )}
    </section>
  );
}
