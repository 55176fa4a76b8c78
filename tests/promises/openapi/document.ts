// As much of OpenAPI 3.1 as Madang's document uses.

export type Schema = boolean | Keywords;

export interface Keywords {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
  items?: Schema;
  [limitOrNote: string]: unknown;
}

/** A request's body, or a response. */
export interface Message {
  description?: string;
  required?: boolean;
  content?: Record<string, { schema: Schema }>;
}

export interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  schema: Schema;
}

export interface Operation {
  parameters?: Parameter[];
  requestBody?: Message;
  responses: Record<string, Message>;
  security?: object[];
}

export interface Document {
  servers: { url: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

/** What `node` refers to, or `node` itself if it is no reference. */
export function resolve<Node extends object>(document: Document, node: Node): Node {
  if (!('$ref' in node)) return node;
  const steps = String(node.$ref).split('/').slice(1);
  const target = steps.reduce<unknown>((parent, step) => Object(parent)[step], document);
  if (target === undefined) throw new Error(`The document has no ${node.$ref}.`);
  return target as Node;
}
