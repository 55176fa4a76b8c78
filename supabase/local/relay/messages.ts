// Broadcasts that come from the database: live from the write-ahead log, or replayed from the table.
import type { Sql } from 'postgres';
import { connect } from '../database/connect.ts';
import type { Hub } from './hub.ts';
import type { Broadcast } from './wire.ts';

interface Row {
  id: string;
  topic: string;
  extension: string;
  event: string | null;
  payload: unknown;
  private: boolean | null;
}

const REPLAY_LIMIT = 25;
const HOUR_MS = 3_600_000;

/** A temporary replication slot, as on hosted: commit order, at most once, and no lock for the sender. */
export async function streamMessages(databaseUrl: string, hub: Hub): Promise<void> {
  const sql = connect(databaseUrl, { publications: 'supabase_realtime_messages_publication' });
  await sql.subscribe('insert:realtime.messages', (inserted) => {
    const { id, topic, extension, event, payload, private: isPrivate } = inserted as Row;
    if (extension !== 'broadcast' || event === null || payload === null) return;
    const body = { type: 'broadcast', event, payload, meta: { id } };
    hub.broadcast({ name: topic, isPrivate: isPrivate === true }, { body, binary: true });
  });
  setInterval(() => void sql`select local_stack.rotate_message_partitions()`.execute(), HOUR_MS);
}

/** The newest private messages since a time in epoch milliseconds, oldest first. */
export async function replayMessages(
  sql: Sql,
  topic: string,
  since: number,
  limit = REPLAY_LIMIT,
): Promise<Broadcast[]> {
  const rows = await sql<Row[]>`
    select id, event, payload from realtime.messages
    where topic = ${topic} and private and extension = 'broadcast' and event is not null and payload is not null
      and inserted_at >= to_timestamp(${since / 1000})
    order by inserted_at desc
    limit ${Math.max(1, Math.min(Math.trunc(limit), REPLAY_LIMIT))}`;
  return rows.reverse().map(({ id, event, payload }) => ({
    body: { type: 'broadcast', event, payload, meta: { id, replayed: true } },
    binary: false,
  }));
}
