// Generated from client/src by `node client/build.ts`.
import { useEffect, useState } from 'react';
import { useMadang } from "./provider.js";
const RETRY_MS = 5000;
export function useCatalog() {
    const madang = useMadang();
    const [status, setStatus] = useState({ catalog: null, error: null });
    useEffect(() => {
        let isMounted = true;
        let retry;
        const load = async () => {
            const result = await madang.catalog();
            if (!isMounted)
                return;
            setStatus(result.success ? { catalog: result, error: null } : { catalog: null, error: result });
            if (!result.success)
                retry = setTimeout(load, RETRY_MS);
        };
        void load();
        return () => {
            isMounted = false;
            clearTimeout(retry);
        };
    }, [madang]);
    return status;
}
