/**
 * The spec model: says whether any conforming controller could have behaved as a trace shows.
 *
 * It keeps the set of states that the spec allows, takes its inputs from what was sent to the controller, and narrows
 * the set by what the controller reports. It has no I/O and no clock, and shares no code with the reference.
 */
import type { HouseConfig } from "../../house-config/resolve.ts";
import type { Sample, Trace } from "../trace.ts";
import { ControllerModel } from "./controller.ts";
import { type Delivery, deliveriesOf } from "./deliveries.ts";
import { withForesight } from "./own-feature.ts";
import { LONG_AGO, NEVER, type Tolerance } from "./possible.ts";
import { type Expectation, type Objection, objectionTo, oneOf, type Violation } from "./violation.ts";

export interface ModelOptions {
  readonly house: HouseConfig;
  /**
   * The features that the controller is held to, beyond those of its house's keys. Only `trips` matters: a controller
   * that is not held to it may have it or not.
   */
  readonly features?: readonly string[] | undefined;
  /** The controller's clock reads `originMs + atMs × rate`. */
  readonly clock: { readonly originMs: number; readonly rate: number };
  /** In real time: the spec's two bounds, and what is added to every deadline for measuring it. */
  readonly bounds: { readonly reactionMs: number; readonly earlyMs: number; readonly graceMs: number };
}

/** Deadlines are looked at this often, in real time. */
export const TICK_MS = 100;
/** An event this soon after the last is judged on the same state. It is well within the grace on the early bound. */
export const SAME_MOMENT_MS = 5;
const RECONNECT_SECONDS = 3;
const STOP_SECONDS = 5;

/**
 * Returns the first violation in a run, if there is one. What follows a violation cannot be judged.
 * It yields after each step, so that a caller can let other runs go on meanwhile.
 */
export function* judgeTrace(
  trace: Trace,
  { house, features, clock, bounds }: ModelOptions,
): Generator<void, Violation | undefined> {
  const { originMs, rate } = clock;
  const tolerance = toleranceOf(bounds, rate);
  let latestMs = LONG_AGO;
  const onClock = trace.map((event) => {
    latestMs = Math.max(originMs + event.atMs * rate, latestMs + 0.01);
    return { ...event, atMs: latestMs, ...("sinceMs" in event && { sinceMs: originMs + event.sinceMs * rate }) };
  });
  const deliveries = withForesight(deliveriesOf(onClock, house.baseTopic, tolerance), house, tolerance);
  const run = new RunModel(house, deliveries, tolerance, features);
  let now = deliveries[0]?.atMs ?? 0;
  for (const event of deliveries) {
    let objection: Objection | undefined;
    while (!objection && now < event.atMs - SAME_MOMENT_MS * rate) {
      now = Math.min(now + TICK_MS * rate, event.atMs);
      objection = run.advance(now);
      yield;
    }
    if (!objection) now = event.atMs;
    objection ??= run.take(event) ?? run.advance(now);
    yield;
    if (objection) return { ...objection, atMs: (now - originMs) / rate };
  }
  return undefined;
}

export function toleranceOf(bounds: ModelOptions["bounds"], rate: number): Tolerance {
  return {
    earlyMs: bounds.earlyMs * rate,
    lateMs: (bounds.reactionMs + bounds.graceMs) * rate,
    graceMs: bounds.graceMs * rate,
    secondMs: 1000 * rate,
  };
}

/** What lasts from one process to the next: the process's own life, availability, and samples of its state. */
export class RunModel {
  readonly #house: HouseConfig;
  readonly #tolerance: Tolerance;
  readonly #isHeldToTrips: boolean;
  /** Each sample's expectations that have not been met at any moment since it was asked for. */
  readonly #unmet = new Map<Sample, Expectation[] | undefined>();
  readonly #outages = new Set<"broker-stopped" | "network-lost">();
  #controller: ControllerModel | undefined;
  #endedAtMs = LONG_AGO;
  #isKilled = false;
  #isShownOnline = false;
  #onlineDueAtMs = NEVER;
  #exitDueAtMs = NEVER;

  constructor(
    house: HouseConfig,
    deliveries: readonly Delivery[],
    tolerance: Tolerance,
    features: readonly string[] = [],
  ) {
    this.#isHeldToTrips = [...features, ...house.features].includes("trips");
    this.#house = house;
    this.#tolerance = tolerance;
    for (const event of deliveries) if ("sinceMs" in event) this.#unmet.set(event, undefined);
  }

  get controller(): ControllerModel | undefined {
    return this.#controller;
  }

  advance(now: number): Objection | undefined {
    const objection = this.#running?.advance(now) ?? this.#overdue(now);
    for (const [sample, before] of this.#unmet) {
      if (sample.sinceMs > now || before?.length === 0) continue;
      const unmet = this.#expect(sample, now).filter(({ isMet }) => !isMet);
      this.#unmet.set(
        sample,
        unmet.filter(({ subject }) => !before || before.some((earlier) => earlier.subject === subject)),
      );
    }
    return objection;
  }

  take(event: Delivery): Objection | undefined {
    const now = event.atMs;
    const { secondMs, graceMs } = this.#tolerance;
    const controller = this.#running;
    if (event.kind === "started") {
      const earlier = this.#controller?.zones ?? [];
      this.#controller = new ControllerModel(this.#house, event.stateFile, now, this.#tolerance, this.#isHeldToTrips);
      for (const [index, { floor }] of earlier.entries())
        if (floor) this.#controller.zones[index]?.floor?.inherit(floor);
      this.#endedAtMs = NEVER;
      this.#isKilled = false;
    } else if (event.kind === "exited" || (event.kind === "signalled" && event.signal === "SIGKILL")) {
      this.#isKilled ||= event.kind === "signalled";
      this.#endedAtMs = Math.min(this.#endedAtMs, now);
      this.#exitDueAtMs = NEVER;
      this.#onlineDueAtMs = NEVER;
      if (this.#isKilled || controller?.isStopping !== false) return undefined;
      return { clauses: ["G1", "G6"], subject: "the controller", allowed: "it keeps running", seen: "it ended" };
    } else if (event.kind === "signalled" && controller) {
      this.#exitDueAtMs = now + (this.#house.boiler?.overrunMs ?? 0) + STOP_SECONDS * secondMs + graceMs;
      this.#onlineDueAtMs = NEVER;
    } else if (event.kind === "broker-stopped" || event.kind === "network-lost") {
      this.#outages.add(event.kind);
      this.#isShownOnline = false;
      this.#onlineDueAtMs = NEVER;
    } else if (event.kind === "broker-started" || event.kind === "network-back") {
      const hasEnded = this.#outages.delete(event.kind === "network-back" ? "network-lost" : "broker-stopped");
      const isDue = hasEnded && this.#outages.size === 0 && controller?.hasBeenOnline && !controller.isStopping;
      if (isDue) this.#onlineDueAtMs = now + RECONNECT_SECONDS * secondMs + graceMs;
    } else if (event.kind === "published" && event.topic === `${this.#house.baseTopic}/availability` && event.retain) {
      this.#isShownOnline = event.payload === "online";
      if (this.#isShownOnline) this.#onlineDueAtMs = NEVER;
    } else if ("sinceMs" in event) {
      const [unmet] = this.#unmet.get(event) ?? [];
      this.#unmet.delete(event);
      return unmet && objectionTo(unmet);
    }
    return controller?.take(event);
  }

  get #running(): ControllerModel | undefined {
    return this.#endedAtMs === NEVER ? this.#controller : undefined;
  }

  /** E8, G2 and I4. */
  #overdue(now: number): Objection | undefined {
    const subject = "the controller";
    if (now > this.#exitDueAtMs) {
      return { clauses: [this.#house.boiler ? "H8" : "E8"], subject, allowed: "it has ended", seen: "it still runs" };
    }
    if (now > this.#onlineDueAtMs) {
      return { clauses: ["G2"], subject, allowed: "it is online within 3 s of the broker's return", seen: "it is not" };
    }
    if (!this.#controller || !this.#isShownOnline || now <= this.#endedAtMs + this.#tolerance.lateMs) return undefined;
    return {
      clauses: ["I4"],
      subject: "availability after the controller's end",
      allowed: '"offline"',
      seen: '"online"',
    };
  }

  /** I2: Status fails once the controller has ended. The state file stays as the controller left it. */
  #expect(sample: Sample, now: number): Expectation[] {
    if (sample.kind === "state-file" || this.#running) return this.#controller?.expect(sample) ?? [];
    const isLongOver = sample.sinceMs > this.#endedAtMs + this.#tolerance.lateMs && now > this.#endedAtMs;
    return isLongOver ? [oneOf(["I2"], "Status with no controller running", sample.text, [undefined])] : [];
  }
}
