// Who listens to each topic, and who is present on it.
import { randomUUID } from 'node:crypto';
import type { Broadcast, Fields } from './wire.ts';

/** A public and a private topic of one name are separate streams. */
export interface Stream {
  name: string;
  isPrivate: boolean;
}

export interface Member {
  readonly stream: Stream;
  readonly presenceKey: string;
  onBroadcast(message: Broadcast): void;
  onPresenceDiff(diff: Fields): void;
}

type Presences = Record<string, { metas: Fields[] }>;

function keyOf({ name, isPrivate }: Stream): string {
  return `${isPrivate ? 'private' : 'public'}:${name}`;
}

export class Hub {
  readonly #members = new Map<string, Set<Member>>();
  readonly #tracked = new Map<Member, Fields>();

  join(member: Member): void {
    this.#members.set(keyOf(member.stream), this.#on(member.stream).add(member));
  }

  leave(member: Member): void {
    const members = this.#on(member.stream);
    members.delete(member);
    if (members.size === 0) this.#members.delete(keyOf(member.stream));
    this.track(member, undefined);
  }

  broadcast(stream: Stream, message: Broadcast, except?: Member): void {
    for (const member of this.#on(stream)) if (member !== except) member.onBroadcast(message);
  }

  /** Replaces a member's presence; undefined withdraws it. */
  track(member: Member, state: Fields | undefined): void {
    const before = this.#tracked.get(member);
    const after = state && {
      ...state,
      phx_ref: randomUUID(),
      ...(before && { phx_ref_prev: before.phx_ref }),
    };
    if (after) this.#tracked.set(member, after);
    else if (!this.#tracked.delete(member)) return;
    const only = (meta: Fields | undefined): Presences =>
      meta ? { [member.presenceKey]: { metas: [meta] } } : {};
    for (const listener of this.#on(member.stream))
      listener.onPresenceDiff({ joins: only(after), leaves: only(before) });
  }

  presences(stream: Stream): Presences {
    // No prototype, because clients choose the keys.
    const presences = Object.create(null) as Presences;
    for (const member of this.#on(stream)) {
      const meta = this.#tracked.get(member);
      if (meta) (presences[member.presenceKey] ??= { metas: [] }).metas.push(meta);
    }
    return presences;
  }

  #on(stream: Stream): Set<Member> {
    return this.#members.get(keyOf(stream)) ?? new Set();
  }
}
