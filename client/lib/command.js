// Generated from client/src by `node client/build.ts`.
import { failed } from "./failure.js";
import { letProcessExit } from "./timers.js";
export class Command {
    plan;
    /** What its caller gets. */
    answer;
    status = 'waiting';
    /** It has gone unanswered past `giveUpAt`. */
    isOverdue = false;
    isInFlight = false;
    /** Its player has signed out, so the app is not told how it ended. */
    isLeftBehind = false;
    /** By the wall clock, which unlike `performance.now` runs while a phone sleeps. */
    #madeAt = Date.now();
    #ended = new AbortController();
    #onEnd;
    #resolve;
    #wake;
    constructor(plan, onEnd) {
        this.plan = plan;
        this.#onEnd = onEnd;
        this.answer = new Promise((resolve) => (this.#resolve = resolve));
        plan.options.signal?.addEventListener('abort', this.#abort);
    }
    /** Fires when it has ended. */
    get signal() {
        return this.#ended.signal;
    }
    get ageMs() {
        return Date.now() - this.#madeAt;
    }
    get isAwaited() {
        return this.#resolve !== undefined;
    }
    /** Answers a caller who would not wait. The command itself goes on. */
    giveUp(failure) {
        this.isOverdue = true;
        if (!this.plan.options.untilSettled)
            this.#release({ ...failure, key: this.plan.key });
    }
    end(outcome) {
        if (this.signal.aborted)
            return;
        const answer = outcome.success ? outcome : { ...outcome, key: this.plan.key };
        this.#ended.abort();
        this.wake();
        this.#onEnd(answer);
        this.#release(answer);
    }
    /** Until `wake` is called, or for `ms` at most. A sleep in the background does not keep a Node program alive. */
    sleep(timeout) {
        return new Promise((resolve) => {
            const timer = timeout && setTimeout(resolve, timeout.ms);
            if (timer && timeout.inBackground)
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
    #abort = () => this.end(failed('aborted'));
    #release(answer) {
        this.plan.options.signal?.removeEventListener('abort', this.#abort);
        this.#resolve?.(answer);
        this.#resolve = undefined;
    }
}
