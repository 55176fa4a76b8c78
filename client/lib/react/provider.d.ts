// Generated from client/src by `node client/build.ts`.
import { type ReactElement, type ReactNode } from 'react';
import type { Madang } from '../madang.ts';
import type { Failed } from '../types.ts';
export interface MadangProviderProps {
    client: Madang;
    /** Hears the failure of every command that a hook sends: the place for a toast. */
    onError?: (failure: Failed) => void;
    children?: ReactNode;
}
interface Provided {
    madang: Madang;
    onError: (failure: Failed) => void;
}
/** Follows whoever is signed in for as long as it is mounted. On the server it opens nothing. */
export declare function MadangProvider({ client, onError, children }: MadangProviderProps): ReactElement;
export declare function useProvided(): Provided;
export declare function useMadang(): Madang;
export {};
