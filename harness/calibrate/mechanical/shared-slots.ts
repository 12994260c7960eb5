import type { Check } from "../../checking/check.ts";

/** How many slots return with each run that was not starved. */
const REGAINED = 0.25;

/**
 * One limit on the runs of all the mutants that are being graded. A scenario takes one slot, and a directed check
 * takes more. As in a grade, a starved run cuts the limit by a third, and it creeps back up while nothing starves.
 */
export class SharedSlots {
  readonly #most: number;
  readonly #slotsOfDirected: number;
  readonly #waiting: { readonly slots: number; readonly begin: () => void }[] = [];
  #limit: number;
  #used = 0;
  #cuts = 0;

  /** Each number is how many runs of that kind fill the machine. */
  constructor(jobs: { readonly scenarios: number; readonly directed: number }) {
    this.#most = jobs.scenarios;
    this.#limit = jobs.scenarios;
    this.#slotsOfDirected = Math.ceil(jobs.scenarios / jobs.directed);
  }

  /** Whether one of `users` may have runs of all these checks at once. */
  isWithinShare(checks: readonly Check[], users: number): boolean {
    return checks.reduce((sum, check) => sum + this.#slotsOf(check), 0) <= Math.ceil(this.#limit / users);
  }

  /** Waits for its turn and for free slots. `play` calls `onStarved` for each attempt that the machine starves. */
  async run<T>(check: Check, play: (onStarved: () => void) => Promise<T>): Promise<T> {
    const slots = this.#slotsOf(check);
    await new Promise<void>((begin) => {
      this.#waiting.push({ slots, begin });
      this.#admit();
    });
    const cutsAtStart = this.#cuts;
    let regained = REGAINED;
    try {
      return await play(() => {
        regained = 0;
        // Only a run that began after the last cut makes another, since one stall starves all that are running.
        if (cutsAtStart !== this.#cuts) return;
        this.#cuts += 1;
        this.#limit = Math.max(1, (this.#limit * 2) / 3);
      });
    } finally {
      this.#limit = Math.min(this.#most, this.#limit + regained);
      this.#used -= slots;
      this.#admit();
    }
  }

  #slotsOf({ scenario }: Check): number {
    return scenario ? 1 : this.#slotsOfDirected;
  }

  #admit(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      if (this.#used > 0 && this.#used + next.slots > this.#limit) return;
      this.#waiting.shift();
      this.#used += next.slots;
      next.begin();
    }
  }
}
