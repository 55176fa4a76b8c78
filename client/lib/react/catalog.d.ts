// Generated from client/src by `node client/build.ts`.
import type { Catalog } from '../../src/generated/api.ts';
import type { Failed } from '../types.ts';
export interface CatalogStatus {
    /** Null until it has come. */
    catalog: Catalog | null;
    /** Why it has not. The hook keeps trying. */
    error: Failed | null;
}
export declare function useCatalog(): CatalogStatus;
