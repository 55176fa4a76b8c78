// Generated from client/src by `node client/build.ts`.
import type { InventoryItem } from '../../src/generated/api.ts';
/** A click on a stack uses one of it, or puts it on, or takes it off. */
export declare function useBagClick(): (stack: InventoryItem) => Promise<void>;
