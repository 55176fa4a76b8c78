// Generated from client/src by `node client/build.ts`.
/** `endedId` is the id of the fight, once it is over. */
export declare function useClosedFight(endedId: string | undefined): {
    isClosed: boolean;
    close: () => void;
};
