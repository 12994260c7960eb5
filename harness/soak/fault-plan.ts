/** Decides what goes wrong in a soak, and when. */
import { relaysOf, sensorKey, TRIP_ANSWERS, type TripAnswer } from "../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig, WindowConfig } from "../house-config/resolve.ts";
import { type Random, seededRandom } from "../testbed/random.ts";

const MINUTE_MS = 60_000;
/** The first third is left alone, so that even a short soak shows whether the rooms get heated. */
const FAULTY = { fromShare: 1 / 3, share: 0.6 };
/** Shares of the soak: the most that all faults take together, that one takes, and that a window's silence takes. */
const LONGEST = { all: 0.4, one: 0.06, silence: 0.1 };
/** A trip's cause outlasts the first pause and ends in the second, so one attempt fails and the next succeeds. */
const TRIP_PAUSES = 2;

export interface Fault {
  readonly kind:
    | "broker-restart"
    | "power-cut"
    | "dead-sensor"
    | "killed-controller"
    | "open-window"
    | "silent-window"
    | "silent-input"
    | "trip";
  /** A sensor's key, an input's topic, or a room. The boiler's trip has none. */
  readonly subject?: string | undefined;
  /** Which of the room's windows or relays. Default: the first. */
  readonly index?: number;
  readonly answers?: TripAnswer;
  /** Simulated, from the start of the soak. */
  readonly afterMs: number;
  readonly forMs: number;
}

type Unplaced = Omit<Fault, "afterMs">;

/**
 * Plans each fault that the house can have once, in an order and at times that the seed picks. None overlap, and a short
 * soak shortens them. A relay trips only with `trips`.
 */
export function planFaults(house: HouseConfig, durationMs: number, seed: number, { trips = false } = {}): Fault[] {
  const random = seededRandom(seed, "soak");
  const longestTimerMs = Math.max(...house.zones.map(({ relayTimerMs }) => relayTimerMs));
  const wanted: Unplaced[] = [
    { kind: "broker-restart", forMs: 10 * MINUTE_MS },
    { kind: "power-cut", forMs: 30 * MINUTE_MS },
    { kind: "killed-controller", forMs: longestTimerMs + 10 * MINUTE_MS },
    ...sensorFaults(house, random),
    ...windowFaults(house, random),
    ...oneOf(house.inputs, random).map(
      ({ topic }): Unplaced => ({ kind: "silent-input", subject: topic, forMs: 180 * MINUTE_MS }),
    ),
    ...(trips ? [tripFault(house, random)] : []),
  ];
  const left = shortened(wanted, durationMs);
  const gapMs = (FAULTY.share * durationMs - lengthOf(left)) / left.length;
  let freeFromMs = FAULTY.fromShare * durationMs;
  return wanted.map(() => {
    const [fault] = left.splice(random.below(left.length), 1) as [Unplaced];
    const afterMs = Math.round(freeFromMs + (gapMs * random.below(1000)) / 4000);
    freeFromMs += fault.forMs + gapMs;
    return { ...fault, afterMs };
  });
}

/** One sensor dies, and one of each kind that dies in a way of its own. */
function sensorFaults({ zones }: HouseConfig, random: Random): Unplaced[] {
  const sensors = zones.flatMap((zone) => zone.sensors);
  const kinds: SensorConfig[][] = [
    sensors,
    sensors.filter(({ kind }) => kind === "bthome"),
    sensors.filter((sensor) => sensor.kind === "plain" && sensor.seenField !== undefined),
    zones.flatMap(({ floor }) => floor ?? []),
  ];
  const dying = new Map(kinds.flatMap((kind) => oneOf(kind, random)).map((sensor) => [sensorKey(sensor), sensor]));
  return [...dying].map(([subject, { staleAfterMs }]) => ({
    kind: "dead-sensor",
    subject,
    forMs: staleAfterMs + 120 * MINUTE_MS,
  }));
}

/** A window is aired, one is open for less than its `delay`, and one falls silent while it says open. */
function windowFaults({ zones }: HouseConfig, random: Random): Unplaced[] {
  const one = (kind: Fault["kind"], msOf: (window: WindowConfig) => number | undefined): Unplaced[] => {
    const faults = zones.flatMap(({ name, windows }) =>
      windows.map((window, index) => ({ kind, subject: name, index, forMs: msOf(window) ?? 0 })),
    );
    return oneOf(
      faults.filter(({ forMs }) => forMs > 0),
      random,
    );
  };
  return [
    ...one("open-window", ({ delayMs = 0 }) => delayMs + 20 * MINUTE_MS),
    ...one("open-window", ({ delayMs = 0 }) => delayMs / 2),
    ...one("silent-window", ({ staleAfterMs }) => staleAfterMs && staleAfterMs + 60 * MINUTE_MS),
  ];
}

function tripFault({ zones, boiler, trips }: HouseConfig, random: Random): Unplaced {
  const ofRooms = zones.flatMap((zone) => relaysOf(zone).map((_, index) => ({ subject: zone.name, index })));
  const relay = random.pick<Pick<Fault, "subject" | "index">>(boiler ? [...ofRooms, {}] : ofRooms);
  return { kind: "trip", ...relay, answers: random.pick(TRIP_ANSWERS), forMs: TRIP_PAUSES * trips.pauseMs };
}

function shortened(faults: readonly Unplaced[], durationMs: number): Unplaced[] {
  const capped = faults.map((fault) => {
    const share = fault.kind === "silent-window" ? LONGEST.silence : LONGEST.one;
    return { ...fault, forMs: Math.min(fault.forMs, share * durationMs) };
  });
  const scale = Math.min(1, (LONGEST.all * durationMs) / lengthOf(capped));
  return capped.map((fault) => ({ ...fault, forMs: Math.round(fault.forMs * scale) }));
}

function lengthOf(faults: readonly Unplaced[]): number {
  return faults.reduce((sum, { forMs }) => sum + forMs, 0);
}

function oneOf<T>(choices: readonly T[], random: Random): T[] {
  return choices.length > 0 ? [random.pick(choices)] : [];
}
