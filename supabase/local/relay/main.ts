// The stand-in for Supabase Realtime and for pg_net's sender.
import { createServer, type IncomingMessage } from 'node:http';
import { WebSocketServer } from 'ws';
import { connect, watchPostgres } from '../database/connect.ts';
import { listen, origin } from '../host.ts';
import type { Keys } from '../keys.ts';
import { crash, runPart } from '../part.ts';
import { Access } from './access.ts';
import type { Services } from './channel.ts';
import { Hub } from './hub.ts';
import { streamMessages } from './messages.ts';
import { sendQueuedRequests } from './net.ts';
import { broadcastOverRest } from './rest.ts';
import { serveSocket } from './socket.ts';

export interface RelayConfig {
  port: number;
  /** As a superuser: the relay reads the write-ahead log and acts as each caller's role. */
  databaseUrl: string;
  keys: Keys;
}

/** The largest payload of any hosted plan. */
const MAX_FRAME_BYTES = 3_000_000;

await runPart<RelayConfig>(async ({ port, databaseUrl, keys }) => {
  await watchPostgres(databaseUrl, crash);
  const sql = connect(databaseUrl, { max: 4 });
  const services: Services = { sql, hub: new Hub(), access: new Access(sql, keys) };
  await streamMessages(databaseUrl, services.hub);
  sendQueuedRequests(sql).catch(crash);

  const urlOf = (request: IncomingMessage): URL => new URL(request.url ?? '/', origin(port));
  const server = createServer((request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader(
      'access-control-allow-headers',
      request.headers['access-control-request-headers'] ?? '*',
    );
    if (request.method === 'OPTIONS') response.writeHead(204).end();
    else
      void broadcastOverRest(request, urlOf(request), services).then((status) =>
        response.writeHead(status).end(),
      );
  });

  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  server.on('upgrade', (request, socket, head) => {
    const { pathname, searchParams } = urlOf(request);
    const version = searchParams.get('vsn') ?? '1.0.0';
    const keyClaims = services.access.claimsOfKey(
      searchParams.get('apikey') ?? request.headers['x-api-key'],
    );
    const refuse = (status: string): void =>
      void socket.on('error', () => {}).end(`HTTP/1.1 ${status}\r\n\r\n`);
    if (pathname !== '/realtime/v1/websocket') return refuse('404 Not Found');
    if (!keyClaims) return refuse('401 Unauthorized');
    if (version !== '1.0.0' && version !== '2.0.0') return refuse('400 Bad Request');
    sockets.handleUpgrade(request, socket, head, (client) =>
      serveSocket(client, version, keyClaims, services),
    );
  });
  await listen(server, port);
});
