// Where the player stands: the roads, the monsters and the shop.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Monster, Player, Ware, World } from '../../src/index.ts';
import { byId, catalog, itemOf, placeOf } from '../catalog.ts';
import { act } from '../game.ts';
import { Landscape } from '../landscape.tsx';
import { REMEDIES, STATS } from '../names.ts';
import { Action } from '../parts.tsx';

const PACK_SIZES = [1, 2, 3, 4, 5, 6, 7, 8];

function Hunt({ monsters }: { monsters: Monster[] }): JSX.Element {
  const [count, setCount] = useState(4);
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
        {monsters.map(({ id: monsterId, icon, nameKo, level, stats, description }) => (
          <li key={monsterId} title={description.ko}>
            <span class="icon">{icon}</span>
            <span class="grow">
              <b>{nameKo}</b>
              <small>
                레벨 {level} · 생명 {stats.hp}
              </small>
            </span>
            <Action class="primary" run={() => act('battle', { action: 'start', monsterId })}>
              전투
            </Action>
            <Action
              title="번개로 무리를 상대하는 실시간 싸움"
              run={() => act('skirmish', { action: 'start', monsterId, count })}
            >
              난전
            </Action>
          </li>
        ))}
      </ul>
    </>
  );
}

function Shop({ player }: { player: Player }): JSX.Element {
  const [stock, setStock] = useState<Ware[]>([]);
  useEffect(
    () =>
      void act('inventory', { action: 'shop' }).then(
        (shop) => shop.success && setStock(shop.stock),
      ),
    [],
  );
  const virtues = ({ itemId, stats, requiredLevel, weight }: Ware): string => {
    const effect = itemOf(itemId).consumableEffect;
    if (effect) return REMEDIES[effect.type]?.replace('#', String(effect.value)) ?? '';
    const bonuses = Object.entries(stats ?? {}).map(
      ([stat, value]) => `${STATS[stat]} ${value > 0 ? '+' : ''}${value}`,
    );
    return (
      [...(requiredLevel > 1 ? [`레벨 ${requiredLevel}`] : []), ...bonuses].join(' · ') ||
      `${weight} kg`
    );
  };
  return (
    <>
      <h3>상점</h3>
      <ul class="cards" aria-label="상점">
        {stock.map((ware) => (
          <li key={ware.itemId}>
            <span class="icon">{ware.icon}</span>
            <span class="grow">
              <b class={ware.rarity}>{ware.itemName}</b>
              <small>{virtues(ware)}</small>
            </span>
            <Action
              class="gold"
              disabled={ware.price > player.gold}
              run={() => act('inventory', { action: 'buy', itemId: ware.itemId })}
            >
              {ware.price}냥
            </Action>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Place({ player, world }: { player: Player; world: World }): JSX.Element {
  const place = placeOf(player.currentMapId);
  // For a moment after a journey, the world is still the last map's.
  const monsters = world.monsters
    .flatMap((id) => byId(catalog.monsters, id) ?? [])
    .filter(({ mapId }) => mapId === place.id);
  return (
    <section class="panel stage">
      <div class="scene">
        <Landscape mapId={place.id} period={world.period} weather={world.weather} />
        <div class="caption">
          <h2>{place.nameKo}</h2>
          <p>{place.descriptionKo}</p>
        </div>
        <p class="atmosphere">{world.atmosphere}</p>
      </div>
      <nav class="roads" aria-label="길">
        {place.connectedMaps.map(placeOf).map(({ id: mapId, icon, nameKo, minLevel }) => (
          <Action disabled={player.level < minLevel} run={() => act('travel', { mapId })}>
            {icon} {nameKo} <small>{player.level < minLevel ? `레벨 ${minLevel}부터` : '→'}</small>
          </Action>
        ))}
      </nav>
      <div class="scroll padded">
        {monsters.length > 0 && <Hunt monsters={monsters} />}
        {place.isSafeZone && <Shop player={player} />}
      </div>
    </section>
  );
}
