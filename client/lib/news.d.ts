// Generated from client/src by `node client/build.ts`.
import type { News } from './mirror.ts';
import type { Answer, FunctionName } from './types.ts';
export declare function newsIn<Name extends FunctionName>(name: Name, answer: Answer<Name>): News;
