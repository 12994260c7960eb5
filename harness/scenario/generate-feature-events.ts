/** What may happen to a zone because of a feature. It is laid over the zone's episodes, so that it meets each of them. */
import {
  BROADCAST_ORDERS,
  BROADCAST_STAMPS,
  relaysOf,
  sensorKey,
  TRIP_ANSWERS,
  thermometersOf,
} from "../../sim-devices/index.ts";
import type { FloorConfig, SensorConfig, WindowConfig } from "../house-config/resolve.ts";
import { ALL_FAULTS, type ScenarioEvent } from "./events.ts";
import { command, reading, scheduledTarget, someRelay, windowSays, type ZoneContext } from "./generate-messages.ts";

type Happening = (context: ZoneContext) => ScenarioEvent[];

const ERRORS = ["overpower", "overpower", "overtemp", "overvoltage", "undervoltage", "overcurrent", "arc_fault"];
const NINE_DAYS = 9 * 24 * 3600;

export function featureEvents(context: ZoneContext, features: readonly string[], seconds: number): ScenarioEvent[] {
  const { dice } = context;
  const possible = happeningsFor(context, features);
  const events = signsOfLife({ ...context, at: 0 }, seconds);
  for (let at = dice.seconds(1.5, 6); possible.length > 0 && at < seconds; at += dice.seconds(3, 9)) {
    events.push(...dice.pick(possible)({ ...context, at }));
  }
  return events;
}

function happeningsFor({ zone }: ZoneContext, features: readonly string[]): Happening[] {
  const { floor, windows } = zone;
  const isTimed = ({ delayMs, staleAfterMs }: WindowConfig): boolean => Boolean(delayMs ?? staleAfterMs);
  return [
    ...(floor ? [hotFloor(floor), hotFloor(floor), failingProbe(floor)] : []),
    ...thermometersOf<SensorConfig>(zone).flatMap(troublesOfSensor),
    ...windows.filter(isTimed).map(opening),
    ...(relaysOf(zone).length > 1 || relaysOf(zone).some(({ inverted }) => inverted) ? [troubleOfOneRelay] : []),
    ...(features.includes("trips") ? [trip] : []),
  ];
}

/** A floor needs a temperature before its zone can do anything, and a Bluetooth sensor broadcasts until it dies. */
function signsOfLife(context: ZoneContext, seconds: number): ScenarioEvent[] {
  const { dice, zone } = context;
  const events: ScenarioEvent[] = [];
  const { floor } = zone;
  const everySeconds = Math.max(2, ((floor?.staleAfterMs ?? 0) / 1000) * dice.pick([0.7, 0.7, 1.6]));
  for (let at = dice.pick([0, 0, 0, 3]); floor && at < seconds; at += everySeconds) {
    events.push(floorReads({ ...context, at }, floor, -4));
  }
  for (const sensor of thermometersOf<SensorConfig>(zone).filter(({ kind }) => kind === "bthome")) {
    const broadcast = { do: "broadcast", sensor: sensorKey(sensor) } as const;
    if (dice.chance(35)) events.push({ at: -1, do: "read", sensor: broadcast.sensor, value: 18 });
    const own = { ...broadcast, stamp: dice.pick([...BROADCAST_STAMPS, "later"] as const) };
    if (dice.chance(80)) events.push({ at: dice.seconds(0, 3), ...own, every: 3, for: dice.seconds(3, seconds) });
    if (dice.chance(60)) events.push({ at: dice.seconds(0, 8), ...broadcast, neighbour: true, every: 2.5 });
  }
  return events;
}

function floorReads(context: ZoneContext, floor: FloorConfig, aboveLimit: number): ScenarioEvent {
  return reading(context, floor, Math.round((floor.max + aboveLimit - (floor.offset ?? 0)) * 100) / 100);
}

function hotFloor(floor: FloorConfig): Happening {
  return (context) => {
    const { dice, zone, at } = context;
    const steps = [
      dice.pick([0, 0.01, 0.01, 4]),
      dice.pick([0.01 - zone.releaseBand, 0.01 - zone.releaseBand, -zone.maxJump - 1]),
      -zone.releaseBand,
    ];
    return steps.map((above, index) => floorReads({ ...context, at: at + 2.3 * index }, floor, above));
  };
}

/** It may fail while its floor is hot, and come back inside the band or with a jump downwards. */
function failingProbe(floor: FloorConfig): Happening {
  return (context) => {
    const { dice, zone, at } = context;
    const above = dice.pick([-3, 0, 0, -zone.maxJump - 5]);
    return [
      ...dice.some([floorReads(context, floor, 1)], 50),
      reading({ ...context, at: at + 0.3 }, floor, dice.pick([85, 85, -127, null])),
      floorReads({ ...context, at: at + dice.pick([0.6, 3, 5]) }, floor, above),
    ];
  };
}

function troublesOfSensor(sensor: SensorConfig): Happening[] {
  const reads = (context: ZoneContext) => {
    const value = scheduledTarget(context) + context.dice.pick([-2, 2]);
    return { at: context.at, do: "read", sensor: sensorKey(sensor), value } as const;
  };
  if (sensor.kind === "bthome") {
    const unheard: Happening = (context) => [
      { at: context.at, do: "fault", device: sensor.shelly, fault: "loses-notifications", for: 0.6 },
      reads({ ...context, at: context.at + 0.3 }),
    ];
    const gatewayFault: Happening = ({ dice, at }) => [
      { at, do: "fault", device: sensor.shelly, fault: dice.pick(ALL_FAULTS), for: dice.pick([0.3, 4]) },
    ];
    const oddValue: Happening = (context) => {
      const { dice } = context;
      return [{ ...reads(context), value: dice.pick([null, null, 85, 2]), broadcast: dice.pick(BROADCAST_ORDERS) }];
    };
    return [unheard, gatewayFault, oddValue];
  }
  if (sensor.kind !== "plain" || sensor.seenField === undefined) return [];
  const aged: Happening = (context) => {
    const seenAgo = context.dice.pick([3, 3, 5, 60, NINE_DAYS, -3600]);
    return [{ ...reads(context), seenAgo, seenAs: context.dice.pick(["iso", "epoch"] as const) }];
  };
  // The bridge sends one jump twice, and heard it only once.
  const repeatedJump: Happening = (context) => {
    const jump = { ...reads(context), value: scheduledTarget(context) - context.zone.maxJump - 3 };
    return [jump, { ...jump, at: context.at + 5, seenAgo: 5 }];
  };
  return [aged, aged, repeatedJump];
}

/** It opens, perhaps says so again, and closes early, late or never. */
function opening(window: WindowConfig): Happening {
  return ({ dice, at }) => {
    const retain = dice.chance(35);
    const later = dice.some([2.3, 4.6, 9.5], 35).map((seconds) => ({ seconds, says: window.open as unknown }));
    const last = { seconds: dice.pick([1, 2, 6, 11]), says: dice.pick([window.closed, window.closed, "ajar"]) };
    return [{ seconds: 0, says: window.open }, ...later, last].map(({ seconds, says }) =>
      windowSays(window, says, at + seconds, retain),
    );
  };
}

const troubleOfOneRelay: Happening = (context) => {
  const { dice, at } = context;
  if (dice.chance(45)) return [{ at, do: "switch", ...oneRelay(context), on: dice.chance(50) }];
  const fault = dice.pick([...ALL_FAULTS, "loses-power", "reboots-without-status"] as const);
  return [{ at, do: "fault", device: someRelay(context).shelly, fault, for: dice.pick([0.3, 1.5, 4, 6]) }];
};

const trip: Happening = (context) => {
  const { dice, house, at } = context;
  const which: { zone?: string } = house.boiler && dice.chance(25) ? {} : oneRelay(context);
  const later = (): number => at + dice.pick([0.3, 1, 2.5, 4, 7]);
  const reset: ScenarioEvent = { at: later(), do: "reset", ...(which.zone && { zone: which.zone }) };
  return [
    { at, do: "trip", ...which, error: dice.pick(ERRORS), answers: dice.pick(TRIP_ANSWERS) },
    ...dice.some<ScenarioEvent>([{ at: later(), do: "relieve", ...which, clearsErrors: dice.chance(50) }], 65),
    ...dice.some([reset, command({ ...context, at: later() }, "reset", dice.pick(["trip", " trip\n", "all"]))], 20),
    ...dice.some<ScenarioEvent>([{ at: later(), do: "trip", ...which, error: dice.pick(ERRORS) }], 20),
    ...(which.zone && dice.chance(35) ? troubleOfOneRelay({ ...context, at: later() }) : []),
    // The boiler has no state topic, so only Status shows its trip.
    ...(which.zone ? [] : [{ at: at + 1.5, do: "status" } as const]),
  ];
};

function oneRelay({ dice, zone }: ZoneContext): { zone: string; relay?: number } {
  const places = [...relaysOf(zone).keys()];
  return { zone: zone.name, ...(places.length > 1 && { relay: dice.pick(places) }) };
}
