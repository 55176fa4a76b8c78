// The project's one URL: a proxy to each part, and the playground's files.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { Agent, createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { extname, join, posix } from 'node:path';
import { type Duplex, pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { answerPreflight, CORS_HEADERS, isPreflight } from './cors.ts';
import { HOST, listen, origin } from './host.ts';

export interface FrontDoor {
  url: string;
  /** Until a prefix has a route, it answers 503 like a part that is down. */
  route(prefix: Prefix, upstreamUrl: string): void;
  close(): Promise<void>;
}

const PREFIXES = ['/rest/v1', '/auth/v1', '/realtime/v1', '/functions/v1'] as const;
type Prefix = (typeof PREFIXES)[number];

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.map': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ico': 'image/x-icon',
  '.woff2': 'font/woff2',
};

function pathOf(incoming: IncomingMessage): string {
  return incoming.url?.split('?')[0] ?? '/';
}

function prefixOf(incoming: IncomingMessage): Prefix | undefined {
  const path = `${pathOf(incoming)}/`;
  return PREFIXES.find((prefix) => path.startsWith(`${prefix}/`));
}

/** Hosted, the functions are not behind Supabase's gateway, so here too they must answer for CORS themselves. */
function isForWorkers(incoming: IncomingMessage): boolean {
  return prefixOf(incoming) === '/functions/v1';
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json', ...CORS_HEADERS });
  response.end(JSON.stringify(body));
}

function unavailable(response: ServerResponse): void {
  if (response.headersSent) response.destroy();
  else sendJson(response, 503, { message: 'This part of the local stack is down.' });
}

function forward(
  incoming: IncomingMessage,
  body: Buffer,
  response: ServerResponse,
  port: number,
  agent: Agent,
): void {
  const { method, url: path } = incoming;
  const headers = { ...incoming.headers, connection: 'keep-alive' };
  delete headers.expect;
  const outgoing = request({ host: HOST, port, method, path, headers, agent }, (reply) => {
    const { connection: _connection, 'keep-alive': _keepAlive, ...replyHeaders } = reply.headers;
    response.writeHead(
      reply.statusCode ?? 502,
      isForWorkers(incoming) ? replyHeaders : { ...replyHeaders, ...CORS_HEADERS },
    );
    pipeline(reply, response, () => {});
  });
  outgoing.on('error', () => {
    if (response.headersSent || response.destroyed) return;
    // workerd closes a kept-alive connection without notice when a Worker leaves a body unread.
    if (outgoing.reusedSocket) forward(incoming, body, response, port, agent);
    else unavailable(response);
  });
  // As on Cloudflare, a caller who leaves may cancel the work.
  response.once('close', () => response.writableFinished || outgoing.destroy());
  outgoing.end(body);
}

function tunnel(incoming: IncomingMessage, socket: Duplex, head: Buffer, port: number): void {
  const upstream = connect({ host: HOST, port, noDelay: true });
  const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  upstream.write(`${incoming.method} ${incoming.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
  upstream.write(head);
  pipeline(socket, upstream, socket, () => {
    upstream.destroy();
    socket.destroy();
  });
}

/** Of Cloudflare's `_headers` file, as much as the playground uses: one rule, for every path. */
async function headersIn(root: string): Promise<Record<string, string>> {
  const rules = await readFile(join(root, '_headers'), 'utf8').catch(() => '');
  return Object.fromEntries(
    [...rules.matchAll(/^ +([\w-]+): (.*)$/gm)].map(([, name, value]) => [name, value]),
  );
}

async function sendFile(response: ServerResponse, root: string, path: string): Promise<void> {
  try {
    // Resolving against "/" first keeps ".." inside the root.
    const file = join(
      root,
      posix.resolve('/', decodeURIComponent(path), path.endsWith('/') ? 'index.html' : ''),
    );
    const content = await readFile(file);
    const type = CONTENT_TYPES[extname(file)] ?? 'application/octet-stream';
    const headers = {
      ...(await headersIn(root)),
      'content-type': type,
      'cache-control': 'no-cache',
    };
    response.writeHead(200, headers).end(content);
  } catch {
    sendJson(response, 404, { message: 'Not found.' });
  }
}

export async function openFrontDoor(
  port: number,
  playgroundDir: string,
  publishableKey: string,
): Promise<FrontDoor> {
  const ports = new Map<Prefix | undefined, number>();
  // workerd drops a connection after five idle seconds; we let go of it first.
  const agent = new Agent({ keepAlive: true, timeout: 4000 });
  const server = createServer({ keepAliveTimeout: 120_000 });
  await listen(server, port);
  const url = origin((server.address() as AddressInfo).port);

  const answer = async (incoming: IncomingMessage, response: ServerResponse): Promise<void> => {
    const prefix = prefixOf(incoming);
    const upstream = ports.get(prefix);
    if (isPreflight(incoming) && !isForWorkers(incoming)) answerPreflight(incoming, response);
    else if (upstream) forward(incoming, await buffer(incoming), response, upstream, agent);
    else if (prefix) unavailable(response);
    else if (pathOf(incoming) === '/config.json')
      sendJson(response, 200, { supabaseUrl: url, publishableKey });
    else await sendFile(response, playgroundDir, pathOf(incoming));
  };
  server.on(
    'request',
    (incoming, response) => void answer(incoming, response).catch(() => unavailable(response)),
  );

  const tunnels = new Set<Duplex>();
  server.on('upgrade', (incoming, socket, head) => {
    const upstream = ports.get(prefixOf(incoming));
    if (!upstream) return void socket.destroy();
    tunnels.add(socket.once('close', () => tunnels.delete(socket)));
    tunnel(incoming, socket, head, upstream);
  });

  const close = async (): Promise<void> => {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    for (const socket of tunnels) socket.destroy();
    agent.destroy();
    await closed;
  };
  return {
    url,
    route: (prefix, upstreamUrl) => void ports.set(prefix, Number(new URL(upstreamUrl).port)),
    close,
  };
}
