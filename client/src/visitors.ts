// Who is on a map. Presence holds whatever its sender chose, so only its ids are used, and the server names them.
import { oneAtATime, pause } from './timers.ts';
import type { Result } from './types.ts';

const MOST_NAMES_AT_ONCE = 200;
/** Someone who keeps appearing under new ids must not make everyone on the map keep asking. */
const MS_BETWEEN_ASKS = 2000;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export interface Visitor {
  userId: string;
  characterName: string;
}

export interface VisitorOwner {
  readNames(playerIds: string[]): Promise<Result<'social'>>;
  show(visitors: Visitor[]): void;
  stopped: AbortSignal;
}

function isVisitor(presence: object): presence is Visitor {
  const { userId, characterName } = presence as Partial<Record<keyof Visitor, unknown>>;
  return typeof userId === 'string' && UUID.test(userId) && typeof characterName === 'string';
}

export class Visitors {
  readonly #owner: VisitorOwner;
  /** By id, so that a player with two tabs open counts once. */
  #claimed = new Map<string, string>();
  /** Null for an id that the server would not name. */
  readonly #names = new Map<string, string | null>();

  constructor(owner: VisitorOwner) {
    this.#owner = owner;
  }

  take(presences: object[]): void {
    const claims = presences.filter(isVisitor);
    this.#claimed = new Map(claims.map(({ userId, characterName }) => [userId, characterName]));
    for (const id of this.#names.keys()) if (!this.#claimed.has(id)) this.#names.delete(id);
    this.#show();
    this.retry();
  }

  /** After a block or its undoing, which changes whom the server names. */
  askAgain(): void {
    this.#names.clear();
    this.retry();
  }

  retry(): void {
    if (this.#unnamed().length > 0) this.#ask();
  }

  #unnamed(): string[] {
    return [...this.#claimed.keys()].filter((id) => !this.#names.has(id));
  }

  readonly #ask = oneAtATime(async () => {
    const ids = this.#unnamed().slice(0, MOST_NAMES_AT_ONCE);
    if (ids.length === 0 || this.#owner.stopped.aborted) return;
    const answer = await this.#owner.readNames(ids);
    for (const id of ids) {
      if (answer.success)
        this.#names.set(id, answer.players?.find((it) => it.id === id)?.name ?? null);
      // Someone who is not signed in cannot ask, and has only the visitors' own word.
      else if (answer.code === 'unauthorized') this.#names.set(id, this.#claimed.get(id) ?? null);
    }
    this.#show();
    await pause(MS_BETWEEN_ASKS, this.#owner.stopped);
    if (answer.success) this.retry();
  });

  #show(): void {
    this.#owner.show(
      [...this.#claimed.keys()].flatMap((userId) => {
        const characterName = this.#names.get(userId);
        return characterName ? [{ userId, characterName }] : [];
      }),
    );
  }
}
