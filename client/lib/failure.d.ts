// Generated from client/src by `node client/build.ts`.
import type { Failed } from './types.ts';
declare const MESSAGES: {
    unauthorized: string;
    unreachable: string;
    aborted: string;
    expired: string;
    replaced: string;
    outcome_unknown: string;
};
/** It must not ask the player to try again: the first try may have worked. */
export declare const STILL_PENDING = "\uC5F0\uACB0\uC774 \uB04A\uACBC\uC2B5\uB2C8\uB2E4. \uB2E4\uC2DC \uC5F0\uACB0\uB418\uBA74 \uACB0\uACFC\uB97C \uC54C\uB824\uB4DC\uB9BD\uB2C8\uB2E4";
export declare function failed(code: keyof typeof MESSAGES, status?: number): Failed;
/** Whether the request or its reply was lost on the way, so that the same request may work later. */
export declare function isLost({ code, status }: Failed): boolean;
/** Throws a failure as an `Error` with its Korean message. The failure is the error's `cause`. */
export declare function must<Reply extends {
    success: true;
}>(call: Promise<Reply | Failed>): Promise<Reply>;
export {};
