// Generated from client/src by `node client/build.ts`.
/** The server's time, which a device's own clock may be hours away from. */
export declare class ServerClock {
    #private;
    now(): number;
    /** The same, but no deadline has passed by it until the server has been heard from. */
    known(): number;
    /**
     * The server read its clock between `askedAt` and now. The estimate moves only as far as that requires,
     * so a slow reply does not jolt it, and it errs on the late side, so no deadline is visited early.
     */
    observe(serverTime: number, askedAt: number): void;
}
