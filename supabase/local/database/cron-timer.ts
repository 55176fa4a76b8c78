// Runs the jobs of the `cron` stand-in where pg_cron is not installed.
import { Cron } from 'croner';
import type { Sql } from 'postgres';
import { type Log, messageOf } from '../host.ts';
import { OUTLIVES_POSTGRES, withDatabase } from './connect.ts';
import type { Database } from './server.ts';

interface Job {
  jobid: string;
  schedule: string;
  command: string;
}

function nextRun(schedule: string, after: Date): Date | null {
  const seconds = /^(\d+) seconds?$/.exec(schedule)?.[1];
  return seconds
    ? new Date(after.getTime() + Number(seconds) * 1000)
    : new Cron(schedule, { utcOffset: 0 }).nextRun(after);
}

function ask<Result>(url: string, query: (sql: Sql) => Promise<Result>): Promise<Result> {
  return withDatabase(url, query, OUTLIVES_POSTGRES);
}

async function runJob({ url, superuserUrl }: Database, { jobid, command }: Job): Promise<void> {
  const started = new Date();
  const [status, message] = await ask(url, (sql) => sql.unsafe(command)).then(
    (result) => ['succeeded', result.command ?? ''] as const,
    (error: unknown) => ['failed', `ERROR:  ${messageOf(error)}`] as const,
  );
  await ask(
    superuserUrl,
    (sql) => sql`
      insert into cron.job_run_details (jobid, database, username, command, status, return_message, start_time, end_time)
      values (${jobid}, current_database(), 'postgres', ${command}, ${status}, ${message}, ${started}, now())`,
  );
}

/** Returns the function that stops the timer. */
export function startCronTimer(database: Database, log: Log): () => void {
  const lastStart = new Map<string, Date>();
  const running = new Set<string>();

  const consider = async (job: Job, now: Date): Promise<void> => {
    const since = lastStart.get(job.jobid) ?? now;
    lastStart.set(job.jobid, since);
    const due = nextRun(job.schedule, since);
    // As in pg_cron, a job never overlaps itself, and a late run waits.
    if (!due || due > now || running.has(job.jobid)) return;
    lastStart.set(job.jobid, now);
    running.add(job.jobid);
    await runJob(database, job).finally(() => running.delete(job.jobid));
  };
  const tick = async (): Promise<void> => {
    // While Postgres is down, no job is due.
    const jobs = await ask(
      database.superuserUrl,
      (sql) => sql<Job[]>`select jobid, schedule, command from cron.job where active`,
    ).catch((): Job[] => []);
    for (const job of jobs)
      consider(job, new Date()).catch((error: unknown) => log(`cron: ${messageOf(error)}`));
  };

  const timer = setInterval(() => void tick(), 1000);
  return () => clearInterval(timer);
}
