// Names and icons for display, from the server's own catalog.
import { type CatalogItem, type GameMap, must } from '../src/index.ts';
import { madang } from './game.ts';

export const catalog = await must(madang.catalog());

export function byId<Entry extends { id: string }>(shelf: Entry[], id: string): Entry | undefined {
  return shelf.find((entry) => entry.id === id);
}

/** An adopted player may own what the catalog has never heard of. */
export function itemOf(
  id: string,
): Pick<CatalogItem, 'nameKo' | 'icon' | 'rarity' | 'consumableEffect'> {
  return byId(catalog.items, id) ?? { nameKo: id, icon: '📦', rarity: 'common' };
}

export function placeOf(id: string): Omit<GameMap, 'nameEn' | 'isPvp'> {
  return (
    byId(catalog.maps, id) ?? {
      id,
      nameKo: id,
      connectedMaps: ['starting_village'],
      minLevel: 1,
      isSafeZone: false,
    }
  );
}
