// Generated from client/src by `node client/build.ts`.
import { createContext, createElement, useContext, useEffect, useMemo, } from 'react';
import { useLatest } from "./latest.js";
const MadangContext = createContext(null);
/** Follows whoever is signed in for as long as it is mounted. On the server it opens nothing. */
export function MadangProvider({ client, onError, children }) {
    const report = useLatest(onError);
    const value = useMemo(() => ({ madang: client, onError: report }), [client, report]);
    useEffect(() => client.connect(), [client]);
    return createElement(MadangContext.Provider, { value }, children);
}
export function useProvided() {
    const provided = useContext(MadangContext);
    if (!provided)
        throw new Error("madang/react's hooks need a <MadangProvider> above them");
    return provided;
}
export function useMadang() {
    return useProvided().madang;
}
