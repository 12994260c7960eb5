/** Judges a scenario's `expect` events, by the zones' state topics and by what the relays really do. */
import { type Broker, type House, type HouseRelay, isHeating } from "../../sim-devices/index.ts";
import { type Json, parseObject } from "../judge/wire.ts";
import { CONTROLLER } from "../testbed/impersonation.ts";
import { between, describe, including, matches, without } from "../testbed/match.ts";
import { type EventOf, EXPECT_SECONDS } from "./events.ts";
import { describeExpectation } from "./story.ts";

type Expect = EventOf<"expect">;

/** An `expect` that was not met. */
export interface Miss {
  readonly clauses: readonly string[];
  readonly expected: string;
  readonly seen: string;
}

interface Stage {
  readonly house: House;
  readonly broker: Broker;
  sleepUntil(atMs: number): Promise<void>;
}

/** Temperatures count in hundredths (C2), so a difference below this is only a way of rounding. */
const SAME_WITHIN = 0.004;
/** A span ends this much early, so that neither an event at its end nor a duration that ends early counts against it. */
const EARLY_END_MS = 150;

export class Onlooker {
  readonly #stage: Stage;
  readonly #states = new Map<string, Json | undefined>();
  readonly #listeners = new Set<() => void>();

  /** It has to be made before the controller starts. */
  constructor(stage: Stage, baseTopic: string) {
    this.#stage = stage;
    const zones = new Map(stage.house.rooms.map(({ name }) => [`${baseTopic}/${name}/state`, name]));
    const changed = (): void => {
      for (const listener of this.#listeners) listener();
    };
    stage.broker.tap((event) => {
      if (event.kind !== "publish" || event.owner !== CONTROLLER) return;
      const zone = zones.get(event.topic);
      if (zone === undefined) return;
      this.#states.set(zone, parseObject(event.payload.toString()));
      changed();
    });
    for (const device of stage.house.relays) device.on("switch", changed);
  }

  /**
   * Judges an expectation from now on, and returns what was seen if it is missed. It is judged when the controller's
   * time is up, so that it cannot be met merely because nothing has happened yet. If the next event comes before that,
   * at `nextAt`, it may undo what was expected, so any moment after it will do. `zeroMs` is the scenario's second 0.
   */
  async missOf(event: Expect, zeroMs: number, nextAt: number): Promise<string | undefined> {
    // Events of one moment are played in turn, so the controller's time counts from now, and not from the plan.
    const dueMs = performance.now() + EXPECT_SECONDS * 1000;
    if (event.for === undefined) {
      await this.#stage.sleepUntil(Math.min(zeroMs + nextAt * 1000, dueMs));
      const wasMet = await this.#first(() => this.#isMet(event) || undefined, dueMs);
      return wasMet ? undefined : this.#seen(event);
    }
    await this.#stage.sleepUntil(dueMs);
    const endsMs = zeroMs + (event.at + event.for) * 1000 - EARLY_END_MS;
    const seenNow = (): string => `at ${((performance.now() - zeroMs) / 1000).toFixed(1)} s, ${this.#seen(event)}`;
    // If the harness stood still until after the end, what it would see now says nothing.
    const look = (): string | undefined => (performance.now() > endsMs || this.#isMet(event) ? undefined : seenNow());
    return this.#first(look, endsMs);
  }

  /** The first thing that `look` finds, now or at any change until the deadline. */
  async #first<Found>(look: () => Found | undefined, deadlineMs: number): Promise<Found | undefined> {
    let listener = (): void => {};
    const finding = new Promise<Found>((resolve) => {
      listener = () => {
        const found = look();
        if (found !== undefined) resolve(found);
      };
    });
    listener();
    this.#listeners.add(listener);
    try {
      return await Promise.race([finding, this.#stage.sleepUntil(deadlineMs).then(look)]);
    } finally {
      this.#listeners.delete(listener);
    }
  }

  #isMet({ zone, shows, withFaults, withoutFaults, relay, boiler }: Expect): boolean {
    const { house } = this.#stage;
    if (boiler && house.boiler && positionOf(house.boiler) !== boiler) return false;
    if (zone === undefined) return true;
    const patterns = [
      shows && Object.fromEntries(Object.entries(shows).map(([key, value]) => [key, tolerant(value)])),
      withFaults && { faults: including(...withFaults) },
      withoutFaults && { faults: without(...withoutFaults) },
    ];
    const isRight = (each: HouseRelay, index: number): boolean =>
      !relay || positionOf(each) === (Array.isArray(relay) ? relay[index] : relay);
    return (
      house.room(zone).relays.every(isRight) &&
      patterns.every((pattern) => !pattern || matches(this.#states.get(zone), pattern))
    );
  }

  #seen({ zone, relay, boiler }: Expect): string {
    const { house } = this.#stage;
    const state = zone === undefined ? undefined : this.#states.get(zone);
    const parts = [
      zone !== undefined && (state ? `${zone} shows ${describe(state)}` : `${zone} has published no state`),
      zone !== undefined && relay && `it is switched ${house.room(zone).relays.map(positionOf).join(", ")}`,
      boiler && house.boiler && `the boiler is ${positionOf(house.boiler)}`,
    ];
    return parts.filter(Boolean).join(", and ");
  }
}

export function expectedBy(event: Expect): string {
  const until = event.for === undefined ? "" : ` until ${Math.round((event.at + event.for) * 10) / 10} s`;
  return `from ${event.at} s${until}, ${describeExpectation(event)}`;
}

function tolerant(value: unknown): unknown {
  return typeof value === "number" ? between(value - SAME_WITHIN, value + SAME_WITHIN) : value;
}

function positionOf(relay: HouseRelay): "on" | "off" {
  return isHeating(relay) ? "on" : "off";
}
