// Flattens a schema into the plain shapes that it allows, so that two ways of writing it come out the same.
import { type Document, type Keywords, resolve, type Schema } from './document.ts';

export interface Shape {
  /** Undefined allows any. */
  type?: string;
  /** The one value that it allows. Each member of an enum is a shape of its own. */
  value?: unknown;
  properties: Record<string, Schema>;
  required: string[];
  additionalProperties: Schema;
  items: Schema;
  /** The keywords in LIMITS, and `default`. */
  limits: Record<string, unknown>;
}

export const LOWER_LIMITS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
export const UPPER_LIMITS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];
const LIMITS = [...LOWER_LIMITS, ...UPPER_LIMITS, 'pattern', 'format', 'default'];
const STRUCTURE = ['$ref', 'allOf', 'anyOf', 'oneOf', 'type', 'const', 'enum'];
const CONTENT = ['properties', 'required', 'additionalProperties', 'items'];
const NOTES = ['title', 'description', 'examples', 'deprecated'];
const KNOWN = new Set([...LIMITS, ...STRUCTURE, ...CONTENT, ...NOTES]);

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

/** Whether every value of the type `inner` is of the type `outer`. */
export function includesType(outer: string | undefined, inner: string | undefined): boolean {
  return outer === undefined || outer === inner || (outer === 'number' && inner === 'integer');
}

/** The shapes that a schema's own keywords allow, before its references and combinations. */
function ownShapes(schema: Keywords): Shape[] {
  const { properties = {}, required = [], additionalProperties = true, items = true } = schema;
  const limits = Object.fromEntries(Object.entries(schema).filter(([key]) => LIMITS.includes(key)));
  const common = { properties, required, additionalProperties, items, limits };
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (!values) return [schema.type].flat().map((type) => ({ ...common, type }));
  return values.map((value) =>
    value === null ? { ...common, type: 'null' } : { ...common, type: typeOf(value), value },
  );
}

function bothSchemas(a: Schema = true, b: Schema = true): Schema {
  if (a === true || b === true) return a === true ? b : a;
  return { allOf: [a, b] };
}

function bothLimits(a: Shape['limits'], b: Shape['limits']): Shape['limits'] {
  const limits = { ...a, ...b };
  for (const key of Object.keys(a).filter((key) => key in b)) {
    if (LOWER_LIMITS.includes(key)) limits[key] = Math.max(Number(a[key]), Number(b[key]));
    if (UPPER_LIMITS.includes(key)) limits[key] = Math.min(Number(a[key]), Number(b[key]));
  }
  return limits;
}

/** The shape of the values that fit both, or none if no value does. */
function bothShapes(a: Shape, b: Shape): Shape[] {
  if (!includesType(a.type, b.type) && !includesType(b.type, a.type)) return [];
  if (a.value !== undefined && b.value !== undefined && a.value !== b.value) return [];
  const names = Object.keys({ ...a.properties, ...b.properties });
  const shape = {
    type: includesType(a.type, b.type) ? b.type : a.type,
    value: a.value ?? b.value,
    properties: Object.fromEntries(
      names.map((name) => [name, bothSchemas(a.properties[name], b.properties[name])]),
    ),
    required: [...a.required, ...b.required],
    additionalProperties: bothSchemas(a.additionalProperties, b.additionalProperties),
    items: bothSchemas(a.items, b.items),
    limits: bothLimits(a.limits, b.limits),
  };
  return [shape];
}

export function shapesOf(document: Document, schema: Schema): Shape[] {
  if (typeof schema === 'boolean') return schema ? ownShapes({}) : [];
  // Passing over a keyword could pass over a breach.
  const unknown = Object.keys(schema).find((keyword) => !KNOWN.has(keyword));
  if (unknown) throw new Error(`The comparison does not know the keyword ${unknown} yet.`);

  const flatten = (part: Schema): Shape[] => shapesOf(document, part);
  const conditions = [
    ...(schema.$ref ? [flatten(resolve(document, schema))] : []),
    ...(schema.allOf ?? []).map(flatten),
    ...[schema.anyOf, schema.oneOf].flatMap((parts) => (parts ? [parts.flatMap(flatten)] : [])),
  ];
  return conditions.reduce(
    (shapes, condition) => shapes.flatMap((a) => condition.flatMap((b) => bothShapes(a, b))),
    ownShapes(schema),
  );
}
