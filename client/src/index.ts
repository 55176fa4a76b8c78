export { type Chat, type ChatState, NO_CHAT } from './chat.ts';
export { must } from './failure.ts';
export type * from './generated/api.ts';
export { createMadang, type Madang } from './madang.ts';
export type { MapWatch, Visitor } from './map.ts';
export { NO_STATE } from './mirror.ts';
export type * from './types.ts';
