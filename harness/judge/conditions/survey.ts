import { type Heard, type Incident, OWN_LOSSES } from "../entries.ts";
import type { HouseView, ViewChange } from "../house-view.ts";
import { requestIn } from "../wire.ts";
import { type Condition, type Hearing, keyOf, keysOf } from "./condition.ts";
import { ControllerPresence } from "./controller.ts";
import { DeviceConditions } from "./devices.ts";
import { HeatSupply } from "./heat-supply.ts";
import { hotFloor, reportedFaults, tooHot, warmthOf } from "./rooms.ts";
import { SensorConditions } from "./sensors.ts";
import { TripConditions } from "./trips.ts";

/** A watcher that has just started, or has stalled, has this long to connect before the broker is blamed. */
const CONNECT_MS = 10_000;

/** What is known only as long as there is no gap. */
interface Listening {
  hearing: Hearing;
  readonly controller: ControllerPresence;
  readonly devices: DeviceConditions;
  readonly trips: TripConditions;
  readonly supply: HeatSupply;
}

/** Lists all that is wrong in the house at one moment, or that may be. */
export class HouseSurvey {
  readonly #view: HouseView;
  readonly #sensors: SensorConditions;
  #listening: Listening | undefined;
  /** It has a cause once the broker is known to be at fault. */
  #outage: { readonly sinceMs: number; readonly cause?: string | undefined } | undefined;

  constructor(view: HouseView) {
    this.#view = view;
    this.#sensors = new SensorConditions(view);
  }

  /** The controller as it has been seen since the last gap, unless the watcher is not listening. */
  get controller(): ControllerPresence | undefined {
    return this.#listening?.controller;
  }

  /** Takes an entry that the view has had, with what the view made of it. */
  take(heard: Heard, { watched, readings }: ViewChange): void {
    const { atMs } = heard;
    if (heard.kind === "lost") {
      const isOwn = Object.values<string>(OWN_LOSSES).includes(heard.cause);
      this.#outage = { sinceMs: this.#outage?.sinceMs ?? atMs, cause: isOwn ? undefined : heard.cause };
      this.#listening = undefined;
      return;
    }
    const listening = (watched && this.#listening) || this.#begin(atMs);
    listening.hearing = { ...listening.hearing, untilMs: atMs };
    if (heard.kind !== "message") return;
    const request = requestIn(heard.topic, heard.payload);
    const base = `${this.#view.house.baseTopic}/`;
    const isOwn = !heard.retained && typeof request?.src === "string" && request.src.startsWith(base);
    listening.controller.take(heard, isOwn);
    if (isOwn) listening.devices.requested(request, atMs);
    else if (!request) listening.devices.heard(heard);
    listening.trips.look(atMs);
    this.#sensors.take(heard, readings);
  }

  /** Returns each cause ahead of what follows from it. `isSwitching` says that a deploy is replacing the controller. */
  conditions(atMs: number, open: readonly Incident[], isSwitching: boolean): Condition[] {
    if (!this.#listening) return [this.#brokerLost(atMs), ...open.filter(isNotBroker).map(undecided)];
    const view = this.#view;
    const { zones } = view.house;
    const { hearing, controller, devices, trips, supply } = this.#listening;
    const presence = controller.condition(atMs, hearing, isSwitching);
    const isControllerUp = controller.upSinceMs !== undefined;
    const rooms = zones.map((zone) => ({ zone, ...warmthOf(view, zone, hearing, isControllerUp) }));
    const hot = new Map(rooms.filter(({ isTooHot }) => isTooHot).map(({ zone, celsius }) => [zone, celsius]));
    const known = open.filter(({ kind }) => kind === "dead-sensor").map(({ subject }) => subject);
    const causes = [
      ...presence,
      ...trips.conditions(atMs),
      ...devices.conditions({ atMs, hearing, isControllerUp, hot, open, tripped: trips.tripped }),
      ...this.#sensors.conditions({ atMs, hearing, controller, devices, known }),
    ];
    const told = open.flatMap(keysOf);
    supply.excuse(causes.filter((cause) => told.includes(keyOf(cause))).flatMap(({ explains = [] }) => explains));
    return [
      ...causes,
      ...rooms.flatMap((room) => tooHot(view, room.zone, room)),
      ...zones.flatMap((zone) => hotFloor(view, zone, hearing, isControllerUp)),
      ...supply.conditions({ atMs, isControllerUp: isControllerUp && !isSwitching, tripped: trips.tripped }),
      ...zones.flatMap((zone) => reportedFaults(view, zone, atMs, isControllerUp)),
    ];
  }

  #begin(atMs: number): Listening {
    const devices = new DeviceConditions(this.#view);
    this.#listening = {
      hearing: { sinceMs: atMs, untilMs: atMs, followsOutage: this.#outage?.cause !== undefined },
      controller: new ControllerPresence(this.#view, atMs),
      devices,
      trips: new TripConditions(this.#view),
      supply: new HeatSupply(this.#view, devices),
    };
    this.#outage = undefined;
    return this.#listening;
  }

  #brokerLost(atMs: number): Condition {
    this.#outage ??= { sinceMs: atMs };
    const about = { kind: "broker-lost", subject: "broker" } as const;
    const { sinceMs, cause = atMs < sinceMs + CONNECT_MS ? undefined : "no answer" } = this.#outage;
    if (cause === undefined) return undecided(about);
    const text = `The broker at ${this.#view.house.broker.url} cannot be reached (${cause}). Nobody can tell how the rooms are, and without it the heating stops as the relays' timers run out.`;
    return { ...about, text, sinceMs };
  }
}

function isNotBroker({ kind }: Incident): boolean {
  return kind !== "broker-lost";
}

function undecided({ kind, subject }: Pick<Incident, "kind" | "subject">): Condition {
  return { kind, subject, text: undefined };
}
