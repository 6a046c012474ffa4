/** Holds listeners back until a change is whole, so that none can see or leave it half done. */
export class Notices {
  #waiting: (() => void)[] = [];
  #busy = false;

  post(notice: () => void): void {
    this.#waiting.push(notice);
  }

  /** Runs `change`, then every notice, then rethrows the first error. */
  after(change: () => void): void {
    if (this.#busy) return change();
    this.#busy = true;
    const errors: unknown[] = [];
    this.post(change);
    // The loop also reaches whatever is posted while it runs.
    for (const step of this.#waiting) {
      try {
        step();
      } catch (error) {
        errors.push(error);
      }
    }
    this.#waiting = [];
    this.#busy = false;
    if (errors.length) throw errors[0];
  }
}
