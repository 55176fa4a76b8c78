// One call to a function, tried again under the same key until it is answered.
import { backoffMs } from './backoff.ts';
import { notify } from './notify.ts';
import type { CallOptions, Failed, FunctionName, MadangOptions, Reply, Supabase } from './types.ts';

export type Answer = Reply<FunctionName> | Failed;

const MESSAGES = {
  unauthorized: '로그인이 필요합니다',
  unreachable: '서버에 연결할 수 없습니다. 잠시 후 다시 시도해주세요',
  aborted: '요청을 취소했습니다',
};

function failed(code: keyof typeof MESSAGES, status = 0): Failed {
  return { success: false, code, message: MESSAGES[code], status };
}

function isPassing(status: number): boolean {
  return status === 0 || status >= 502;
}

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).reduce((key, part) => key + part.toString(16).padStart(8, '0'), '');
}

/** Runs `use` with a signal that also fires after `ms`. `AbortSignal.any` is too new for some phones. */
async function within<T>(ms: number, outer: AbortSignal | undefined, use: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, outer?.aborted ? 0 : ms);
  outer?.addEventListener('abort', abort);
  try {
    return await use(controller.signal);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', abort);
  }
}

function pause(ms: number, signal: AbortSignal | undefined): Promise<unknown> {
  return within(ms, signal, (over) => new Promise((resolve) => over.addEventListener('abort', resolve)));
}

export class Transport {
  readonly #supabase: Supabase;
  readonly #options: MadangOptions;
  readonly #url: string;
  #calls = 0;

  constructor(supabase: Supabase, options: MadangOptions) {
    const { origin, pathname } = new URL(options.functionsUrl);
    this.#url = origin + (pathname.replace(/\/+$/, '') || '/functions/v1');
    this.#supabase = supabase;
    this.#options = options;
  }

  async send(name: FunctionName, body: unknown, { key: chosenKey, signal }: CallOptions = {}): Promise<Answer> {
    const { retryForMs = 30_000, onTraffic } = this.#options;
    const [id, json, giveUpAt] = [++this.#calls, JSON.stringify(body), performance.now() + retryForMs];
    const key = chosenKey ?? (name === 'sync' ? undefined : newKey());
    let caller: string | undefined;
    let hasRefreshed = false;

    for (let attempt = 1; !signal?.aborted; attempt++) {
      const { data: { session }, error } = await this.#supabase.auth.getSession();
      caller ??= session?.user.id;
      // Auth being out of reach is worth a retry. A retry as whoever signed in meanwhile is not.
      if (session ? session.user.id !== caller : !error) return { ...failed('unauthorized', 401), key };

      const sentAt = performance.now();
      notify(onTraffic, { kind: 'request', id, name, body, attempt, key });
      const answer = session ? await this.#post(name, json, session.access_token, key, signal) : failed('unreachable');
      const status = answer.success ? 200 : answer.status;
      notify(onTraffic, { kind: 'reply', id, name, body: answer, status, ms: performance.now() - sentAt });
      if (answer.success) return answer;

      if (status === 401 && !hasRefreshed) {
        // A device whose clock is slow takes an expired token for a good one.
        hasRefreshed = true;
        if (!(await this.#supabase.auth.refreshSession()).error) continue;
      }
      if (!isPassing(status) || performance.now() >= giveUpAt) return { ...answer, key };
      await pause(backoffMs(attempt - 1, 200, 4000), signal);
    }
    return { ...failed('aborted'), key };
  }

  async #post(name: string, body: string, token: string, key: string | undefined, outer?: AbortSignal): Promise<Answer> {
    const { fetch = globalThis.fetch, timeoutMs = 15_000 } = this.#options;
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...(key && { 'idempotency-key': key }) };
    try {
      return await within(timeoutMs, outer, async (signal) => {
        const response = await fetch(`${this.#url}/${name}`, { method: 'POST', headers, body, signal });
        const { status } = response;
        const answer = (await response.json().catch(() => null)) as Answer | null;
        if (answer?.success === true) return answer;
        if (answer?.success === false) return { ...answer, status };
        // A proxy's own page, or a 200 that was cut short.
        return failed('unreachable', response.ok ? 0 : status);
      });
    } catch {
      return failed('unreachable');
    }
  }
}
