/** The server's time, which a device's own clock may be hours away from. */
export class ServerClock {
  #offset: number | undefined;

  now(): number {
    return this.#offset === undefined ? Date.now() : performance.now() + this.#offset;
  }

  /** The same, but no deadline has passed by it until the server has been heard from. */
  known(): number {
    return this.#offset === undefined ? -Infinity : this.now();
  }

  /**
   * The server read its clock between `askedAt` and now. The estimate moves only as far as that requires,
   * so a slow reply does not jolt it, and it errs on the late side, so no deadline is visited early.
   */
  observe(serverTime: number, askedAt: number): void {
    const [least, most] = [serverTime - performance.now(), serverTime - askedAt];
    const isPossible =
      this.#offset !== undefined && this.#offset >= least && this.#offset <= most + 1;
    if (!isPossible) this.#offset = least;
  }
}
