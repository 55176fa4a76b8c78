// Generated from client/src by `node client/build.ts`.
export {};
