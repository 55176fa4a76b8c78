// Generated from client/src by `node client/build.ts`.
import type { Lane, TurnCheck } from './command-kinds.ts';
import type { Request } from './transport.ts';
import type { Answer, Call, CallOptions, Failed, PendingCall } from './types.ts';
export interface CommandPlan {
    call: Call;
    request: Request;
    key: string;
    /** The key is the app's or an earlier command's, so the server may know it already. */
    isKeyReused: boolean;
    lane: Lane;
    turnHasPassed: TurnCheck;
    /** By `performance.now`: when its caller stops waiting for a server that does not answer. */
    giveUpAt: number;
    options: CallOptions;
}
export declare class Command {
    #private;
    readonly plan: CommandPlan;
    /** What its caller gets. */
    readonly answer: Promise<Answer>;
    status: PendingCall['status'];
    /** It has gone unanswered past `giveUpAt`. */
    isOverdue: boolean;
    isInFlight: boolean;
    /** Its player has signed out, so the app is not told how it ended. */
    isLeftBehind: boolean;
    constructor(plan: CommandPlan, onEnd: (answer: Answer) => void);
    /** Fires when it has ended. */
    get signal(): AbortSignal;
    get ageMs(): number;
    get isAwaited(): boolean;
    /** Answers a caller who would not wait. The command itself goes on. */
    giveUp(failure: Failed): void;
    end(outcome: Answer): void;
    /** Until `wake` is called, or for `ms` at most. A sleep in the background does not keep a Node program alive. */
    sleep(timeout?: {
        ms: number;
        inBackground: boolean;
    }): Promise<void>;
    wake(): void;
}
