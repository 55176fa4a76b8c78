// Names, icons and prices for display. The server never takes any of them from the page.
import type { Element, Monster, Rarity, Severity } from '../src/index.ts';
import { served } from './files.ts';

interface Entry<Id = string> {
  id: Id;
  nameKo: string;
}

export interface Place extends Entry {
  icon?: string;
  descriptionKo?: string;
  connectedMaps: string[];
  minLevel: number;
  isSafeZone: boolean;
}

export interface SkirmishSkill extends Entry<number> {
  mana: number;
  cooldownMs: number;
  shape: { zone?: { radius: number } };
}

interface Catalog {
  maps: Place[];
  monsters: Monster[];
  items: (Entry & { icon: string; rarity: Rarity; sellPrice?: number; consumableEffect?: { type: string; value: number } })[];
  skills: (Entry & { category: string; spCost: number })[];
  spells: (Entry & { element: Element; mpCost: number })[];
  healers: (Entry & Record<Severity, number> & { mapId: string })[];
  skirmish_skills: SkirmishSkill[];
}

export const catalog = await served<Catalog>('catalog.json');

export function byId<T extends Entry>(shelf: T[], id: string): T | undefined {
  return shelf.find((entry) => entry.id === id);
}

/** An adopted player may own what the catalog has never heard of. */
export function itemOf(id: string): Catalog['items'][number] {
  return byId(catalog.items, id) ?? { id, nameKo: id, icon: '📦', rarity: 'common' };
}

export function placeOf(id: string): Place {
  return byId(catalog.maps, id) ?? { id, nameKo: id, connectedMaps: ['starting_village'], minLevel: 1, isSafeZone: false };
}
