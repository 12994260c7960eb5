/** D7, WT1 and WT2: whether one window may count as open, or be stale. */
import type { WindowConfig } from "../../house-config/resolve.ts";
import { parseObject } from "../wire.ts";
import type { HeardMessage } from "./deliveries.ts";
import {
  answers,
  CancelledDeadlines,
  cover,
  exactly,
  hasPassed,
  LONG_AGO,
  States,
  type TimeRange,
  type Tolerance,
} from "./possible.ts";

/** When it began to say open and when it last did, or `null` while it says closed. */
type Opening = { readonly began: TimeRange; readonly last: TimeRange } | null;

export class WindowModel {
  /** The possible answers at this moment. */
  open: readonly boolean[] = [false];
  stale: readonly boolean[] = [false];
  /** The clauses that give it times. */
  readonly clauses: readonly string[];
  readonly #config: WindowConfig;
  readonly #onTime: Pick<Tolerance, "earlyMs" | "lateMs">;
  readonly #nearlyOpen: CancelledDeadlines;
  readonly #nearlyStale: CancelledDeadlines;
  readonly #states = new States<Opening>(
    [null],
    (opening) => Number(opening !== null),
    (a, b) => a && b && { began: cover(a.began, b.began), last: cover(a.last, b.last) },
  );

  constructor(config: WindowConfig, tolerance: Tolerance) {
    this.#config = config;
    this.#onTime = { earlyMs: tolerance.earlyMs, lateMs: 0 };
    this.#nearlyOpen = new CancelledDeadlines(tolerance);
    this.#nearlyStale = new CancelledDeadlines(tolerance);
    this.clauses = [...(config.delayMs ? ["WT1"] : []), ...(config.staleAfterMs ? ["WT2"] : [])];
  }

  /** It may have said anything, at any time. One with times may say open even though its zone shows no open window. */
  join(mayCountAsOpen: boolean, now: number): void {
    const ever = { earliest: LONG_AGO, latest: now };
    this.#states.step(() => (mayCountAsOpen || this.clauses.length > 0 ? [{ began: ever, last: ever }, null] : [null]));
  }

  hear({ topic, text, retained, certain }: HeardMessage, now: number): void {
    const { delayMs = 0, staleAfterMs } = this.#config;
    const saysOpen = topic === this.#config.topic ? isOpen(this.#config, text) : undefined;
    if (saysOpen === undefined) return;
    for (const opening of this.#states.all) {
      if (opening && delayMs && !saysOpen) this.#nearlyOpen.addRange(opening.began, delayMs, now);
      if (opening && staleAfterMs) this.#nearlyStale.addRange(opening.last, staleAfterMs, now);
    }
    const afterOpen = (opening: Opening): Opening =>
      opening && retained ? opening : { began: opening?.began ?? exactly(now), last: exactly(now) };
    this.#states.step((opening) => [saysOpen ? afterOpen(opening) : null], certain);
  }

  /** Works out what is possible now. */
  advance(now: number): void {
    const { delayMs, staleAfterMs } = this.#config;
    const mayLapse = this.#nearlyStale.mayStrike(now);
    const open = answers(this.#nearlyOpen.mayStrike(now), mayLapse);
    const stale = answers(mayLapse, false);
    for (const opening of this.#states.all) {
      const isStale = opening && staleAfterMs ? hasPassed(staleAfterMs, opening.last, now, this.#onTime) : [false];
      const isDue = opening && delayMs ? hasPassed(delayMs, opening.began, now, this.#onTime) : [opening !== null];
      stale.push(...isStale);
      if (isDue.includes(true) && isStale.includes(false)) open.push(true);
      if (isDue.includes(false) || isStale.includes(true)) open.push(false);
    }
    [this.open, this.stale] = [open, stale];
  }
}

/** D7. Undefined for a value that says neither open nor closed. */
export function isOpen({ field, open, closed }: WindowConfig, text: string): boolean | undefined {
  const value = field === undefined ? text : parseObject(text)?.[field];
  if (typeof value === "object" || value === undefined) return undefined;
  if (String(value) === String(open)) return true;
  return String(value) === String(closed) ? false : undefined;
}
