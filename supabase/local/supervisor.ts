// Keeps one process running: starts it, respawns it, and makes sure that it never outlives this one.
import { type ChildProcess, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Log, messageOf } from './host.ts';

export interface Launch {
  /** Spawned detached: it leads its own process group, and Ctrl-C reaches only the stack. */
  child: ChildProcess;
  /** Resolves once the process serves. `exited` aborts if it dies first. */
  serving(exited: AbortSignal): Promise<unknown>;
  lastWords(): string;
}

export interface Program {
  name: string;
  launch(): Launch;
  stopSignal: 'SIGINT' | 'SIGKILL';
  /** How often `start` tries before it gives up. */
  attempts: number;
  /** Ends descendants that have left the process group. */
  beforeKill?(pid: number): Promise<void>;
  log: Log;
}

const RETRY_MS = 250;

/** Signals a process, or a group by its negative id, which may have ended a moment ago. */
export function signal(id: number, name: NodeJS.Signals): void {
  try {
    process.kill(id, name);
  } catch (error) {
    // macOS answers EPERM for a group that holds only zombies.
    if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/** A shell that waits on our pipe. The pipe closes however we die, SIGKILL included. */
function watchdog(pid: number, stopSignal: string): ChildProcess {
  const script = `read -r _; kill -${stopSignal.replace('SIG', '')} -${pid}`;
  return spawn('/bin/sh', ['-c', script], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
}

export class Supervisor {
  readonly #program: Program;
  /** Present from `start` until `kill` or `stop`. */
  #wanted?: AbortController;
  #serving: Promise<void> = Promise.resolve();
  #current?: { pid: number; exit: Promise<void> };

  constructor(program: Program) {
    this.#program = program;
  }

  get wanted(): boolean {
    return this.#wanted !== undefined;
  }

  /** Resolves when the process serves; on one that is being respawned, waits for that. */
  async start(): Promise<void> {
    if (this.#wanted) return this.#serving;
    const wanted = (this.#wanted = new AbortController());
    this.#serving = this.#bringUp(wanted.signal, this.#program.attempts);
    try {
      await this.#serving;
    } catch (error) {
      if (this.#wanted === wanted) await this.stop();
      throw error;
    }
  }

  /** A crash: SIGKILL, and no respawn until `start`. */
  kill(): Promise<void> {
    return this.#end(async (pid) => {
      await this.#program.beforeKill?.(pid);
      signal(-pid, 'SIGKILL');
    });
  }

  stop(): Promise<void> {
    return this.#end(async (pid) => signal(-pid, this.#program.stopSignal));
  }

  async #end(how: (pid: number) => Promise<void>): Promise<void> {
    this.#wanted?.abort(new Error(`${this.#program.name} was stopped while it started`));
    this.#wanted = undefined;
    const current = this.#current;
    if (!current) return;
    await how(current.pid);
    await current.exit;
  }

  async #bringUp(cancelled: AbortSignal, attempts: number): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      cancelled.throwIfAborted();
      try {
        return await this.#launch(cancelled);
      } catch (error) {
        cancelled.throwIfAborted();
        if (attempt >= attempts) throw error;
        if (attempt === this.#program.attempts) this.#program.log(messageOf(error));
      }
      await sleep(RETRY_MS);
    }
  }

  async #launch(cancelled: AbortSignal): Promise<void> {
    const { name, stopSignal, log } = this.#program;
    const { child, serving, lastWords } = this.#program.launch();
    const { pid } = child;
    if (pid === undefined) return new Promise((_, reject) => child.once('error', reject));

    const guard = watchdog(pid, stopSignal);
    const exited = new AbortController();
    const closed = new Promise((resolve) => child.once('close', resolve));
    const exit = new Promise<void>((resolve) => {
      child.once('exit', () => {
        signal(-pid, 'SIGKILL');
        guard.kill('SIGKILL');
        if (this.#current?.pid === pid) this.#current = undefined;
        exited.abort();
        resolve();
      });
    });
    this.#current = { pid, exit };

    try {
      await serving(exited.signal);
    } catch (error) {
      signal(-pid, stopSignal);
      await closed;
      throw new Error(`${name} did not start: ${lastWords() || messageOf(error)}`, {
        cause: error,
      });
    }
    void exit.then(() => {
      if (cancelled.aborted) return;
      log(`${name} exited; starting it again`);
      this.#serving = this.#bringUp(cancelled, Infinity);
      // With no limit on attempts, it fails only by being cancelled.
      this.#serving.catch(() => {});
    });
  }
}
