import pLimit, { type LimitFunction } from "p-limit";
import type { CheckRuns } from "../../grade/play.ts";

/**
 * One limit on the jobs of all the mutants that are being graded. As in a grade, a starved run cuts the limit by a
 * third, and it creeps back up while nothing starves.
 */
export class SharedJobs {
  readonly #most: number;
  readonly #limit: LimitFunction;
  #jobs: number;
  #cuts = 0;

  constructor(most: number) {
    this.#most = most;
    this.#jobs = most;
    this.#limit = pLimit(most);
  }

  /** How many jobs each of `users` may have at once. */
  shareOf(users: number): number {
    return Math.max(1, Math.floor(this.#jobs / users));
  }

  /** Waits for a free job. `play` calls `onStarved` for each run that the machine starves. */
  run(play: (onStarved: () => void) => Promise<CheckRuns[]>): Promise<CheckRuns[]> {
    return this.#limit(async () => {
      // Only a job that began after the last cut changes the limit, since one stall starves all that are running.
      const cutsAtStart = this.#cuts;
      const played = await play(() => {
        if (cutsAtStart !== this.#cuts) return;
        this.#cuts += 1;
        this.#setJobs(Math.floor((this.#jobs * 2) / 3));
      });
      if (cutsAtStart === this.#cuts) this.#setJobs(this.#jobs + 1 / this.#jobs);
      return played;
    });
  }

  #setJobs(jobs: number): void {
    this.#jobs = Math.max(1, Math.min(this.#most, jobs));
    this.#limit.concurrency = Math.floor(this.#jobs);
  }
}
