// Generated from client/src by `node client/build.ts`.
import { failed } from "./failure.js";
import { letProcessExit } from "./timers.js";
export class Command {
    plan;
    /** By the wall clock, which unlike `performance.now` runs while a phone sleeps. */
    madeAt = Date.now();
    status = 'waiting';
    /** When its callers stop waiting for a server that does not answer. */
    giveUpAt = 0;
    /** It has gone unanswered for longer than that. */
    isOverdue = false;
    isInFlight = false;
    #ended = new AbortController();
    #waiters = new Set();
    #onEnd;
    #wake;
    constructor(plan, onEnd) {
        this.plan = plan;
        this.#onEnd = onEnd;
    }
    /** Fires when it has ended. */
    get signal() {
        return this.#ended.signal;
    }
    answer({ signal, untilSettled = false }) {
        return new Promise((resolve) => {
            const abort = () => this.end(failed('aborted'));
            const waiter = {
                untilSettled,
                release: (answer) => {
                    this.#waiters.delete(waiter);
                    signal?.removeEventListener('abort', abort);
                    resolve(answer);
                },
            };
            this.#waiters.add(waiter);
            signal?.addEventListener('abort', abort);
            if (signal?.aborted)
                abort();
        });
    }
    /** Answers the calls that would not wait. The command itself goes on. */
    giveUp(failure) {
        this.isOverdue = true;
        for (const waiter of this.#waiters)
            if (!waiter.untilSettled)
                waiter.release({ ...failure, key: this.plan.key });
    }
    end(outcome) {
        if (this.signal.aborted)
            return;
        const answer = outcome.success ? outcome : { ...outcome, key: this.plan.key };
        this.#ended.abort();
        this.wake();
        this.#onEnd(answer);
        for (const waiter of this.#waiters)
            waiter.release(answer);
    }
    /** Until `wake` is called, or for `ms` at most. */
    sleep(ms) {
        return new Promise((resolve) => {
            const timer = ms === undefined ? undefined : setTimeout(resolve, ms);
            if (timer && this.#waiters.size === 0)
                letProcessExit(timer);
            this.#wake = () => {
                clearTimeout(timer);
                resolve();
            };
        });
    }
    wake() {
        this.#wake?.();
    }
}
