// A dump's matches have deadlines, so the game's time stands still at the dump until a test moves it.
import type { Sql } from 'postgres';
import { takeClock } from '../../support/clock.ts';

export type Clock = Awaited<ReturnType<typeof takeClock>>;

/** May be called again, as it must be after a migration that could have replaced `madang.clock()`. */
export async function stopClockAt(sql: Sql, time: string): Promise<Clock> {
  await sql`select cron.unschedule(jobname) from cron.job`;
  await sql`drop schema if exists test cascade`;
  const clock = await takeClock(sql);
  await sql`update test.clock set stopped_at = ${time}`;
  return clock;
}
