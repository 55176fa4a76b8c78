// Generated from client/src by `node client/build.ts`.
import { type Lane } from './command-kinds.ts';
import { type LateCommandOwner } from './late-command.ts';
import type { Answer, Call, CallOptions } from './types.ts';
/** How a command's reply came. */
export interface Delivery {
    /** The mirror's, from before the first attempt. */
    ticket: number;
    /** `performance.now()` then. */
    sentAt: number;
    /** It may be a stored reply, and describe a state that has passed. */
    mayBeOld: boolean;
}
export interface QueueOwner extends LateCommandOwner {
    /** Runs before the next command is judged, so that the state is current by then. */
    onAnswer(call: Call, answer: Answer, delivery: Delivery): void;
    /** A command that was overdue has ended. */
    onSettled(call: Call, answer: Answer): void;
}
export declare class CommandQueue {
    #private;
    constructor(owner: QueueOwner);
    get isBusy(): boolean;
    send(call: Call, lane: Lane, options: CallOptions): Promise<Answer>;
    /** What one player left behind is neither sent as the next, nor shown to them. */
    dropAllBut(playerId: string | undefined): void;
}
