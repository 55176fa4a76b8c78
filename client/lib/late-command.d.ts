// Generated from client/src by `node client/build.ts`.
import type { Command } from './command.ts';
import type { Mirror } from './mirror.ts';
import type { Transport } from './transport.ts';
import type { Failed, MadangOptions } from './types.ts';
export interface LateCommandOwner {
    transport: Transport;
    mirror: Mirror;
    options: MadangOptions;
    /** The server's time, or `-Infinity` while that is unknown. */
    knownTime(): number;
    /** A command has ended with no reply that the state could take, though it may have changed something. */
    onDoubt(): void;
}
export declare function isTooLate(command: Command, owner: LateCommandOwner): boolean;
/** Ends the command if the server can say whether a copy that was sent in time got through. It sends no other. */
export declare function askAfter(command: Command, owner: LateCommandOwner): Promise<Failed | undefined>;
