'use client';
import { useBattle, useCatalog, useCommand, useGame } from 'madang/react';
import type { ReactElement } from 'react';

export function Place(): ReactElement | null {
  const player = useGame('player');
  const world = useGame('world');
  const { catalog } = useCatalog();
  const travel = useCommand('travel');
  const { battle, start, isPending } = useBattle();
  const here = catalog?.maps.find(({ id }) => id === player?.currentMapId);
  if (!player?.character || !catalog || !here || battle) return null;

  const roads = catalog.maps.filter(({ id }) => here.connectedMaps.includes(id));
  const monsters = catalog.monsters.filter(
    ({ id, mapId }) => mapId === here.id && world?.monsters.includes(id),
  );
  return (
    <section aria-label="지역">
      <h2>{here.nameKo}</h2>
      <fieldset disabled={travel.isPending || isPending}>
        <p>
          {roads.map(({ id, nameKo }) => (
            <button key={id} onClick={() => travel.run({ mapId: id })}>
              {nameKo} →
            </button>
          ))}
        </p>
        <p>
          {monsters.map(({ id, icon, nameKo }) => (
            <button key={id} onClick={() => start(id)}>
              {icon} {nameKo}
            </button>
          ))}
        </p>
      </fieldset>
    </section>
  );
}
