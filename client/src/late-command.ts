// A command that has waited too long is not sent again. The server is asked what came of it.
import type { Command } from './command.ts';
import { failed, isLost } from './failure.ts';
import type { Mirror } from './mirror.ts';
import type { Transport } from './transport.ts';
import type { Failed, MadangOptions } from './types.ts';

/** After this a player no longer means what they pressed, so the command is only asked after. */
const RESEND_FOR_MS = 5 * 60_000;
/** A copy that was sent last may take this long to be committed. */
const LAST_COPY_MS = 30_000;
/** The server keeps a reply for an hour. After that, not finding one says nothing. */
const REPLY_KEPT_MS = 55 * 60_000;

export interface LateCommandOwner {
  transport: Transport;
  mirror: Mirror;
  options: MadangOptions;
  /** The server's time, or `-Infinity` while that is unknown. */
  knownTime(): number;
  /** A command has ended with no reply that the state could take, though it may have changed something. */
  onDoubt(): void;
}

function turnHasPassed({ plan }: Command, owner: LateCommandOwner): boolean {
  return plan.turnHasPassed(owner.mirror.state, owner.knownTime());
}

function resendForMs({ retryForMs }: MadangOptions): number {
  const wantedMs = Math.max(RESEND_FOR_MS, retryForMs ?? 0);
  return Math.min(wantedMs, REPLY_KEPT_MS - LAST_COPY_MS);
}

export function isTooLate(command: Command, owner: LateCommandOwner): boolean {
  return turnHasPassed(command, owner) || command.ageMs > resendForMs(owner.options);
}

/** Ends the command if the server can say whether a copy that was sent in time got through. It sends no other. */
export async function askAfter(
  command: Command,
  owner: LateCommandOwner,
): Promise<Failed | undefined> {
  const { transport, options, onDoubt } = owner;
  const { key, request, isKeyReused } = command.plan;
  if (request.attempts === 0 && !isKeyReused) return failed('expired');
  // Once its turn has passed, the server refuses a copy that is still on its way.
  const mayYetArrive =
    !turnHasPassed(command, owner) && command.ageMs < resendForMs(options) + LAST_COPY_MS;
  if (mayYetArrive) return undefined;

  const question = { ...transport.prepare('sync', { outcomeOf: key }), caller: request.caller };
  const reply = await transport.attempt(question, command.signal);
  const isForgotten = command.ageMs > REPLY_KEPT_MS;
  if (!reply.success && (isLost(reply) || !isForgotten)) return reply;
  onDoubt();
  const outcome = reply.success ? reply.outcome : undefined;
  command.end(outcome ?? failed(isForgotten ? 'outcome_unknown' : 'expired'));
  return undefined;
}
