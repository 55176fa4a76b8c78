// Where the player stands: the roads and the monsters.
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Monster } from '../../src/index.ts';
import { useBattle, useCommand, useGame } from '../../src/react/index.ts';
import { ongoingFight } from '../frame/follow-matches.ts';
import type { ScreenProps } from '../frame/screens.tsx';
import { ELEMENTS, facts, PERIODS, WEATHERS } from '../names.ts';
import { screen } from '../page/route.ts';
import { Action } from '../parts/action.tsx';
import { Tabs } from '../parts/choices.tsx';
import { Landscape } from '../parts/landscape.tsx';
import { byId, catalog, placeOf } from '../server/catalog.ts';
import { MonsterName } from './monster.tsx';

const PACK_SIZES = [1, 2, 3, 4, 5, 6, 7, 8];

/** What the place, its shop and its altars have in common. */
export function Surroundings({
  player,
  children,
}: Pick<ScreenProps, 'player'> & { children: ComponentChildren }): JSX.Element {
  const { nameKo, isSafeZone } = placeOf(player.currentMapId);
  const isFighting = ongoingFight(useGame()) !== undefined;
  const tabs = {
    adventure: '둘러보기',
    ...(isSafeZone && { shop: '상점' }),
    altar: '제단',
  };
  return (
    <section class="panel">
      <header class="heading">
        <h2>{nameKo}</h2>
        <Tabs label="이곳" tabs={tabs} current={screen.value} />
      </header>
      {isFighting && (
        <a class="return" href="#/fight">
          싸우는 중입니다. 싸움으로 돌아가기
        </a>
      )}
      {children}
    </section>
  );
}

function Hunt({ monsters }: { monsters: Monster[] }): JSX.Element {
  const [count, setCount] = useState(3);
  const { start } = useBattle();
  const { run: skirmish } = useCommand('skirmish');
  return (
    <>
      <h3>
        출몰하는 것들
        <label>
          난전 상대 수{' '}
          <select value={count} onChange={(event) => setCount(Number(event.currentTarget.value))}>
            {PACK_SIZES.map((size) => (
              <option>{size}</option>
            ))}
          </select>
        </label>
      </h3>
      <ul class="cards" aria-label="몬스터">
        {monsters.map((monster) => (
          <li key={monster.id}>
            <span class="icon" aria-hidden="true">
              {monster.icon}
            </span>
            <span class="grow stack">
              <MonsterName monster={monster} />
              <small>{facts(`레벨 ${monster.level}`, `HP ${monster.stats.hp}`)}</small>
            </span>
            <Action class="primary" run={() => start(monster.id)}>
              전투
            </Action>
            <Action run={() => skirmish({ action: 'start', monsterId: monster.id, count })}>
              난전
            </Action>
          </li>
        ))}
      </ul>
      <small>전투는 한 마리와 번갈아 겨루고, 난전은 무리와 실시간으로 싸웁니다.</small>
    </>
  );
}

export function Place({ player, world }: ScreenProps): JSX.Element {
  const { run: travel } = useCommand('travel');
  const place = placeOf(player.currentMapId);
  // For a moment after a journey, the world is still the last map's.
  const monsters = world.monsters
    .flatMap((id) => byId(catalog.monsters, id) ?? [])
    .filter(({ mapId }) => mapId === place.id);
  const isLair = catalog.monsters.some(({ mapId }) => mapId === place.id);
  return (
    <Surroundings player={player}>
      <div key={place.id} class="scroll">
        <div class="scene">
          <Landscape mapId={place.id} period={world.period} weather={world.weather} />
          <p class="atmosphere">{world.atmosphere}</p>
        </div>
        <div class="padded">
          {player.injuries.length > 0 && (
            <p class="trouble">
              🩹 부상으로 HP가 {player.recoverableHp}까지만 찹니다.{' '}
              <a href="#/character">치료하기</a>
            </p>
          )}
          <p class="lead">{place.descriptionKo}</p>
          <small>
            {facts(
              `${PERIODS[world.period]} ${world.hour}시`,
              WEATHERS[world.weather],
              world.boostedElement && `오늘은 ${ELEMENTS[world.boostedElement]} 주문이 강합니다`,
              place.isSafeZone && '여기 머물면 HP와 MP가 찹니다',
            )}
          </small>
          <h3>
            갈 수 있는 곳 <small>기력 {catalog.rules.staminaCosts.travel}</small>
          </h3>
          <div class="buttons" role="group" aria-label="길">
            {place.connectedMaps.map(placeOf).map(({ id: mapId, icon, nameKo, minLevel }) => (
              <Action
                key={mapId}
                whyNot={player.level < minLevel && `레벨 ${minLevel}부터 갈 수 있습니다.`}
                run={() => travel({ mapId })}
              >
                {icon} {nameKo}{' '}
                <small>{player.level < minLevel ? `레벨 ${minLevel}부터` : '→'}</small>
              </Action>
            ))}
          </div>
          {monsters.length > 0 && <Hunt monsters={monsters} />}
          {!isLair && <p class="empty">여기에는 싸울 상대가 없습니다. 길을 따라 나서 보세요.</p>}
        </div>
      </div>
    </Surroundings>
  );
}
