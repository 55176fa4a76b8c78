// pg_net's background worker: sends each committed request once, and records the outcome.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Sql } from 'postgres';
import { messageOf } from '../host.ts';

interface Queued {
  id: string;
  method: string;
  url: string;
  params: Record<string, string> | null;
  headers: Record<string, string> | null;
  body: string | null;
  timeout_milliseconds: number;
}

type Outcome = Record<string, string | number | boolean | null | Record<string, string>>;

const BATCH = 200;
const POLL_MS = 200;

async function send({
  method,
  url,
  params,
  headers,
  body,
  timeout_milliseconds,
}: Queued): Promise<Outcome> {
  const signal = AbortSignal.timeout(Math.max(timeout_milliseconds, 0));
  try {
    const target = new URL(url);
    for (const [name, value] of Object.entries(params ?? {}))
      target.searchParams.append(name, value);
    const response = await fetch(target, { method, headers: headers ?? {}, body, signal });
    return {
      status_code: response.status,
      content_type: response.headers.get('content-type'),
      headers: Object.fromEntries(response.headers),
      // Postgres text cannot hold a NUL.
      content: (await response.text()).replaceAll('\0', ''),
      timed_out: false,
    };
  } catch (error) {
    return { timed_out: signal.aborted, error_msg: messageOf((error as Error).cause ?? error) };
  }
}

async function deliver(sql: Sql, request: Queued): Promise<void> {
  await sql`insert into net._http_response ${sql({ id: request.id, ...(await send(request)) })}`;
  await sql`delete from net._http_response where created < now() - interval '6 hours'`;
}

export async function sendQueuedRequests(sql: Sql): Promise<never> {
  for (;;) {
    const batch = await sql<Queued[]>`
      delete from net.http_request_queue
      where id in (select id from net.http_request_queue order by id limit ${BATCH})
      returning id, method, url, params, headers, convert_from(body, 'UTF8') as body, timeout_milliseconds`;
    for (const request of batch) void deliver(sql, request);
    await sleep(POLL_MS);
  }
}
