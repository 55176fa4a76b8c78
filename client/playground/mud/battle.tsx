// A turn-based battle with a monster.
import type { JSX } from 'preact';
import type { BattleState } from '../../src/index.ts';
import { useGame } from '../../src/react/index.ts';
import type { ScreenProps } from '../frame/screens.tsx';
import { Landscape } from '../parts/landscape.tsx';
import { Log } from '../parts/log.tsx';
import { Moves } from './battle-moves.tsx';
import { Fighter } from './fighter.tsx';
import { MonsterName } from './monster.tsx';
import { gainsOf, lossesOf, Outcome } from './outcome.tsx';

export function Battle({
  battle,
  player,
  world,
}: ScreenProps & { battle: BattleState }): JSX.Element {
  const { monster, result, rewards, defeat, announcedAbility: threat } = battle;
  const log = useGame('battleLog');
  return (
    <section class="panel fight" aria-label="전투">
      <h2 class="unseen-text">전투</h2>
      <div class="versus">
        <Landscape mapId={monster.mapId} period={world.period} weather={world.weather} />
        <Fighter
          name={player.name ?? ''}
          hp={battle.playerCurrentHp}
          maxHp={battle.playerMaxHp}
          cap={result === 'ongoing' ? player.recoverableHp : undefined}
          statuses={[...battle.playerBuffs, ...battle.playerDebuffs]}
          isOwn
        />
        <span class="round">{battle.turn}턴</span>
        <Fighter
          name={monster.nameKo}
          icon={monster.icon}
          hp={battle.monsterCurrentHp}
          maxHp={monster.stats.hp}
          statuses={[...battle.monsterBuffs, ...battle.monsterDebuffs]}
        >
          <MonsterName monster={monster} />
        </Fighter>
      </div>
      <div class="story">
        <Log label="전투 기록" newest={log.length}>
          {log.map(({ no, actor, message }) => (
            <p key={no} class={actor}>
              {message}
            </p>
          ))}
        </Log>
        {threat && result === 'ongoing' && (
          <p class="threat" role="alert">
            {threat.icon} <b>{threat.nameKo}</b> 예고! 방어로 받아 내세요.
          </p>
        )}
      </div>
      {result === 'ongoing' ? (
        <Moves battle={battle} player={player} />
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
