// Names each way in which today's OpenAPI document would break a client of a released one.
import { isDeepStrictEqual } from 'node:util';
import { type Document, type Message, type Operation, resolve } from './document.ts';
import { type Direction, SchemaComparison } from './schemas.ts';

/** No path refers to these: events come over Realtime, and a failure's `code` is an open string. */
const UNREFERENCED = ['StreamEvent', 'MapEvent', 'RefusalCode'];

/**
 * The document does not say which action gets which reply. Each of these answers only the action
 * that came with it, so a client from before that never meets it.
 */
const REPLIES_TO_NEW_ACTIONS = ['ChatHistory'];

function withoutNewActionsReplies(today: Document, released: Document): Document {
  const unmet = REPLIES_TO_NEW_ACTIONS.filter((name) => !(name in released.components.schemas));
  const schemas = { ...today.components.schemas };
  for (const name of unmet) schemas[name] = false;
  return { ...today, components: { ...today.components, schemas } };
}

/** The codes of a status other than 200 are in its description alone, ahead of any explanation. */
function faultCodes({ description = '' }: Message): string[] {
  const heading = description.split(/[:.]/)[0]!;
  return [...heading.matchAll(/`(\w+)`/g)].map(([, code]) => code!);
}

class DocumentComparison {
  #released: Document;
  #today: Document;
  #schemas: Record<Direction, SchemaComparison>;

  constructor(released: Document, today: Document) {
    this.#released = released;
    this.#today = today;
    this.#schemas = {
      request: new SchemaComparison(released, today, 'request'),
      reply: new SchemaComparison(released, today, 'reply'),
    };
  }

  servers(): string[] {
    return this.#released.servers
      .filter(({ url }) => !this.#today.servers.some((server) => server.url === url))
      .map(({ url }) => `the server ${url} is gone`);
  }

  operations(): string[] {
    return Object.entries(this.#released.paths).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, old]) => {
        const at = `${method.toUpperCase()} ${path}`;
        const now = this.#today.paths[path]?.[method];
        if (!now) return [`${at} is gone`];
        return [
          ...(isDeepStrictEqual(old.security, now.security) ? [] : [`${at} needs another token`]),
          ...this.#parameters(old, now, at),
          ...this.#body(old, now, `${at} request`),
          ...this.#responses(old, now, at),
        ];
      }),
    );
  }

  unreferenced(): string[] {
    return UNREFERENCED.flatMap((name) => {
      const now = this.#today.components.schemas[name];
      if (!now) return [`${name} is gone`];
      return this.#schemas.reply.breaches(this.#released.components.schemas[name]!, now, name);
    });
  }

  #parameters(old: Operation, now: Operation, at: string): string[] {
    const byName = (document: Document, { parameters = [] }: Operation) =>
      new Map(
        parameters.map((it) => resolve(document, it)).map((it) => [`${it.in} ${it.name}`, it]),
      );
    const [olds, nows] = [byName(this.#released, old), byName(this.#today, now)];
    const changed = [...olds].flatMap(([name, { schema }]) => {
      const heir = nows.get(name);
      if (!heir) return [`${at} ${name} is gone`];
      return this.#schemas.request.breaches(schema, heir.schema, `${at} ${name}`);
    });
    const demanded = [...nows]
      .filter(([name, { required }]) => required && !olds.get(name)?.required)
      .map(([name]) => `${at} ${name} is now required`);
    return [...changed, ...demanded];
  }

  #body({ requestBody: old = {} }: Operation, { requestBody: now = {} }: Operation, at: string) {
    const [released, today] = [resolve(this.#released, old), resolve(this.#today, now)];
    const demanded = today.required && !released.required ? [`${at} now needs a body`] : [];
    return [...demanded, ...this.#content('request', released, today, at)];
  }

  #responses(old: Operation, now: Operation, operation: string): string[] {
    return Object.entries(old.responses).flatMap(([status, response]) => {
      const at = `${operation} ${status}`;
      const heir = now.responses[status];
      if (!heir) return [`${at} is gone`];
      const [released, today] = [resolve(this.#released, response), resolve(this.#today, heir)];
      const codes = status === '200' ? [] : faultCodes(released);
      const lost = codes.filter((code) => !faultCodes(today).includes(code));
      return [
        ...lost.map((code) => `${at} has lost the code ${code}`),
        ...this.#content('reply', released, today, at),
      ];
    });
  }

  #content(direction: Direction, old: Message, now: Message, at: string): string[] {
    return Object.entries(old.content ?? {}).flatMap(([mediaType, { schema }]) => {
      const heir = now.content?.[mediaType];
      if (!heir) return [`${at} is no longer ${mediaType}`];
      return this.#schemas[direction].breaches(schema, heir.schema, `${at} `);
    });
  }
}

export function apiBreaches(released: Document, today: Document): string[] {
  const comparison = new DocumentComparison(released, withoutNewActionsReplies(today, released));
  return [...comparison.servers(), ...comparison.operations(), ...comparison.unreferenced()];
}
