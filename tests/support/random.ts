import { createHash } from 'node:crypto';

/** Seeded, so that a test or a simulation makes the same choices on every run. */
export class Random {
  #seed: string;
  #draws = 0;

  constructor(seed: number | string) {
    this.#seed = String(seed);
  }

  /** In [0, 1). */
  next() {
    return (
      createHash('sha256').update(`${this.#seed}/${this.#draws++}`).digest().readUIntBE(0, 6) /
      2 ** 48
    );
  }

  below(limit: number) {
    return Math.floor(this.next() * limit);
  }

  chance(probability: number) {
    return this.next() < probability;
  }

  pick<T>(options: readonly T[]) {
    return options[this.below(options.length)]!;
  }
}
