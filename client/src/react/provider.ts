import {
  createContext,
  createElement,
  type ReactElement,
  type ReactNode,
  useContext,
  useEffect,
  useMemo,
} from 'react';
import type { Madang } from '../madang.ts';
import type { Failed } from '../types.ts';
import { useLatest } from './latest.ts';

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

const MadangContext = createContext<Provided | null>(null);

/** Follows whoever is signed in for as long as it is mounted. On the server it opens nothing. */
export function MadangProvider({ client, onError, children }: MadangProviderProps): ReactElement {
  const report = useLatest(onError);
  const value = useMemo(() => ({ madang: client, onError: report }), [client, report]);
  useEffect(() => client.connect(), [client]);
  return createElement(MadangContext.Provider, { value }, children);
}

export function useProvided(): Provided {
  const provided = useContext(MadangContext);
  if (!provided) throw new Error("madang/react's hooks need a <MadangProvider> above them");
  return provided;
}

export function useMadang(): Madang {
  return useProvided().madang;
}
