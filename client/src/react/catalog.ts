import { useEffect, useState } from 'react';
import type { Catalog } from '../generated/api.ts';
import type { Failed } from '../types.ts';
import { useMadang } from './provider.ts';

const RETRY_MS = 5000;

export interface CatalogStatus {
  /** Null until it has come. */
  catalog: Catalog | null;
  /** Why it has not. The hook keeps trying. */
  error: Failed | null;
}

export function useCatalog(): CatalogStatus {
  const madang = useMadang();
  const [status, setStatus] = useState<CatalogStatus>({ catalog: null, error: null });
  useEffect(() => {
    let isMounted = true;
    let retry: ReturnType<typeof setTimeout> | undefined;
    const load = async (): Promise<void> => {
      const result = await madang.catalog();
      if (!isMounted) return;
      setStatus(
        result.success ? { catalog: result, error: null } : { catalog: null, error: result },
      );
      if (!result.success) retry = setTimeout(load, RETRY_MS);
    };
    void load();
    return () => {
      isMounted = false;
      clearTimeout(retry);
    };
  }, [madang]);
  return status;
}
