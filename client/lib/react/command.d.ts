// Generated from client/src by `node client/build.ts`.
import type { Madang } from '../madang.ts';
import type { Body, CallOptions, Exact, Failed, FunctionName, Result } from '../types.ts';
export interface CommandStatus {
    /** Until the outcome of every command sent through this hook is known, which an outage puts off. */
    isPending: boolean;
    /** The latest command's failure, until the next is sent. */
    error: Failed | null;
}
export interface CommandControls<Name extends FunctionName> extends CommandStatus {
    /** Never throws, and never changes. */
    run: <Sent extends Body<Name>>(body: Exact<Sent, Body<Name>>, options?: CallOptions) => Promise<Result<Name, Sent>>;
}
interface Tracker {
    status: CommandStatus;
    track: <Outcome extends {
        success: true;
    } | Failed>(sent: Promise<Outcome>) => Promise<Outcome>;
    /** `madang.call`, tracked until it is settled. */
    call: Madang['call'];
}
export declare function useTracker(): Tracker;
export declare function useCommand<Name extends FunctionName>(name: Name): CommandControls<Name>;
export {};
