/** Tallies under headings, for the report. */
export class Counts {
  #headings = new Map<string, Map<string, number>>();

  add(heading: string, name: string, amount = 1) {
    const tallies = this.#headings.get(heading) ?? new Map<string, number>();
    this.#headings.set(heading, tallies.set(name, this.get(heading, name) + amount));
  }

  get(heading: string, name: string) {
    return this.#headings.get(heading)?.get(name) ?? 0;
  }

  toString() {
    const list = (tallies: Map<string, number>) =>
      [...tallies]
        .sort()
        .map(([name, count]) => `${name} ${count}`)
        .join(', ');
    return [...this.#headings]
      .sort()
      .map(([heading, tallies]) => `${heading}: ${list(tallies)}`)
      .join('\n');
  }
}
