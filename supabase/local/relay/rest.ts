// Realtime's REST broadcast endpoints. What they send is not stored.
import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { Services } from './channel.ts';
import { fields } from './wire.ts';

interface Message {
  topic: string;
  event: string;
  payload: unknown;
  private?: unknown;
}

const ENDPOINT = /^\/realtime\/v1\/api\/broadcast(?:\/([^/]+)\/events\/([^/]+))?$/;

function isMessage(value: unknown): value is Message {
  const { topic, event, payload } = fields(value);
  return (
    typeof topic === 'string' &&
    typeof event === 'string' &&
    payload !== undefined &&
    payload !== null
  );
}

async function readMessages(
  request: IncomingMessage,
  url: URL,
  topic?: string,
  event?: string,
): Promise<unknown> {
  const body = await buffer(request);
  if (topic === undefined || event === undefined)
    return fields(JSON.parse(body.toString())).messages;
  const raw = request.headers['content-type'] === 'application/octet-stream';
  const payload: unknown = raw ? body : JSON.parse(body.toString());
  const isPrivate = url.searchParams.get('private') === 'true';
  return [
    {
      topic: decodeURIComponent(topic),
      event: decodeURIComponent(event),
      payload,
      private: isPrivate,
    },
  ];
}

/** Returns the HTTP status. */
export async function broadcastOverRest(
  request: IncomingMessage,
  url: URL,
  { access, hub }: Services,
): Promise<number> {
  const route = ENDPOINT.exec(url.pathname);
  if (!route || request.method !== 'POST') return 404;
  const keyClaims = access.claimsOfKey(request.headers.apikey ?? url.searchParams.get('apikey'));
  const token = request.headers.authorization?.replace(/^Bearer\s*/i, '');
  const claims = keyClaims && (await access.claimsOfToken(token, keyClaims).catch(() => undefined));
  if (!claims) return 401;

  const [, singleTopic, singleEvent] = route;
  const messages = await readMessages(request, url, singleTopic, singleEvent).catch(
    () => undefined,
  );
  if (!Array.isArray(messages) || !messages.every(isMessage)) return 422;
  for (const { topic, event, payload, private: asked } of messages) {
    const isPrivate = asked === true;
    // The caller is not told of a denial.
    if (isPrivate && !(await access.mayWrite(claims, topic, 'broadcast'))) continue;
    const body = { type: 'broadcast', event, payload };
    hub.broadcast({ name: topic, isPrivate }, { body, binary: singleTopic !== undefined });
  }
  return 202;
}
