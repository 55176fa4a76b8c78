// Generated from client/src by `node client/build.ts`.
import { failed, isLost } from "./failure.js";
/** After this a player no longer means what they pressed, so the command is only asked after. */
const RESEND_FOR_MS = 5 * 60_000;
/** A copy that was sent last may take this long to be committed. */
const LAST_COPY_MS = 30_000;
/** The server keeps a reply for an hour. After that, not finding one says nothing. */
const REPLY_KEPT_MS = 55 * 60_000;
function turnHasPassed({ plan }, owner) {
    return plan.turnHasPassed(owner.mirror.state, owner.knownTime());
}
function resendForMs({ retryForMs }) {
    const wantedMs = Math.max(RESEND_FOR_MS, retryForMs ?? 0);
    return Math.min(wantedMs, REPLY_KEPT_MS - LAST_COPY_MS);
}
export function isTooLate(command, owner) {
    return turnHasPassed(command, owner) || command.ageMs > resendForMs(owner.options);
}
/** Ends the command if the server can say whether a copy that was sent in time got through. It sends no other. */
export async function askAfter(command, owner) {
    const { transport, options, onDoubt } = owner;
    const { key, request, isKeyReused } = command.plan;
    if (request.attempts === 0 && !isKeyReused)
        return failed('expired');
    // Once its turn has passed, the server refuses a copy that is still on its way.
    const mayYetArrive = !turnHasPassed(command, owner) && command.ageMs < resendForMs(options) + LAST_COPY_MS;
    if (mayYetArrive)
        return undefined;
    const question = { ...transport.prepare('sync', { outcomeOf: key }), caller: request.caller };
    const reply = await transport.attempt(question, command.signal);
    const isForgotten = command.ageMs > REPLY_KEPT_MS;
    if (!reply.success && (isLost(reply) || !isForgotten))
        return reply;
    onDoubt();
    const outcome = reply.success ? reply.outcome : undefined;
    command.end(outcome ?? failed(isForgotten ? 'outcome_unknown' : 'expired'));
    return undefined;
}
