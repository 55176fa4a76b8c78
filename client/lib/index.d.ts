// Generated from ../src by `node client/build.ts`.
export type * from '../src/generated/api.ts';
export { createMadang, type Madang } from './madang.ts';
export type { MapWatch, Visitor } from './map.ts';
export { NO_STATE } from './mirror.ts';
export type * from './types.ts';
