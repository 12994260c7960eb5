/** Leads a house through one run of its boiler after another, with hand-overs between zones, and trouble in each part. */
import type { HouseConfig } from "../house-config/resolve.ts";
import { DEVICE_FAULTS, type ScenarioEvent } from "./events.ts";
import { SETTLED } from "./generate-episodes.ts";
import { command, someRelay, windowSays, type ZoneContext } from "./generate-messages.ts";
import { cold, recover, temperatureBecomes, warm, ZONE_HAPPENINGS } from "./generate-zone-events.ts";

type Boiler = NonNullable<HouseConfig["boiler"]>;

/** A wait for anything longer would take up the whole scenario. */
const LONGEST_WAIT_SECONDS = 14;

const secondsOf = (ms: number): number => (ms <= LONGEST_WAIT_SECONDS * 1000 ? ms / 1000 : 0);

export function boilerCycles(zones: readonly ZoneContext[], boiler: Boiler, seconds: number): ScenarioEvent[] {
  const [{ dice }] = zones as [ZoneContext];
  const [travel, overrun] = [secondsOf(boiler.valveTravelMs), secondsOf(boiler.overrunMs)];
  const isMinOnEndless = boiler.minOnMs > LONGEST_WAIT_SECONDS * 1000;
  const events: ScenarioEvent[] = [];
  const add = (happening: (context: ZoneContext) => ScenarioEvent[], zone: ZoneContext, at: number): void => {
    const earlier = events.filter((event) => owners.get(event) === zone);
    for (const event of happening({ ...zone, earlier, at })) {
      owners.set(event, zone);
      events.push(event);
    }
  };
  const owners = new Map<ScenarioEvent, ZoneContext>();
  let isCalm = false;
  const happens = (percent: number): boolean => !isCalm && dice.chance(percent);
  const trouble = (percent: number, zone: ZoneContext, at: number): void => {
    if (happens(percent)) add((context) => troubleFor(context, boiler), zone, at);
  };

  // What was found at the start is judged first, before any zone calls.
  let at = dice.chance(35) ? overrun + SETTLED + 1 : 0;
  let mayStartAt = 0;
  for (const zone of dice.some(zones, 70)) add(warm, zone, 0);
  while (at < seconds) {
    const [first, second] = [dice.pick(zones), dice.pick(zones)];
    // Most trouble ends a minimum time early, so a long one is seen to its end only in a run without any.
    isCalm = (isMinOnEndless && mayStartAt === 0) || dice.chance(secondsOf(boiler.minOnMs) > 0 ? 35 : 10);
    add(recover, first, at);
    add(cold, first, at);
    trouble(20, first, at + dice.seconds(0, travel));
    const startsAt = Math.max(at + travel, mayStartAt);
    let stopsAt = startsAt + SETTLED + 0.5;
    if (travel > SETTLED && happens(30)) {
      add(breakOfValve, first, startsAt + SETTLED);
      stopsAt += 4 + travel;
    } else if (secondsOf(first.zone.relayTimerMs) > 0 && happens(20)) {
      add(failingRenewals, first, startsAt + 0.5);
      stopsAt += secondsOf(first.zone.relayTimerMs) - SETTLED;
    } else if (happens(40)) {
      trouble(100, dice.pick([first, first, second]), startsAt + SETTLED);
      stopsAt += dice.pick([0, 2.5, 4.5 + travel]);
    }
    add(isCalm ? warm : dice.chance(25) ? stopCallingUnseen : stopCalling, first, stopsAt);
    let goesOffAt = Math.max(stopsAt, startsAt + Math.min(boiler.minOnMs / 1000, LONGEST_WAIT_SECONDS));
    // H5: a rule above the thermostat's ends the minimum time, and only that ends one of minutes.
    if (isMinOnEndless) add(stopByRule, first, goesOffAt);
    else if (goesOffAt > stopsAt + 3 * SETTLED && dice.chance(35)) {
      goesOffAt = stopsAt + SETTLED;
      add(stopByRule, first, goesOffAt);
    }
    trouble(60, dice.pick([first, first, second]), dice.pick([stopsAt - 0.3, stopsAt + SETTLED, goesOffAt + SETTLED]));
    at = goesOffAt;
    if (happens(70)) {
      const offsets = second === first ? [0.3, SETTLED] : [-travel - SETTLED, -SETTLED, -SETTLED, 0, SETTLED];
      const callsAt = Math.max(0, stopsAt + dice.pick(offsets));
      add(recover, second, callsAt);
      add(cold, second, callsAt);
      at = dice.chance(20) && second !== first ? Math.max(stopsAt, callsAt + 0.3) : Math.max(at, callsAt + travel) + 3;
      add(stopCalling, second, at);
    }
    mayStartAt = at + secondsOf(boiler.minOffMs);
    at += dice.pick([overrun + 3, overrun + 3, overrun + 3, SETTLED]);
  }
  return events;
}

/** Ends a zone's call under one rule or another. */
function stopCalling(context: ZoneContext): ScenarioEvent[] {
  const { dice } = context;
  if (dice.chance(60)) return warm(context);
  return dice.chance(80) ? stopByRule(context) : [command(context, "override", '{"target":5,"duration":"1h"}')];
}

/** Ends a zone's call under a rule that no minimum time delays. */
function stopByRule(context: ZoneContext): ScenarioEvent[] {
  const { dice, zone, at } = context;
  const [window] = zone.windows;
  if (dice.chance(20)) return temperatureBecomes(context, zone.maxTemperature + 0.01);
  return [
    window && dice.chance(60) ? windowSays(window, window.open, at, dice.chance(50)) : command(context, "mode", "off"),
  ];
}

/** H4.AC2: a valve is lost for a moment and comes back on, so that only its travel keeps the boiler off. */
function breakOfValve(context: ZoneContext): ScenarioEvent[] {
  const { dice, at } = context;
  const fault = dice.pick(["loses-network", "loses-network", "goes-silent"] as const);
  return [{ at, do: "fault", device: someRelay(context).shelly, fault, for: fault === "goes-silent" ? 4.5 : 0.5 }];
}

/** H6: the valve stays open and answers polls, but its timer runs down. */
function failingRenewals(context: ZoneContext): ScenarioEvent[] {
  const { dice, zone, at } = context;
  const fault = dice.pick(["refuses-switching", "refuses-switching", "loses-switching"] as const);
  return [{ at, do: "fault", device: someRelay(context).shelly, fault, for: secondsOf(zone.relayTimerMs) }];
}

function switchOn(at: number, zone: string | undefined): ScenarioEvent {
  return { at, do: "switch", ...(zone && { zone }), on: true };
}

/** The call ends while the controller is cut off, so that it finds a running boiler that no zone needs. */
function stopCallingUnseen(context: ZoneContext): ScenarioEvent[] {
  const { dice, at } = context;
  return [
    command({ ...context, at: at - 0.5 }, "override", '{"target":30,"duration":"1s"}'),
    ...warm({ ...context, at: at - 0.4 }),
    { at, do: dice.pick(["broker-outage", "network-outage"]), for: 1 },
  ];
}

function troubleFor(context: ZoneContext, boiler: Boiler): ScenarioEvent[] {
  const { dice, zone, at } = context;
  const fault = (device: string, from = at): ScenarioEvent => {
    return { at: from, do: "fault", device, fault: dice.pick(DEVICE_FAULTS), for: dice.pick([1.5, 4, 5, 8]) };
  };
  const outage: ScenarioEvent & { for: number } = { at, do: dice.pick(["broker-outage", "network-outage"]), for: 0.3 };
  const restart: ScenarioEvent = { at, do: "restart", signal: dice.pick(["SIGKILL", "SIGKILL", "SIGTERM"]), for: 0 };
  const { mode, window, frost, overheating } = ZONE_HAPPENINGS;
  return dice.pick<() => ScenarioEvent[]>([
    // The boiler has no state topic, so only Status shows what the controller makes of it.
    () => [fault(boiler.relay.shelly), { at: at + 3.8, do: "status" }],
    () => [fault(boiler.relay.shelly)],
    () => [fault(someRelay(context).shelly)],
    () => [fault(someRelay(context).shelly)],
    () => [{ at, do: "switch", zone: zone.name, on: dice.chance(30) }],
    () => [{ at, do: "switch", on: dice.chance(60) }],
    () => [dice.pick([outage, restart])],
    () => [fault(boiler.relay.shelly, Math.max(0, at - 0.1)), dice.pick([outage, restart])],
    // H7: what is found on a new connection differs from what was last known.
    () => [{ ...outage, for: 1 }, ...[zone.name, undefined].map((name) => switchOn(at + 0.4, name))],
    () => dice.pick([mode, window, frost, overheating])(context),
  ])();
}
