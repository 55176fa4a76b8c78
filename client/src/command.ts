// One command, from when it is made until its outcome is known.
import type { Lane, TurnCheck } from './command-kinds.ts';
import { failed } from './failure.ts';
import { letProcessExit } from './timers.ts';
import type { Request } from './transport.ts';
import type { Answer, Call, CallOptions, Failed, PendingCall } from './types.ts';

export interface CommandPlan {
  call: Call;
  request: Request;
  key: string;
  /** The key is the app's or an earlier command's, so the server may know it already. */
  isKeyReused: boolean;
  lane: Lane;
  turnHasPassed: TurnCheck;
  /** By `performance.now`: when its caller stops waiting for a server that does not answer. */
  giveUpAt: number;
  options: CallOptions;
}

export class Command {
  readonly plan: CommandPlan;
  /** What its caller gets. */
  readonly answer: Promise<Answer>;
  status: PendingCall['status'] = 'waiting';
  /** It has gone unanswered past `giveUpAt`. */
  isOverdue = false;
  isInFlight = false;
  /** Its player has signed out, so the app is not told how it ended. */
  isLeftBehind = false;
  /** By the wall clock, which unlike `performance.now` runs while a phone sleeps. */
  readonly #madeAt = Date.now();
  readonly #ended = new AbortController();
  readonly #onEnd: (answer: Answer) => void;
  #resolve: ((answer: Answer) => void) | undefined;
  #wake: (() => void) | undefined;

  constructor(plan: CommandPlan, onEnd: (answer: Answer) => void) {
    this.plan = plan;
    this.#onEnd = onEnd;
    this.answer = new Promise((resolve) => (this.#resolve = resolve));
    plan.options.signal?.addEventListener('abort', this.#abort);
  }

  /** Fires when it has ended. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  get ageMs(): number {
    return Date.now() - this.#madeAt;
  }

  get isAwaited(): boolean {
    return this.#resolve !== undefined;
  }

  /** Answers a caller who would not wait. The command itself goes on. */
  giveUp(failure: Failed): void {
    this.isOverdue = true;
    if (!this.plan.options.untilSettled) this.#release({ ...failure, key: this.plan.key });
  }

  end(outcome: Answer): void {
    if (this.signal.aborted) return;
    const answer = outcome.success ? outcome : { ...outcome, key: this.plan.key };
    this.#ended.abort();
    this.wake();
    this.#onEnd(answer);
    this.#release(answer);
  }

  /** Until `wake` is called, or for `ms` at most. A sleep in the background does not keep a Node program alive. */
  sleep(timeout?: { ms: number; inBackground: boolean }): Promise<void> {
    return new Promise((resolve) => {
      const timer = timeout && setTimeout(resolve, timeout.ms);
      if (timer && timeout.inBackground) letProcessExit(timer);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  wake(): void {
    this.#wake?.();
  }

  readonly #abort = (): void => this.end(failed('aborted'));

  #release(answer: Answer): void {
    this.plan.options.signal?.removeEventListener('abort', this.#abort);
    this.#resolve?.(answer);
    this.#resolve = undefined;
  }
}
