// Sends a player's commands in the order made, and sees each through until its outcome is known.
import type { Session } from '@supabase/supabase-js';
import { isSkirmishMove, type Lane, turnOf } from './command-kinds.ts';
import { Command } from './command.ts';
import { failed, isLost, STILL_PENDING } from './failure.ts';
import { askAfter, isTooLate, type LateCommandOwner } from './late-command.ts';
import { DEFAULT_RETRY_FOR_MS, retryDelayMs } from './transport.ts';
import type { Answer, Call, CallOptions, Failed } from './types.ts';

/** A command that goes out within this time is the server's to judge, which knows better than the state. */
const AT_ONCE_MS = 250;

/** How a command's reply came. */
export interface Delivery {
  /** The mirror's, from before the first attempt. */
  ticket: number;
  /** `performance.now()` then. */
  sentAt: number;
  /** It may be a stored reply, and describe a state that has passed. */
  mayBeOld: boolean;
}

export interface QueueOwner extends LateCommandOwner {
  /** Runs before the next command is judged, so that the state is current by then. */
  onAnswer(call: Call, answer: Answer, delivery: Delivery): void;
  /** A command that was overdue has ended. */
  onSettled(call: Call, answer: Answer): void;
}

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
function newKey(): string {
  return crypto
    .getRandomValues(new Uint32Array(4))
    .reduce((key, part) => key + part.toString(16).padStart(8, '0'), '');
}

/** A limit, a proxy, a bad token or a fault says nothing of whether an earlier copy got through. */
function isFinal(failure: Failed, { status }: Command): boolean {
  const isSilentOnEarlier =
    failure.code === 'unreachable' || [401, 429, 500].includes(failure.status);
  return !isLost(failure) && !(status === 'unsettled' && isSilentOnEarlier);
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
    const { transport, mirror } = this.#owner;
    const { retryForMs = DEFAULT_RETRY_FOR_MS } = this.#owner.options;
    if (options.signal?.aborted) return Promise.resolve(failed('aborted'));
    const reusedKey = options.key ?? this.#keyOfFirstPress(call, lane);
    const key = reusedKey ?? newKey();
    const command: Command = new Command(
      {
        call,
        lane,
        key,
        options,
        request: transport.prepare(call.name, call.body, key),
        isKeyReused: reusedKey !== undefined,
        turnHasPassed: turnOf(call, mirror.state),
        giveUpAt: performance.now() + retryForMs,
      },
      (answer) => this.#remove(command, answer),
    );

    this.#commands.push(command);
    for (const earlier of this.#commands) {
      if (!earlier.isInFlight && this.#isReplaced(earlier)) earlier.end(failed('replaced'));
      // Somebody waits for it again.
      else if (!earlier.isAwaited) earlier.wake();
    }
    this.#publish();
    void this.#deliver(command).catch((error: unknown) => {
      // It must not hold up those behind it.
      console.error(error);
      command.end(failed('outcome_unknown'));
    });
    return command.answer;
  }

  /** What one player left behind is neither sent as the next, nor shown to them. */
  dropAllBut(playerId: string | undefined): void {
    for (const command of this.#commands) {
      if ((command.plan.request.caller ?? playerId) === playerId) continue;
      command.isLeftBehind = true;
      command.end(failed('unauthorized'));
    }
  }

  /** A player who presses again, long after nothing seemed to happen and with nothing between, means it once. */
  #keyOfFirstPress({ name, body }: Call, lane: Lane): string | undefined {
    const line = this.#line(lane);
    const [first, last] = [line[0], line.at(-1)];
    const isRepeat =
      first?.isOverdue &&
      first.plan.request.name === name &&
      first.plan.request.json === JSON.stringify(body);
    return isRepeat && last?.plan.key === first.plan.key ? first.plan.key : undefined;
  }

  #line(lane: Lane): Command[] {
    return this.#commands.filter(({ plan }) => plan.lane === lane);
  }

  #remove(command: Command, answer: Answer): void {
    this.#commands = this.#commands.filter((other) => other !== command);
    this.#publish();
    this.#line(command.plan.lane)[0]?.wake();
    if (command.isOverdue && !command.isLeftBehind)
      this.#owner.onSettled(command.plan.call, answer);
  }

  #publish(): void {
    this.#owner.mirror.set({
      pending: this.#commands.map(({ plan, status }) => ({ ...plan.call, key: plan.key, status })),
    });
  }

  #setStatus(command: Command, status: Command['status']): void {
    command.status = status;
    this.#publish();
  }

  #isReplaced(command: Command): boolean {
    if (!isSkirmishMove(command.plan.call)) return false;
    return command !== this.#commands.findLast(({ plan }) => isSkirmishMove(plan.call));
  }

  async #deliver(command: Command): Promise<void> {
    const { transport, mirror } = this.#owner;
    const { lane, request, isKeyReused } = command.plan;
    const isBehind = (): boolean => !command.signal.aborted && this.#line(lane)[0] !== command;
    const wasBehind = isBehind();
    if (wasBehind) await transport.identify(request);
    while (isBehind()) await command.sleep();

    const ticket = mirror.ticket();
    const sentAt = performance.now();
    for (let failures = 0; !command.signal.aborted; failures++) {
      const isRetry = failures > 0;
      const delivery = { ticket, sentAt, mayBeOld: isKeyReused || isRetry };
      const failure = await this.#sendOrAskAfter(command, delivery, wasBehind || isRetry);
      if (command.signal.aborted) return;
      if (failure && isFinal(failure, command)) return command.end(failure);
      if (this.#isReplaced(command)) return command.end(failed('replaced'));
      if (request.attempts > 0) this.#setStatus(command, 'unsettled');
      this.#giveUpWhereDue(command, failure ?? failed('unreachable'));
      const inBackground = !this.#line(lane).some(({ isAwaited }) => isAwaited);
      if (!command.signal.aborted)
        await command.sleep({ ms: retryDelayMs(failures), inBackground });
    }
  }

  async #sendOrAskAfter(
    command: Command,
    delivery: Delivery,
    wasHeldUp: boolean,
  ): Promise<Failed | undefined> {
    const session = await this.#owner.transport.identify(command.plan.request);
    if ('code' in session) return session;
    // Refreshing a token takes time, so the turn is looked at afterwards.
    const hasWaited = wasHeldUp || command.ageMs > AT_ONCE_MS;
    if (hasWaited && isTooLate(command, this.#owner)) return askAfter(command, this.#owner);
    return this.#attempt(command, session, delivery);
  }

  /** Ends the command if the game answers. Otherwise returns what went wrong. */
  async #attempt(
    command: Command,
    session: Session,
    delivery: Delivery,
  ): Promise<Failed | undefined> {
    const { call, request } = command.plan;
    command.isInFlight = true;
    if (command.status === 'waiting') this.#setStatus(command, 'sent');
    const answer = await this.#owner.transport.attempt(request, command.signal, session);
    command.isInFlight = false;
    if (!answer.success && answer.status !== 200) return answer;
    if (!command.signal.aborted) this.#owner.onAnswer(call, answer, delivery);
    command.end(answer);
    return undefined;
  }

  /** The first in line may have happened, so it stays. One that was never sent can simply fail. */
  #giveUpWhereDue(first: Command, failure: Failed): void {
    const stillPending: Failed = { ...failure, message: STILL_PENDING, pending: true };
    const isInDoubt = first.status === 'unsettled';
    const due = this.#line(first.plan.lane).filter(
      ({ plan }) => performance.now() >= plan.giveUpAt,
    );
    for (const command of due) {
      if (!isInDoubt || command.plan.key !== first.plan.key) command.end(failed('unreachable'));
      else if (command === first) command.giveUp(stillPending);
      // A second press, which the first will answer for.
      else if (!command.plan.options.untilSettled) command.end(stillPending);
    }
  }
}
