/** Feeds the spec model a run that has no end in sight, and carries on after a violation. */
import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";
import { type Delivery, deliveriesOf } from "./model/deliveries.ts";
import { RunModel, SAME_MOMENT_MS, TICK_MS } from "./model/model.ts";
import { withForesight } from "./model/own-feature.ts";
import { LONG_AGO, type Tolerance } from "./model/possible.ts";
import type { Objection, Violation } from "./model/violation.ts";
import type { TraceEvent } from "./trace.ts";
import { type Json, parseObject } from "./wire.ts";

/** A request's fate is known after the longest RPC time-out and a second. */
const LOOK_AHEAD_SECONDS = 3;
/** Violations of one clause that are closer together than this, or than two reactions, have one cause. */
const SAME_CAUSE_MS = 30_000;
/** These ask for requests after connecting, which a model that joins later has missed. */
const CONNECTING_CLAUSES = ["C8", "B7", "TR5"];

/**
 * All times are on the controller's clock. It judges a few seconds behind the latest event, because the model has to
 * know what became of a request, and it keeps no more of the trace than those seconds and as many before.
 */
export class ModelFollower {
  readonly #house: HouseConfig;
  readonly #tolerance: Tolerance;
  readonly #run: RunModel;
  readonly #lookAheadMs: number;
  readonly #reportedAtMs = new Map<string | undefined, number>();
  #events: TraceEvent[] = [];
  #latestMs = LONG_AGO;
  #judgedUntilMs: number;
  #now: number;
  #joinedAtMs = LONG_AGO;
  #forgotAtMs = LONG_AGO;

  constructor(house: HouseConfig, tolerance: Tolerance, fromMs: number, features?: readonly string[]) {
    this.#house = house;
    this.#tolerance = tolerance;
    this.#run = new RunModel(house, [], tolerance, features);
    this.#lookAheadMs = LOOK_AHEAD_SECONDS * tolerance.secondMs + tolerance.lateMs;
    this.#now = fromMs;
    this.#judgedUntilMs = fromMs - 1;
  }

  /** Follows a controller that is online at `atMs`, and of whose past nothing is known. */
  static joining(house: HouseConfig, tolerance: Tolerance, atMs: number): ModelFollower {
    const follower = new ModelFollower(house, tolerance, atMs);
    const topic = `${house.baseTopic}/availability`;
    follower.#joinedAtMs = atMs;
    follower.take({ kind: "started", stateFile: undefined, atMs });
    follower.take({ kind: "connected", atMs });
    follower.take({ kind: "message", from: "controller", topic, payload: "online", retain: true, atMs });
    return follower;
  }

  get keptEvents(): number {
    return this.#events.length;
  }

  /** Takes any event but a sample. */
  take(event: TraceEvent): void {
    this.#latestMs = Math.max(event.atMs, this.#latestMs + 0.01);
    this.#events.push({ ...event, atMs: this.#latestMs });
  }

  /** Judges what can be judged at `nowMs`. A violation that lasts is returned again and again, with pauses. */
  advance(nowMs: number): Violation[] {
    const untilMs = nowMs - this.#lookAheadMs;
    return untilMs < this.#judgedUntilMs + this.#tolerance.secondMs ? [] : this.#judge(untilMs, nowMs);
  }

  /** Judges the rest of a run that has ended. */
  finish(nowMs: number): Violation[] {
    return this.#judge(nowMs, nowMs);
  }

  #judge(untilMs: number, nowMs: number): Violation[] {
    const known = [...this.#events, { kind: "ended", atMs: Math.max(nowMs, this.#latestMs) + 0.01 } as const];
    const deliveries = deliveriesOf(known, this.#house.baseTopic, this.#tolerance);
    const due = withForesight(deliveries, this.#house, this.#tolerance).filter(
      ({ atMs }) => atMs > this.#judgedUntilMs && atMs <= untilMs,
    );
    const violations = [...due.flatMap((event) => this.#deliver(event)), ...this.#waitUntil(untilMs)];
    this.#judgedUntilMs = untilMs;
    this.#dropBefore(untilMs - this.#lookAheadMs);
    return violations;
  }

  #deliver(event: Delivery): Violation[] {
    const before = this.#waitUntil(event.atMs);
    this.#now = event.atMs;
    const taken = this.#run.take(event);
    if (event.kind === "connected" && this.#isSettling)
      this.#run.controller?.join((zone) => this.#latestReport(zone), event.atMs);
    return [...before, ...this.#consider(taken), ...this.#consider(this.#run.advance(event.atMs))];
  }

  #waitUntil(atMs: number): Violation[] {
    const rate = this.#tolerance.secondMs / 1000;
    const violations: Violation[] = [];
    while (this.#now < atMs - SAME_MOMENT_MS * rate) {
      this.#now = Math.min(this.#now + TICK_MS * rate, atMs);
      violations.push(...this.#consider(this.#run.advance(this.#now)));
    }
    return violations;
  }

  /** After a violation the model cannot know what the controller has decided, so it forgets that. */
  #consider(objection: Objection | undefined): Violation[] {
    const atMs = this.#now;
    const counts = objection && !this.#asksForWhatWasMissed(objection);
    if ((counts || this.#isSettling) && atMs >= this.#forgotAtMs + this.#tolerance.graceMs) {
      this.#run.controller?.forget(atMs);
      this.#forgotAtMs = atMs;
    }
    if (!counts || this.#isSettling) return [];
    const clauses = withoutRest(objection.clauses);
    const [clause] = clauses;
    const pauseMs = Math.max(SAME_CAUSE_MS, 2 * this.#tolerance.lateMs);
    if (atMs < (this.#reportedAtMs.get(clause) ?? LONG_AGO) + pauseMs) return [];
    this.#reportedAtMs.set(clause, atMs);
    return [{ ...objection, clauses, atMs }];
  }

  /** The reports that a join starts from may be this much newer than the join, so they hold only afterwards. */
  get #isSettling(): boolean {
    return this.#now < this.#joinedAtMs + this.#lookAheadMs;
  }

  /** By the time that every timer had to be renewed and every poll repeated, nothing has been missed any more. */
  #asksForWhatWasMissed({ clauses }: Objection): boolean {
    const isDueAgain = ({ relayTimerMs, pollIntervalMs }: ZoneConfig): boolean =>
      this.#now > this.#joinedAtMs + relayTimerMs + pollIntervalMs + this.#lookAheadMs;
    return clauses.some((clause) => CONNECTING_CLAUSES.includes(clause)) && !this.#house.zones.every(isDueAgain);
  }

  #latestReport({ name }: ZoneConfig): Json | undefined {
    const reports = this.#events.flatMap((event) =>
      event.kind === "message" && event.topic === `${this.#house.baseTopic}/${name}/state` ? [event] : [],
    );
    const latest = reports.findLast(({ atMs }) => atMs < this.#joinedAtMs + this.#lookAheadMs);
    return latest && parseObject(latest.payload);
  }

  /** Of older events it keeps what still holds: the connection, availability and the house's retained messages. */
  #dropBefore(atMs: number): void {
    const keyOf = (event: TraceEvent): string | undefined => {
      if (event.kind !== "message") return event.kind;
      const isAvailability = event.topic === `${this.#house.baseTopic}/availability`;
      return isAvailability || (event.retain && event.from === "house") ? `topic ${event.topic}` : undefined;
    };
    const old = this.#events.filter((event) => event.atMs < atMs);
    const lastOfKey = new Map(old.map((event) => [keyOf(event), event]));
    lastOfKey.delete(undefined);
    const standing = new Set(lastOfKey.values());
    this.#events = this.#events.filter((event) => event.atMs >= atMs || standing.has(event));
  }
}

/** A zone whose past is forgotten may always be resting (E5), which is no reason to name that beside another rule. */
function withoutRest(clauses: readonly string[]): readonly string[] {
  const others = clauses.filter((clause) => clause !== "E5");
  return others.some((clause) => clause !== "I3") ? others : clauses;
}
