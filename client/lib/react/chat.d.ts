// Generated from client/src by `node client/build.ts`.
import { type ChatState } from '../chat.ts';
import type { Result } from '../types.ts';
import { type CommandStatus } from './command.ts';
export interface ChatControls extends ChatState, CommandStatus {
    /** What the player typed: `/w name text` whispers, `/r text` replies, and the rest is said. */
    send: (line: string) => Promise<Result<'chat'>>;
}
/** The chat of whichever map the player is on, and their whispers. Any number of components share one channel. */
export declare function useChat(): ChatControls;
