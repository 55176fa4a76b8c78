/** One fight's log, gathered from replies that each hold only its end. */
export class FightLog<Entry extends { no: number }> {
  entries: Entry[] = [];
  #fightId: string | undefined;
  /** How many entries the server no longer has either. */
  #gone = 0;

  /** Whether a `sync` with `wholeLog` would add to it. */
  get hasGap(): boolean {
    return this.#missing() > this.#gone;
  }

  /** Starts afresh if this is another fight. */
  follow(fightId: string | undefined): void {
    if (fightId === this.#fightId) return;
    this.#fightId = fightId;
    this.entries = [];
    this.#gone = 0;
  }

  add(fightId: string, entries: Entry[], isWhole: boolean): void {
    if (fightId !== this.#fightId) return;
    const known = new Set(this.entries.map(({ no }) => no));
    const added = entries.filter(({ no }) => !known.has(no));
    if (added.length > 0) this.entries = [...this.entries, ...added].sort((a, b) => a.no - b.no);
    if (isWhole) this.#gone = this.#missing(entries.at(-1)?.no);
  }

  #missing(upTo = this.entries.at(-1)?.no ?? 0): number {
    return upTo - this.entries.filter(({ no }) => no <= upTo).length;
  }
}
