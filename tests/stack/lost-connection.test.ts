// The stack's own process goes on when Postgres dies at the first query of a new connection.
import assert from 'node:assert/strict';
import { type AddressInfo, connect, createServer } from 'node:net';
import { after, test, type TestContext } from 'node:test';
import { untilAccepting } from '../../supabase/local/database/connect.ts';
import { startCronTimer } from '../../supabase/local/database/cron-timer.ts';
import { HOST, listen } from '../../supabase/local/host.ts';
import { startPostgres } from '../../supabase/local/stack.ts';
import { eventually } from './fixture.ts';

const READY_FOR_QUERY = Buffer.from('Z\0\0\0\x05I');

const cluster = await startPostgres();
after(cluster.stop);

/** A way to the database that resets its first connection at its first query. */
async function cutOnce(t: TestContext, databaseUrl: string) {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  const seen = { cut: 0, passed: 0 };
  const proxy = createServer((client) => {
    const server = connect(port, HOST);
    let isReady = false;
    server.on('data', (bytes) => {
      isReady ||= bytes.includes(READY_FOR_QUERY);
      client.write(bytes);
    });
    client.on('data', (bytes) => {
      if (isReady && seen.cut === 0) {
        seen.cut++;
        client.resetAndDestroy();
      } else {
        if (isReady) seen.passed++;
        server.write(bytes);
      }
    });
    client.on('error', () => {}).on('close', () => server.destroy());
    server.on('error', () => {}).on('close', () => client.destroy());
  });
  await listen(proxy, 0);
  t.after(() => proxy.close());
  url.port = `${(proxy.address() as AddressInfo).port}`;
  return { url: url.href, seen };
}

test('the wait for Postgres tries again', async (t) => {
  const { url, seen } = await cutOnce(t, cluster.url);
  await untilAccepting(url);
  assert.equal(seen.cut, 1);
  assert.ok(seen.passed > 0);
});

test('the timer that stands in for pg_cron looks for jobs again', async (t) => {
  const database = await cluster.createDatabase();
  const { url, seen } = await cutOnce(t, database.superuserUrl);
  t.after(startCronTimer({ ...database, superuserUrl: url }, () => {}));
  await eventually(() => seen.passed > 0);
  assert.equal(seen.cut, 1);
});
