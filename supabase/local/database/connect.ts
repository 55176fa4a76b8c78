// Connections to the local Postgres.
import { setTimeout as sleep } from 'node:timers/promises';
import postgres, { type Sql } from 'postgres';

type Options = postgres.Options<Record<string, never>>;

/**
 * For a process that must outlive Postgres. If a new connection is lost while postgres.js asks for the
 * array types, the error cannot be caught and ends the process. The price is that arrays do not work.
 */
export const OUTLIVES_POSTGRES: Options = { fetch_types: false };

export function connect(url: string, options: Options = {}): Sql {
  return postgres(url, { max: 1, onnotice: () => {}, ...options });
}

export async function withDatabase<Result>(
  url: string,
  use: (sql: Sql) => Promise<Result>,
  options: Options = {},
): Promise<Result> {
  const sql = connect(url, options);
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
      await withDatabase(url, (sql) => sql`select`, OUTLIVES_POSTGRES);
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
