// Compares a released schema with today's. A request may only widen. A reply may gain fields, enum
// values and tagged variants, and may lose nothing but null.
import { isDeepStrictEqual } from 'node:util';
import type { Document, Schema } from './document.ts';
import { includesType, LOWER_LIMITS, type Shape, shapesOf, UPPER_LIMITS } from './shapes.ts';

export type Direction = 'request' | 'reply';

/** The fields by which a client tells the variants of a union apart. */
const TAGS = ['success', 'action', 'type'];

function fewest(lists: string[][]): string[] {
  return lists.reduce((best, list) => (list.length < best.length ? list : best));
}

function narrowedLimits({ limits: old }: Shape, { limits: now, type }: Shape): string[] {
  const isNarrower = ([key, limit]: [string, unknown]): boolean => {
    if (LOWER_LIMITS.includes(key)) return Number(limit) > Number(old[key] ?? -Infinity);
    if (UPPER_LIMITS.includes(key)) return Number(limit) < Number(old[key] ?? Infinity);
    // A number's format only names the Rust type.
    return key !== 'default' && type === 'string' && limit !== old[key];
  };
  const narrowed = Object.entries(now).filter(isNarrower);
  const keepsDefault = old.default == null || isDeepStrictEqual(old.default, now.default);
  return [
    ...narrowed.map(([key, limit]) => `now has the ${key} ${limit}`),
    ...(keepsDefault ? [] : ['has another default']),
  ];
}

export class SchemaComparison {
  #released: Document;
  #today: Document;
  #direction: Direction;

  constructor(released: Document, today: Document, direction: Direction) {
    this.#released = released;
    this.#today = today;
    this.#direction = direction;
  }

  breaches(released: Schema, today: Schema, at: string): string[] {
    if (released === true && (today === true || this.#direction === 'reply')) return [];
    const olds = shapesOf(this.#released, released);
    const nows = shapesOf(this.#today, today);
    const pairs = olds.flatMap((old) =>
      nows
        .filter((now) => this.#correspond(old, now))
        .map((now) => ({ old, now, found: this.#shapeBreaches(old, now, at + this.#tagOf(old)) })),
    );

    const lost = olds.flatMap((old) => {
      const heirs = pairs.filter((pair) => pair.old === old);
      if (heirs.length > 0) return fewest(heirs.map(({ found }) => found));
      if (this.#direction === 'reply' && old.type === 'null') return [];
      if (old.value !== undefined) return [`${at} has lost the value ${old.value}`];
      const tag = this.#tagOf(old);
      return [tag ? `${at}${tag} is gone` : `${at} can no longer be any ${old.type ?? 'value'}`];
    });
    if (this.#direction === 'request') return lost;

    const unexpected = nows.flatMap((now) => {
      const sources = pairs.filter((pair) => pair.now === now);
      if (sources.length > 0) return fewest(sources.map(({ found }) => found));
      const isAddition = olds.some((old) => includesType(old.type, now.type));
      return isAddition ? [] : [`${at} may now be ${now.type ?? 'anything'}`];
    });
    return [...new Set([...lost, ...unexpected])];
  }

  #tagValues(document: Document, shape: Shape, tag: string): unknown[] {
    return shapesOf(document, shape.properties[tag] ?? false).map(({ value }) => value);
  }

  #tags(old: Shape): [name: string, value: unknown][] {
    return TAGS.flatMap((name) => {
      const [value, ...others] = this.#tagValues(this.#released, old, name);
      return value !== undefined && others.length === 0 ? [[name, value]] : [];
    });
  }

  #tagOf(old: Shape): string {
    return this.#tags(old)
      .map(([name, value]) => `{${name}: ${value}}`)
      .join('');
  }

  /** Whether `now` is today's form of `old`, however well it keeps to it. */
  #correspond(old: Shape, now: Shape): boolean {
    const [outer, inner] = this.#direction === 'request' ? [now, old] : [old, now];
    return (
      includesType(outer.type, inner.type) &&
      (outer.value === undefined || outer.value === inner.value) &&
      this.#tags(old).every(([name, value]) =>
        this.#tagValues(this.#today, now, name).includes(value),
      )
    );
  }

  #shapeBreaches(old: Shape, now: Shape, at: string): string[] {
    const limits = this.#direction === 'request' ? narrowedLimits(old, now) : [];
    return [
      ...limits.map((problem) => `${at} ${problem}`),
      ...(old.type === 'array' ? this.breaches(old.items, now.items, `${at}[]`) : []),
      ...(old.type === 'object' ? this.#fieldBreaches(old, now, at) : []),
    ];
  }

  #fieldBreaches(old: Shape, now: Shape, at: string): string[] {
    const fields = Object.entries(old.properties).flatMap(([name, schema]) => {
      const heir = now.properties[name] ?? now.additionalProperties;
      const isGone = !(name in now.properties) && typeof heir === 'boolean';
      return isGone ? [`${at}.${name} is gone`] : this.breaches(schema, heir, `${at}.${name}`);
    });
    const others = old.additionalProperties
      ? this.breaches(old.additionalProperties, now.additionalProperties, `${at}.*`)
      : [];
    const presence =
      this.#direction === 'request'
        ? now.required
            .filter((name) => !old.required.includes(name))
            .map((name) => `${at}.${name} is now required`)
        : old.required
            .filter((name) => !now.required.includes(name))
            .map((name) => `${at}.${name} may now be absent`);
    return [...fields, ...others, ...presence];
  }
}
