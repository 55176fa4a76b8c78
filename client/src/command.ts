// One command, from when it is made until its outcome is known, and the calls that wait for that.
import type { Lane, TurnCheck } from './command-kinds.ts';
import { failed } from './failure.ts';
import { letProcessExit } from './timers.ts';
import type { Request } from './transport.ts';
import type { Answer, Call, CallOptions, Failed, PendingCall } from './types.ts';

interface Waiter {
  untilSettled: boolean;
  release(answer: Answer): void;
}

export interface CommandPlan {
  call: Call;
  key: string;
  request: Request;
  lane: Lane;
  turnHasPassed: TurnCheck;
}

export class Command {
  readonly plan: CommandPlan;
  /** By the wall clock, which unlike `performance.now` runs while a phone sleeps. */
  readonly madeAt = Date.now();
  status: PendingCall['status'] = 'waiting';
  /** When its callers stop waiting for a server that does not answer. */
  giveUpAt = 0;
  /** It has gone unanswered for longer than that. */
  isOverdue = false;
  isInFlight = false;
  readonly #ended = new AbortController();
  readonly #waiters = new Set<Waiter>();
  readonly #onEnd: (answer: Answer) => void;
  #wake: (() => void) | undefined;

  constructor(plan: CommandPlan, onEnd: (answer: Answer) => void) {
    this.plan = plan;
    this.#onEnd = onEnd;
  }

  /** Fires when it has ended. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  answer({ signal, untilSettled = false }: CallOptions): Promise<Answer> {
    return new Promise((resolve) => {
      const abort = (): void => this.end(failed('aborted'));
      const waiter: Waiter = {
        untilSettled,
        release: (answer) => {
          this.#waiters.delete(waiter);
          signal?.removeEventListener('abort', abort);
          resolve(answer);
        },
      };
      this.#waiters.add(waiter);
      signal?.addEventListener('abort', abort);
      if (signal?.aborted) abort();
    });
  }

  /** Answers the calls that would not wait. The command itself goes on. */
  giveUp(failure: Failed): void {
    this.isOverdue = true;
    for (const waiter of this.#waiters) if (!waiter.untilSettled) waiter.release({ ...failure, key: this.plan.key });
  }

  end(outcome: Answer): void {
    if (this.signal.aborted) return;
    const answer = outcome.success ? outcome : { ...outcome, key: this.plan.key };
    this.#ended.abort();
    this.wake();
    this.#onEnd(answer);
    for (const waiter of this.#waiters) waiter.release(answer);
  }

  /** Until `wake` is called, or for `ms` at most. */
  sleep(ms?: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = ms === undefined ? undefined : setTimeout(resolve, ms);
      if (timer && this.#waiters.size === 0) letProcessExit(timer);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  wake(): void {
    this.#wake?.();
  }
}
