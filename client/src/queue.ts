// Sends a player's commands in the order made, and sees each through until its outcome is known.
import { isSkirmishMove, type Lane, turnOf } from './command-kinds.ts';
import { Command } from './command.ts';
import { failed, isLost, STILL_PENDING } from './failure.ts';
import type { Mirror } from './mirror.ts';
import { DEFAULT_RETRY_FOR_MS, retryDelayMs, type Transport } from './transport.ts';
import type { Answer, Call, CallOptions, Failed, MadangOptions } from './types.ts';

/** After this a player no longer means what they pressed, so the command is only asked after. */
const RESEND_FOR_MS = 5 * 60_000;
/** A copy that was sent last may take this long to be committed. */
const LAST_COPY_MS = 30_000;
/** The server keeps a reply for an hour. After that, not finding one says nothing. */
const REPLY_KEPT_MS = 55 * 60_000;

/** How a command's reply came. */
export interface Delivery {
  /** The mirror's, from before the first attempt. */
  ticket: number;
  /** `performance.now()` then. */
  sentAt: number;
  /** It may be a stored reply, and describe a state that has passed. */
  mayBeOld: boolean;
}

export interface QueueOwner {
  transport: Transport;
  mirror: Mirror;
  options: MadangOptions;
  /** The server's time, or `-Infinity` while that is unknown. */
  knownTime(): number;
  /** Runs before the next command is judged, so that the state is current by then. */
  onAnswer(call: Call, answer: Answer, delivery: Delivery): void;
  /** A command that was overdue has ended. */
  onSettled(call: Call, answer: Answer): void;
}

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).reduce((key, part) => key + part.toString(16).padStart(8, '0'), '');
}

/** Whether a failure says what became of the command. A limit or a proxy says nothing of an earlier copy. */
function isFinal(failure: Failed, { status }: Command): boolean {
  return !isLost(failure) && !(status === 'unsettled' && (failure.status === 429 || failure.code === 'unreachable'));
}

export class CommandQueue {
  readonly #owner: QueueOwner;
  #commands: Command[] = [];

  constructor(owner: QueueOwner) {
    this.#owner = owner;
  }

  get isBusy(): boolean {
    return this.#commands.length > 0;
  }

  send(call: Call, lane: Lane, options: CallOptions): Promise<Answer> {
    const command = this.#repeatedBy(call, options.key) ?? this.#add(call, lane, options.key);
    command.giveUpAt = performance.now() + (this.#owner.options.retryForMs ?? DEFAULT_RETRY_FOR_MS);
    const answer = command.answer(options);
    command.wake();
    return answer;
  }

  /** Tries the unsettled commands now, as when another player has signed in. */
  hurry(): void {
    for (const command of this.#commands) command.wake();
  }

  /** A player who presses again, long after nothing seemed to happen, still means it once. */
  #repeatedBy(call: Call, key: string | undefined): Command | undefined {
    const json = JSON.stringify(call.body);
    return this.#commands.find(({ plan, isOverdue }) => {
      return plan.request.name === call.name && plan.request.json === json && (key ? key === plan.key : isOverdue);
    });
  }

  #add(call: Call, lane: Lane, chosenKey: string | undefined): Command {
    const { transport, mirror } = this.#owner;
    const key = chosenKey ?? newKey();
    const request = transport.prepare(call.name, call.body, key);
    const plan = { call, key, lane, request, turnHasPassed: turnOf(call, mirror.state) };
    const command: Command = new Command(plan, (answer) => this.#remove(command, answer));
    this.#commands.push(command);
    for (const earlier of this.#commands) if (!earlier.isInFlight && this.#isReplaced(earlier)) earlier.end(failed('replaced'));
    this.#publish();
    void this.#deliver(command, chosenKey !== undefined).catch((error: unknown) => {
      // It must not hold up those behind it.
      console.error(error);
      command.end(failed('outcome_unknown'));
    });
    return command;
  }

  #remove(command: Command, answer: Answer): void {
    this.#commands = this.#commands.filter((other) => other !== command);
    this.#publish();
    this.#wakeWaiting();
    if (command.isOverdue) this.#owner.onSettled(command.plan.call, answer);
  }

  #publish(): void {
    this.#owner.mirror.set({ pending: this.#commands.map(({ plan, status }) => ({ ...plan.call, key: plan.key, status })) });
  }

  #wakeWaiting(): void {
    for (const command of this.#commands) if (command.status === 'waiting') command.wake();
  }

  #isReplaced(command: Command): boolean {
    const latest = this.#commands.findLast(({ plan }) => isSkirmishMove(plan.call));
    return isSkirmishMove(command.plan.call) && command !== latest;
  }

  /** Its lane, first to last. What a player who has signed out left behind holds up nobody else. */
  #lineOf({ plan: { lane, request } }: Command): Command[] {
    return this.#commands.filter(({ plan }) => plan.lane === lane && (plan.request.caller ?? request.caller) === request.caller);
  }

  /** Returns whether there was anything to wait for. */
  async #waitInLine(command: Command): Promise<boolean> {
    const isBehind = (): boolean => !command.signal.aborted && this.#lineOf(command)[0] !== command;
    await this.#owner.transport.identify(command.plan.request);
    this.#wakeWaiting();
    const hasWaited = isBehind();
    while (isBehind()) await command.sleep();
    return hasWaited;
  }

  async #deliver(command: Command, hasChosenKey: boolean): Promise<void> {
    const { mirror, onAnswer } = this.#owner;
    const hasWaited = await this.#waitInLine(command);
    const [ticket, sentAt] = [mirror.ticket(), performance.now()];
    for (let failures = 0; !command.signal.aborted; failures++) {
      // One that goes out at once is the server's to judge: it knows better than the state.
      const isTooLate = (hasWaited || failures > 0) && this.#isTooLate(command);
      const answer = isTooLate ? await this.#findOutcome(command) : await this.#attempt(command);
      if (command.signal.aborted) return;
      if (answer.success || isFinal(answer, command)) {
        const mayBeOld = hasChosenKey || failures > 0;
        // The state has moved on from a reply that had to be looked up.
        onAnswer(command.plan.call, isTooLate ? failed('expired') : answer, { ticket, sentAt, mayBeOld });
        return command.end(answer);
      }
      if (this.#isReplaced(command)) return command.end(failed('replaced'));
      this.#setStatus(command, 'unsettled');
      this.#giveUpWhereDue(command, answer);
      if (!command.signal.aborted) await command.sleep(retryDelayMs(failures));
    }
  }

  #setStatus(command: Command, status: Command['status']): void {
    command.status = status;
    this.#publish();
  }

  async #attempt(command: Command): Promise<Answer> {
    command.isInFlight = true;
    if (command.status === 'waiting') this.#setStatus(command, 'sent');
    const answer = await this.#owner.transport.attempt(command.plan.request, command.signal);
    command.isInFlight = false;
    return answer;
  }

  #turnHasPassed({ plan }: Command): boolean {
    return plan.turnHasPassed(this.#owner.mirror.state, this.#owner.knownTime());
  }

  #isTooLate(command: Command): boolean {
    return this.#turnHasPassed(command) || Date.now() - command.madeAt > this.#resendForMs();
  }

  #resendForMs(): number {
    return Math.min(Math.max(RESEND_FOR_MS, this.#owner.options.retryForMs ?? 0), REPLY_KEPT_MS - LAST_COPY_MS);
  }

  /** Asks whether a copy that was sent in time got through, without sending another. */
  async #findOutcome(command: Command): Promise<Answer> {
    const { transport } = this.#owner;
    const { key, request } = command.plan;
    if (request.attempts === 0) return failed('expired');
    const ageMs = Date.now() - command.madeAt;
    // Once its turn has passed, the server refuses a copy that is still on its way.
    const mayYetArrive = !this.#turnHasPassed(command) && ageMs < this.#resendForMs() + LAST_COPY_MS;
    if (mayYetArrive) return failed('unreachable');
    const question = { ...transport.prepare('sync', { outcomeOf: key }), caller: request.caller };
    const reply = await transport.attempt(question, command.signal);
    if (!reply.success) return reply;
    return reply.outcome ?? failed(ageMs < REPLY_KEPT_MS ? 'expired' : 'outcome_unknown');
  }

  /** The first in line may have happened, so it stays. Those behind it were never sent, and can simply fail. */
  #giveUpWhereDue(first: Command, failure: Failed): void {
    for (const command of this.#lineOf(first).filter(({ giveUpAt }) => performance.now() >= giveUpAt)) {
      if (command === first) command.giveUp({ ...failure, message: STILL_PENDING, pending: true });
      else command.end(failed('unreachable'));
    }
  }
}
