// Generated from client/src by `node client/build.ts`.
export { type Chat, type ChatState, NO_CHAT } from './chat.ts';
export { must } from './failure.ts';
export type * from '../src/generated/api.ts';
export { createMadang, type Madang } from './madang.ts';
export type { MapWatch, Visitor } from './map.ts';
export { NO_STATE } from './mirror.ts';
export type * from './types.ts';
