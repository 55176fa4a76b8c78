// A map's lines, once each and in order, though Realtime does not send again what a socket missed.
import type { ChatMessage } from './generated/api.ts';
import { oneAtATime } from './timers.ts';
import type { Result } from './types.ts';

const FIRST_PAGE = 50;
const GAP_PAGE = 200;
const MOST_GAP_PAGES = 5;
const IDS_KEPT = 4000;
/** How long a new line waits for the older ones of a gap. */
const HOLD_MS = 2000;

export type HistoryPage = Result<'chat', { action: 'history' }>;

export interface LineOwner {
  readPage(page: { limit: number; before?: number | null }): Promise<HistoryPage>;
  /** The lines from before the watch. */
  onHistory(lines: ChatMessage[]): void;
  onHistoryFailed(): void;
  onLine(line: ChatMessage, via: 'realtime' | 'sync'): void;
}

function remember(ids: Set<string>, added: string[]): void {
  for (const id of added) ids.add(id);
  for (const oldest of ids) {
    if (ids.size <= IDS_KEPT) break;
    ids.delete(oldest);
  }
}

export class MapLines {
  readonly #owner: LineOwner;
  readonly #delivered = new Set<string>();
  /** Lines before which nothing is missing. Reading back through the history stops at one. */
  readonly #settled = new Set<string>();
  #hasHistory = false;
  /** How often lines may have been missed, and how many of those times the history has made good. */
  #losses = 0;
  #lossesFilled = 0;
  #held: ChatMessage[] | undefined;

  constructor(owner: LineOwner) {
    this.#owner = owner;
  }

  get mayMissLines(): boolean {
    return this.#lossesFilled < this.#losses;
  }

  hear(line: ChatMessage): void {
    if (this.#held) return void this.#held.push(line);
    if (!this.mayMissLines) remember(this.#settled, [line.id]);
    if (this.#delivered.has(line.id)) return;
    remember(this.#delivered, [line.id]);
    this.#owner.onLine(line, 'realtime');
  }

  /** The socket may be down. */
  lose(): void {
    this.#losses++;
  }

  catchUp(): void {
    this.lose();
    this.#fillGap();
  }

  readonly #fillGap = oneAtATime(async () => {
    const losses = this.#losses;
    this.#held = this.#hasHistory ? [] : undefined;
    const holding = setTimeout(() => this.#release(), HOLD_MS);
    if (await this.#read()) this.#lossesFilled = losses;
    else if (!this.#hasHistory) this.#owner.onHistoryFailed();
    clearTimeout(holding);
    this.#release();
  });

  #release(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const line of held) this.hear(line);
  }

  /** Returns false if it should be tried again. */
  async #read(): Promise<boolean> {
    const unsettled: ChatMessage[] = [];
    let before: number | null | undefined;
    for (
      let pages = 0;
      before !== null && pages < (this.#hasHistory ? MOST_GAP_PAGES : 1);
      pages++
    ) {
      const page = await this.#owner.readPage({
        limit: pages === 0 ? FIRST_PAGE : GAP_PAGE,
        before,
      });
      // Someone who is not signed in can listen, but has no history.
      if (!page.success) return page.code === 'unauthorized';
      const start = page.messages.findIndex(({ id }) => this.#settled.has(id)) + 1;
      unsettled.unshift(...page.messages.slice(start).filter(({ id }) => !this.#settled.has(id)));
      before = start > 0 ? null : page.nextBefore;
    }
    remember(
      this.#settled,
      unsettled.map(({ id }) => id),
    );
    const missed = unsettled.filter(({ id }) => !this.#delivered.has(id));
    if (this.#hasHistory) {
      remember(
        this.#delivered,
        missed.map(({ id }) => id),
      );
      for (const line of missed) this.#owner.onLine(line, 'sync');
    } else {
      this.#hasHistory = true;
      this.#owner.onHistory(missed);
    }
    return true;
  }
}
