// Generated from client/src by `node client/build.ts`.
import type { Lane, TurnCheck } from './command-kinds.ts';
import type { Request } from './transport.ts';
import type { Answer, Call, CallOptions, Failed, PendingCall } from './types.ts';
export interface CommandPlan {
    call: Call;
    key: string;
    request: Request;
    lane: Lane;
    turnHasPassed: TurnCheck;
}
export declare class Command {
    #private;
    readonly plan: CommandPlan;
    /** By the wall clock, which unlike `performance.now` runs while a phone sleeps. */
    readonly madeAt: number;
    status: PendingCall['status'];
    /** When its callers stop waiting for a server that does not answer. */
    giveUpAt: number;
    /** It has gone unanswered for longer than that. */
    isOverdue: boolean;
    isInFlight: boolean;
    constructor(plan: CommandPlan, onEnd: (answer: Answer) => void);
    /** Fires when it has ended. */
    get signal(): AbortSignal;
    answer({ signal, untilSettled }: CallOptions): Promise<Answer>;
    /** Answers the calls that would not wait. The command itself goes on. */
    giveUp(failure: Failed): void;
    end(outcome: Answer): void;
    /** Until `wake` is called, or for `ms` at most. */
    sleep(ms?: number): Promise<void>;
    wake(): void;
}
