// Who is on a map. Presence holds whatever its sender chose, so only its ids are used, and the server names them.
import { oneAtATime } from './timers.ts';
import type { Result } from './types.ts';

const MOST_VISITORS = 200;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export interface Visitor {
  userId: string;
  characterName: string;
}

export interface VisitorOwner {
  readNames(playerIds: string[]): Promise<Result<'social'>>;
  show(visitors: Visitor[]): void;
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
    const claims = presences.filter(isVisitor).slice(0, MOST_VISITORS);
    this.#claimed = new Map(claims.map(({ userId, characterName }) => [userId, characterName]));
    for (const id of this.#names.keys()) if (!this.#claimed.has(id)) this.#names.delete(id);
    if (this.#unnamed().length === 0) this.#show();
    else this.#ask();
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
    const ids = this.#unnamed();
    const answer = ids.length > 0 ? await this.#owner.readNames(ids) : undefined;
    for (const id of ids) {
      if (answer?.success)
        this.#names.set(id, answer.players?.find((it) => it.id === id)?.name ?? null);
      // Someone who is not signed in cannot ask, and has only the visitors' own word.
      else if (answer?.code === 'unauthorized') this.#names.set(id, this.#claimed.get(id) ?? null);
    }
    this.#show();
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
