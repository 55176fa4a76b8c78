// Realtime's two wire formats: JSON objects (1.0.0), and JSON arrays with binary broadcasts (2.0.0).
export type Version = '1.0.0' | '2.0.0';
export type Fields = Record<string, unknown>;

export interface Frame {
  joinRef: string | null;
  ref: string | null;
  topic: string;
  event: string;
  payload: Fields;
}

export interface Broadcast {
  /** `{type, event, payload, meta?}`. A raw payload is a Buffer. */
  body: Fields;
  /** Whether a 2.0.0 socket gets it as a binary frame. */
  binary: boolean;
}

const CLIENT_BROADCAST = 3;
const SERVER_BROADCAST = 4;
const RAW = 0;
const JSON_ENCODED = 1;

/** The value if it is a JSON object, otherwise an empty one. */
export function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
    ? (value as Fields)
    : {};
}

/** Throws on a malformed frame, as does `decodeBinary`. */
export function decodeText(text: string, version: Version): Frame {
  const parsed: unknown = JSON.parse(text);
  const named = fields(parsed);
  const [joinRef, ref, topic, event, payload] =
    version === '2.0.0'
      ? (parsed as unknown[])
      : [named.join_ref, named.ref, named.topic, named.event, named.payload];
  if (typeof topic !== 'string' || typeof event !== 'string')
    throw new Error('a frame needs a topic and an event');
  return {
    joinRef: (joinRef ?? null) as string | null,
    ref: (ref ?? null) as string | null,
    topic,
    event,
    payload: fields(payload),
  };
}

export function decodeBinary(data: Buffer): Frame {
  if (data.readUInt8(0) !== CLIENT_BROADCAST) throw new Error('unknown kind of binary frame');
  let offset = 7;
  const next = (lengthAt: number): string =>
    data.toString('utf8', offset, (offset += data.readUInt8(lengthAt)));
  const [joinRef, ref, topic, event] = [next(1), next(2), next(3), next(4)];
  // The metadata, which the relay has no use for.
  next(5);
  const bytes = data.subarray(offset);
  const payload: unknown =
    data.readUInt8(6) === JSON_ENCODED ? JSON.parse(bytes.toString()) : bytes;
  return {
    joinRef: joinRef || null,
    ref: ref || null,
    topic,
    event: 'broadcast',
    payload: { type: 'broadcast', event, payload },
  };
}

export function encodeText(
  { joinRef, ref, topic, event, payload }: Frame,
  version: Version,
): string {
  return JSON.stringify(
    version === '2.0.0'
      ? [joinRef, ref, topic, event, payload]
      : { join_ref: joinRef, ref, topic, event, payload },
  );
}

/** Undefined when this version cannot carry the message. */
export function encodeBroadcast(
  topic: string,
  { body, binary }: Broadcast,
  version: Version,
): string | Buffer | undefined {
  const raw = Buffer.isBuffer(body.payload) ? body.payload : undefined;
  if (binary && version === '2.0.0') {
    const header = [topic, String(body.event), body.meta ? JSON.stringify(body.meta) : ''].map(
      (text) => Buffer.from(text),
    );
    if (header.some(({ length }) => length > 255)) return undefined;
    const lengths = Buffer.from([
      SERVER_BROADCAST,
      ...header.map(({ length }) => length),
      raw ? RAW : JSON_ENCODED,
    ]);
    return Buffer.concat([lengths, ...header, raw ?? Buffer.from(JSON.stringify(body.payload))]);
  }
  return raw
    ? undefined
    : encodeText({ joinRef: null, ref: null, topic, event: 'broadcast', payload: body }, version);
}
