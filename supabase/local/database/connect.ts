// Connections to the local Postgres.
import { setTimeout as sleep } from 'node:timers/promises';
import postgres, { type Sql } from 'postgres';

export function connect(url: string, options: postgres.Options<Record<string, never>> = {}): Sql {
  return postgres(url, { max: 1, onnotice: () => {}, ...options });
}

export async function withDatabase<Result>(
  url: string,
  use: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  const sql = connect(url);
  try {
    return await use(sql);
  } finally {
    await sql.end({ timeout: 0 });
  }
}

/** Waits while the server is absent or still recovering. Any other refusal is an error. */
export async function untilAccepting(url: string, signal?: AbortSignal): Promise<void> {
  for (;;) {
    try {
      await withDatabase(url, (sql) => sql`select`);
      return;
    } catch (error) {
      if (error instanceof postgres.PostgresError && !error.code.startsWith('57P')) throw error;
    }
    await sleep(50, undefined, { signal });
  }
}

/** Waits for Postgres, then holds one idle connection to learn at once when it goes away. */
export async function watchPostgres(url: string, onLost: (reason: string) => void): Promise<void> {
  await untilAccepting(url);
  await connect(url, {
    max_lifetime: null,
    onclose: () => onLost('lost its connection to Postgres'),
  })`select`;
}
