// Generated from client/src by `node client/build.ts`.
import type { ChatMessage } from '../src/generated/api.ts';
import type { Result } from './types.ts';
export type HistoryPage = Result<'chat', {
    action: 'history';
}>;
export interface LineOwner {
    readPage(page: {
        limit: number;
        before?: number | null;
    }): Promise<HistoryPage>;
    /** The lines from before the watch. */
    onHistory(lines: ChatMessage[]): void;
    onHistoryFailed(): void;
    onLine(line: ChatMessage, via: 'realtime' | 'sync'): void;
}
export declare class MapLines {
    #private;
    constructor(owner: LineOwner);
    get mayMissLines(): boolean;
    hear(line: ChatMessage): void;
    /** The socket may be down. */
    lose(): void;
    catchUp(): void;
}
