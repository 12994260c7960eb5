/** A5, C8, E1 to E4 and section TR: the requests that the controller must send to one relay, and those that it must not. */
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
  /** The features' clauses that an objection about its switching cites too. */
  readonly #citing: readonly string[];
  #last: Exchange | undefined;
  #lastAsking: Exchange | undefined;
  #onlineAtMs = NEVER;
  /** The one state in which it has been wanted for certain since `#wantedSinceMs`. */
  #wanted: boolean | undefined;
  #wantedSinceMs = NEVER;
  #reachableSinceMs = NEVER;

  constructor(
    relay: RelayModel,
    subject: string,
    pollIntervalMs: number,
    tolerance: Tolerance,
    citing: readonly string[] = [],
  ) {
    this.#citing = citing;
    this.relay = relay;
    this.#subject = subject;
    this.#pollIntervalMs = pollIntervalMs;
    this.#tolerance = tolerance;
  }

  /** The duties run from `online`. `NEVER` suspends them while there is no connection. */
  setOnline(atMs: number): void {
    this.#onlineAtMs = atMs;
    if (atMs === NEVER) this.#last = this.#lastAsking = undefined;
  }

  /** G3: a request is for the state that is wanted when it is sent. */
  requested(exchange: Exchange, wanted: Wanted): Objection | undefined {
    if (!this.relay.isSubjectOf(exchange)) return undefined;
    this.#last = exchange;
    const { on } = exchange.params;
    if (!calls(exchange, "Switch.Set")) {
      this.#lastAsking = exchange;
      return undefined;
    }
    if (this.relay.mayBeForPause(exchange)) return undefined;
    const tooSoon = this.#leftAloneAfterTrip(exchange);
    if (tooSoon || wanted.states.includes(on === true)) return tooSoon;
    return this.#objection(wanted.clauses, `it stays ${word(!on)}`, `a request to switch it ${word(on === true)}`);
  }

  /** The first duty that is overdue. `isStopping` leaves only the duty to switch. */
  advance(now: number, wanted: Wanted, isStopping: boolean): Objection | undefined {
    const { trip, address } = this.relay;
    if (trip.hasHistory) trip.want(address.inverted ? wanted.states.map((on) => !on) : wanted.states, now);
    const only = wanted.states.length === 1 && !trip.mayHoldBack ? wanted.states[0] : undefined;
    if (only !== this.#wanted) this.#wantedSinceMs = now;
    this.#wanted = only;
    if (only === undefined) this.relay.excuseRefusal();
    const isReachable = now >= this.#onlineAtMs && this.relay.offline.isOnly(false);
    this.#reachableSinceMs = isReachable ? Math.min(this.#reachableSinceMs, now) : NEVER;
    if (now < this.#onlineAtMs) return undefined;
    const overdue = isReachable ? (this.#heldInWantedState(now, wanted) ?? this.#openInPause(now)) : undefined;
    if (overdue || isStopping) return overdue;
    const unasked = this.#polled(now) ?? this.#lookedAtForTrips(now);
    return unasked ?? (isReachable ? (this.#repeated(now) ?? this.#timerKept(now)) : undefined);
  }

  /** TR2 and TR3. */
  #leftAloneAfterTrip(exchange: Exchange): Objection | undefined {
    const { trip } = this.relay;
    const closes = this.relay.isClosedBy(exchange);
    const seen = closes ? "a request to close it" : "a request with a timer";
    if (trip.paused.isOnly(true)) return this.#objection(["TR2", "TR3"], "it is left open during its pause", seen);
    return closes && trip.isAttempting ? this.#objection(["TR3"], "one attempt at a time", seen) : undefined;
  }

  /** TR2. */
  #openInPause(now: number): Objection | undefined {
    const { trip, shown, address } = this.relay;
    if (!trip.paused.isOnly(true) || !shown.isOnly(word(!address.inverted)) || this.#isBusy(now)) return undefined;
    if (now < this.#onlineAtMs + this.#learningMs) return undefined;
    return this.#objection(["TR2"], "a request to open it", "its output is true in a pause, and no such request came");
  }

  /** TR3 and TR5. A request that gets no reply may hold up the next. */
  #lookedAtForTrips(now: number): Objection | undefined {
    const { trip, lastSet } = this.relay;
    if (!trip.isDemanded) return undefined;
    const asked = this.#lastAsking;
    const subject = this.#subject;
    if (now > trip.askingDueAtMs && lastSet && (asked?.sentAtMs ?? LONG_AGO) < lastSet.sentAtMs) {
      return { clauses: ["TR3"], subject, allowed: "a request for its state after an attempt", seen: "none came" };
    }
    const { lateMs } = this.#tolerance;
    const isDueAtOnce = !asked && this.#reachableSinceMs <= this.#onlineAtMs + lateMs;
    const fromMs = asked ? asked.sentAtMs + this.#waitAfter(asked) : this.#onlineAtMs + this.#learningMs;
    if (now <= fromMs + (isDueAtOnce ? 0 : this.#pollIntervalMs + lateMs)) return undefined;
    const waitMs = this.#waitAfter(lastSet);
    if (lastSet && now <= Math.min(lastSet.repliedAtMs, lastSet.sentAtMs + waitMs) + lateMs && waitMs > 0)
      return undefined;
    const allowed = `a request for its state ${isDueAtOnce ? "on connecting" : "within poll_interval"}`;
    return { clauses: ["TR5"], subject, allowed, seen: "none came" };
  }

  /** E4: how long the controller may wait for the reply to a request. */
  #waitAfter(exchange: Exchange | undefined): number {
    const { secondMs } = this.#tolerance;
    return exchange && exchange.repliedAtMs > exchange.sentAtMs + secondMs / 2 ? 2 * secondMs : 0;
  }

  /** E3. */
  #heldInWantedState(now: number, { clauses }: Wanted): Objection | undefined {
    const on = this.#wanted;
    if (on === undefined || !this.relay.shown.isOnly(word(!on)) || this.#isBusy(now)) return undefined;
    if (now < this.#onlineAtMs + this.#learningMs) return undefined;
    const isCorrection = this.relay.lastSet?.params.on === on;
    const seen = `it is confirmed ${word(!on)}, and no such request came`;
    const { trip } = this.relay;
    const afterPause = trip.mayBePausedAtMs > (this.relay.lastSet?.sentAtMs ?? LONG_AGO) ? [trip.endedBy] : [];
    return this.#objection(
      [...afterPause, ...(isCorrection ? ["E3"] : clauses)],
      `a request to switch it ${word(on)}`,
      seen,
    );
  }

  /** C8 and E4. */
  #polled(now: number): Objection | undefined {
    const { lateMs } = this.#tolerance;
    const last = this.#last;
    if (!last) {
      const isOverdue =
        now > this.#onlineAtMs + this.#learningMs && this.#reachableSinceMs <= this.#onlineAtMs + lateMs;
      if (isOverdue) return this.#objection(["C8", "G2"], "a request for its state on connecting", "none came");
    }
    const waitMs = this.#waitAfter(last);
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
    const sentAtMs = lastSet?.params.on === true && lastSet.params.toggle_after ? lastSet.sentAtMs : LONG_AGO;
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
    const ofTimer = this.relay.address.inverted && clauses.includes("E2") ? ["IV2"] : [];
    return { clauses: [...clauses, ...ofTimer, ...this.#citing], subject: this.#subject, allowed, seen };
  }
}

function word(on: boolean): "on" | "off" {
  return on ? "on" : "off";
}
