// All game time comes from `madang.clock()`, so a test passes an hour without waiting for one.
import type { Sql } from 'postgres';

export async function takeClock(sql: Sql) {
  await sql.unsafe(`
    create schema test;
    create table test.clock as select interval '0' as ahead, null::timestamptz as stopped_at;
    create or replace function madang.clock() returns timestamptz language plpgsql set search_path = '' as $$
    begin
      return (select date_trunc('milliseconds', coalesce(stopped_at, clock_timestamp()) + ahead) from test.clock);
    end $$`);
  return {
    /** Moves it on, for every player. */
    pass: (ms: number) => sql`update test.clock set ahead = ahead + ${ms} * interval '1 ms'`,
    /** While `use` runs, only `pass` moves it. */
    async stopped<T>(use: () => Promise<T>) {
      await sql`update test.clock set stopped_at = clock_timestamp()`;
      try {
        return await use();
      } finally {
        await sql`update test.clock set stopped_at = null`;
      }
    },
  };
}
