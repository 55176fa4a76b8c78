// Generated from client/src by `node client/build.ts`.
export { NO_CHAT } from "./chat.js";
export { must } from "./failure.js";
export { createMadang } from "./madang.js";
export { NO_STATE } from "./mirror.js";
