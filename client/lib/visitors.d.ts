// Generated from client/src by `node client/build.ts`.
import type { Result } from './types.ts';
export interface Visitor {
    userId: string;
    characterName: string;
}
export interface VisitorOwner {
    readNames(playerIds: string[]): Promise<Result<'social'>>;
    show(visitors: Visitor[]): void;
    stopped: AbortSignal;
}
export declare class Visitors {
    #private;
    constructor(owner: VisitorOwner);
    take(presences: object[]): void;
    /** After a block or its undoing, which changes whom the server names. */
    askAgain(): void;
    retry(): void;
}
