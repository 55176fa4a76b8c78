// Generated from client/src by `node client/build.ts`.
import type { BattleState, Catalog } from '../../src/generated/api.ts';
/** Without a catalog, items and maps go by their ids. */
export declare function noticesOf({ rewards, defeat }: Pick<BattleState, 'rewards' | 'defeat'>, catalog: Catalog | undefined): string[];
