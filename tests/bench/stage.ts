// A throwaway stack for one part of the benchmark.
import { connect } from '../../supabase/local/database/connect.ts';
import { type Stack, type StackOptions, startStack } from '../../supabase/local/stack.ts';
import type { Json } from '../support/player.ts';
import { startProxy } from '../support/proxy.ts';
import type { Stage } from './scenes.ts';

export async function onStage<T>(
  options: StackOptions,
  use: (stage: Stage, stack: Stack) => Promise<T>,
) {
  const stack = await startStack({ rateLimit: false, ...options });
  const sql = connect(stack.env.DATABASE_URL, { max: 2 });
  try {
    await sql`select cron.unschedule(jobname) from cron.job`;
    // One player here does the work of thousands. The limits are still checked, and never reached.
    await sql`update madang.settings set bytes_per_hour = 1e15, bytes_per_day = 1e15, lines_per_10_seconds = 1e6, lines_per_minute = 1e6`;
    return await use({ env: stack.env, sql }, stack);
  } finally {
    await sql.end({ timeout: 0 });
    await stack.stop();
  }
}

export interface Exchange {
  rpc: string;
  args: Json;
  answer: string;
  ms: number;
}

export type Recorder = (work: () => Promise<unknown>) => Promise<Exchange[]>;

/** The same, with a way to record what the Workers and the Data API say to each other. */
export async function onRecordedStage<T>(
  use: (stage: Stage, record: Recorder, stack: Stack) => Promise<T>,
) {
  let exchanges: Exchange[] = [];
  let proxy: Awaited<ReturnType<typeof startProxy>> | undefined;
  const dataApiUrl = async (url: string) => {
    proxy = await startProxy(url, async (call, forward) => {
      const started = performance.now();
      const answer = await forward(call);
      exchanges.push({
        rpc: call.path.split('/').at(-1)!,
        args: JSON.parse(`${call.body}`),
        answer: `${answer.body}`,
        ms: performance.now() - started,
      });
      return answer;
    });
    return proxy.url;
  };
  const record: Recorder = async (work) => {
    exchanges = [];
    await work();
    return exchanges.splice(0);
  };
  return onStage({ dataApiUrl }, (stage, stack) => use(stage, record, stack)).finally(() =>
    proxy?.stop(),
  );
}
