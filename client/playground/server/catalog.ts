// The server's own catalog: names, descriptions and the fixed rules.
import type { Catalog, CatalogItem, DisplayText, Failed, GameMap } from '../../src/index.ts';
import { useCatalog } from '../../src/react/index.ts';

/** The app draws no screen before `useCatalogLoading` has set it. */
export let catalog: Catalog;

export function useCatalogLoading(): { hasCatalog: boolean; catalogError: Failed | null } {
  const { catalog: loaded, error } = useCatalog();
  if (loaded) catalog = loaded;
  return { hasCatalog: loaded !== null, catalogError: error };
}

export function byId<Entry extends { id: string }>(shelf: Entry[], id: string): Entry | undefined {
  return shelf.find((entry) => entry.id === id);
}

export function koreanOf(text: DisplayText | undefined): string {
  return typeof text === 'object' ? text.ko : (text ?? '');
}

export type Item = Omit<CatalogItem, 'value' | 'sellPrice'>;

/** An adopted player may own what the catalog has never heard of. */
export function itemOf(id: string): Item {
  const unknown: Item = { id, nameKo: id, icon: '📦', rarity: 'common', type: 'misc', weight: 0 };
  return byId(catalog.items, id) ?? unknown;
}

export function placeOf(id: string): Omit<GameMap, 'nameEn' | 'isPvp'> {
  const connectedMaps = ['starting_village'];
  return (
    byId(catalog.maps, id) ?? { id, nameKo: id, connectedMaps, minLevel: 1, isSafeZone: false }
  );
}
