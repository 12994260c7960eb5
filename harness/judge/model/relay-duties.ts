/** A5, C8 and E1 to E4: the requests that the controller must send to one relay, and those that it must not. */
import { calls } from "../wire.ts";
import type { Exchange } from "./deliveries.ts";
import { LONG_AGO, NEVER, type Tolerance } from "./possible.ts";
import { RETRY_SECONDS, type RelayModel } from "./relay.ts";
import type { Objection } from "./violation.ts";

/** The states in which a relay may be wanted now, and the clauses that say so. */
export interface Wanted {
  readonly states: readonly boolean[];
  readonly clauses: readonly string[];
}

/** C8: every relay's state is learnt within this many seconds of `online`. */
const LEARNING_SECONDS = 2;

export class RelayDuties {
  readonly relay: RelayModel;
  readonly #subject: string;
  readonly #pollIntervalMs: number;
  readonly #tolerance: Tolerance;
  #last: Exchange | undefined;
  #onlineAtMs = NEVER;
  /** The one state in which it has been wanted for certain since `#wantedSinceMs`. */
  #wanted: boolean | undefined;
  #wantedSinceMs = NEVER;
  #reachableSinceMs = NEVER;

  constructor(relay: RelayModel, subject: string, pollIntervalMs: number, tolerance: Tolerance) {
    this.relay = relay;
    this.#subject = subject;
    this.#pollIntervalMs = pollIntervalMs;
    this.#tolerance = tolerance;
  }

  /** The duties run from `online`. `NEVER` suspends them while there is no connection. */
  setOnline(atMs: number): void {
    this.#onlineAtMs = atMs;
    if (atMs === NEVER) this.#last = undefined;
  }

  /** G3: a request is for the state that is wanted when it is sent. */
  requested(exchange: Exchange, wanted: Wanted): Objection | undefined {
    if (!this.relay.isSubjectOf(exchange)) return undefined;
    this.#last = exchange;
    const { on } = exchange.params;
    if (!calls(exchange, "Switch.Set") || wanted.states.includes(on === true)) return undefined;
    return this.#objection(wanted.clauses, `it stays ${word(!on)}`, `a request to switch it ${word(on === true)}`);
  }

  /** The first duty that is overdue. `isStopping` leaves only the duty to switch. */
  advance(now: number, wanted: Wanted, isStopping: boolean): Objection | undefined {
    const only = wanted.states.length === 1 ? wanted.states[0] : undefined;
    if (only !== this.#wanted) this.#wantedSinceMs = now;
    this.#wanted = only;
    if (only === undefined) this.relay.excuseRefusal();
    const isReachable = now >= this.#onlineAtMs && this.relay.offline.isOnly(false);
    this.#reachableSinceMs = isReachable ? Math.min(this.#reachableSinceMs, now) : NEVER;
    if (now < this.#onlineAtMs) return undefined;
    const overdue = isReachable ? this.#heldInWantedState(now, wanted) : undefined;
    if (overdue || isStopping) return overdue;
    return this.#polled(now) ?? (isReachable ? (this.#repeated(now) ?? this.#timerKept(now)) : undefined);
  }

  /** E3. */
  #heldInWantedState(now: number, { clauses }: Wanted): Objection | undefined {
    const on = this.#wanted;
    if (on === undefined || !this.relay.shown.isOnly(word(!on)) || this.#isBusy(now)) return undefined;
    if (now < this.#onlineAtMs + this.#learningMs) return undefined;
    const isCorrection = this.relay.lastSet?.params.on === on;
    const seen = `it is confirmed ${word(!on)}, and no such request came`;
    return this.#objection(isCorrection ? ["E3"] : clauses, `a request to switch it ${word(on)}`, seen);
  }

  /** C8 and E4. */
  #polled(now: number): Objection | undefined {
    const { lateMs, secondMs } = this.#tolerance;
    const last = this.#last;
    if (!last) {
      const isOverdue =
        now > this.#onlineAtMs + this.#learningMs && this.#reachableSinceMs <= this.#onlineAtMs + lateMs;
      if (isOverdue) return this.#objection(["C8", "G2"], "a request for its state on connecting", "none came");
    }
    const waitMs = last && last.repliedAtMs > last.sentAtMs + secondMs / 2 ? 2 * secondMs : 0;
    const dueAtMs = (last?.sentAtMs ?? this.#onlineAtMs + this.#learningMs) + this.#pollIntervalMs + waitMs + lateMs;
    return now > dueAtMs ? this.#objection(["E4"], "a request within poll_interval", "none came") : undefined;
  }

  /** A5. A valve that H7 lets the controller leave as it is has no wanted state, and so no such duty. */
  #repeated(now: number): Objection | undefined {
    if (this.#wanted === undefined) return undefined;
    // A new wish is certain only some time after the request that follows from it.
    const wishedAtMs = (exchange: Exchange): number =>
      this.#wantedSinceMs - (exchange.params.on === this.#wanted ? this.#learningMs : 0);
    const failed = [this.relay.lastSet, this.#last].find(
      (exchange) =>
        exchange &&
        !exchange.result &&
        exchange.params.id !== undefined &&
        exchange.sentAtMs > Math.max(this.#reachableSinceMs, this.relay.returnedAtMs, wishedAtMs(exchange)) &&
        now > exchange.sentAtMs + this.#retryMs,
    );
    if (!failed) return undefined;
    return this.#objection(["A5"], `the failed ${failed.method} is repeated within 3 s`, "it was not");
  }

  /** E2, and E3's new timer. */
  #timerKept(now: number): Objection | undefined {
    if (this.#wanted !== true || this.#isBusy(now) || this.relay.mayBeFailing) return undefined;
    const { lastSet, returnedAtMs, timerEndsAtMs } = this.relay;
    const { lateMs } = this.#tolerance;
    const sentAtMs = lastSet?.params.on === true ? lastSet.sentAtMs : LONG_AGO;
    const dueAtMs = Math.max(returnedAtMs, this.#onlineAtMs) + this.#learningMs;
    // The request may cross the news of the return on its way.
    if ((sentAtMs === LONG_AGO || sentAtMs < returnedAtMs - lateMs) && now > Math.max(dueAtMs, this.#wantedSinceMs)) {
      return this.#objection(["E3", "C8"], 'a new "on", since its timer may be gone', "none came");
    }
    const marginMs = Math.min(this.#tolerance.earlyMs, this.#tolerance.graceMs) / 2;
    const runsOut = now >= timerEndsAtMs - marginMs && timerEndsAtMs > this.#wantedSinceMs + lateMs;
    return runsOut && sentAtMs > Math.max(this.#reachableSinceMs, returnedAtMs)
      ? this.#objection(["E2"], "its timer is renewed in time", "the timer ran out")
      : undefined;
  }

  /** Whether the controller may be waiting for a reply, or for the moment to repeat a request. */
  #isBusy(now: number): boolean {
    const isOpen = (exchange: Exchange | undefined): boolean =>
      exchange !== undefined &&
      (exchange.result
        ? now < exchange.repliedAtMs + this.#tolerance.graceMs
        : now < exchange.sentAtMs + this.#retryMs);
    return isOpen(this.relay.lastSet) || (isOpen(this.#last) && !this.#last?.result);
  }

  get #retryMs(): number {
    return RETRY_SECONDS * this.#tolerance.secondMs + this.#tolerance.graceMs;
  }

  get #learningMs(): number {
    return LEARNING_SECONDS * this.#tolerance.secondMs + this.#tolerance.graceMs;
  }

  #objection(clauses: readonly string[], allowed: string, seen: string): Objection {
    return { clauses, subject: this.#subject, allowed, seen };
  }
}

function word(on: boolean): "on" | "off" {
  return on ? "on" : "off";
}
