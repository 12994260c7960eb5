import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Broker, Clock, House } from "../../sim-devices/index.ts";
import { HOUR, MIDNIGHT, MINUTE, SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";
import { FIVE_ROOM_HOUSE } from "../house-config/five-rooms.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { bundled } from "../paths.ts";
import { TRAFFIC_LIMITS } from "../testbed/limits.ts";
import { comparedComfort } from "./excluded-periods.ts";
import { planFaults } from "./fault-plan.ts";
import { fastestRate, limitsAt } from "./pace.ts";
import { ComfortTally, MOST_POINTS } from "./tally.ts";

const FIVE_ROOMS = parseHouseConfig(FIVE_ROOM_HOUSE);
const FEATURED = parseHouseConfig(readFileSync(bundled("builds/examples/every-feature.yaml"), "utf8"));

test("every soak has every fault, one at a time and over before the end, as its seed decides", () => {
  const property = fc.property(fc.nat(), fc.integer({ min: HOUR, max: 720 * HOUR }), (seed, durationMs) => {
    const faults = planFaults(FIVE_ROOMS, durationMs, seed);
    expect(new Set(faults.map(({ kind }) => kind)).size).toBe(5);
    for (const [index, { afterMs, forMs }] of faults.entries()) {
      expect(afterMs + forMs).toBeLessThan(faults[index + 1]?.afterMs ?? durationMs);
    }
    expect(planFaults(FIVE_ROOMS, durationMs, seed)).toEqual(faults);
    expect(planFaults(FIVE_ROOMS, durationMs, seed + 1)).not.toEqual(faults);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("in a house with features, each kind of device fails for long enough to matter, and a relay trips only if asked", () => {
  const house = { ...FEATURED, inputs: [{ topic: "price", samples: ["1"], everyMs: HOUR }] };
  const property = fc.property(fc.nat(), (seed) => {
    const faults = planFaults(house, 72 * HOUR, seed, { trips: true });
    const minutes = (kind, subject) =>
      faults.filter((each) => each.kind === kind && each.subject === subject).map(({ forMs }) => forMs / MINUTE);
    expect(minutes("dead-sensor", "bthome:shelly1pmg3-0101:202")[0]).toBeGreaterThan(150);
    expect(minutes("dead-sensor", "topic:zigbee2mqtt/nursery#temperature")[0]).toBeGreaterThan(150);
    expect(minutes("dead-sensor", "shelly:shellyplus1-0101:100")).toEqual([135]);
    expect(minutes("open-window", "lounge").sort()).toEqual([1, 22]);
    expect([minutes("silent-window", "lounge"), minutes("silent-input", "price")]).toEqual([[300], [180]]);
    expect(faults.filter(({ kind }) => kind === "trip")).toMatchObject([{ forMs: 40 * MINUTE }]);
    expect(planFaults(house, 72 * HOUR, seed).map(({ kind }) => kind)).not.toContain("trip");
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("a floor's probe and an input slow the clock too", () => {
  const floor = "    floor: { topic: floor, max: 27, stale_after: 1m }";
  expect(fastestRate(parseHouseConfig(SMALL_HOUSE + floor))).toBe(30);
  expect(fastestRate({ ...FIVE_ROOMS, inputs: [{ everyMs: 1000 }] })).toBe(20);
});

test.each([
  ["{}", 300],
  ["{ relay_timer: 5m }", 100],
  ["{ poll_interval: 5s }", 100],
  ["{ stale_after: 2m }", 60],
  ["{ relay_timer: 2s }", 1],
])("with the defaults %s the clock runs at %d", (defaults, rate) => {
  expect(fastestRate(parseHouseConfig(`${SMALL_HOUSE}defaults: ${defaults}`))).toBe(rate);
});

test("a dead sensor is left out of its own room's comparison, and a slow restart out of every room's", () => {
  const series = FIVE_ROOMS.zones.map(() => ({ celsius: Array(24).fill(21.3), target: Array(24).fill(20) }));
  const faults = [{ kind: "dead-sensor", subject: "shelly:shellyhtg3-0003:0", afterMs: HOUR, forMs: 2 * HOUR }];
  const comfort = comparedComfort(FIVE_ROOMS, series, HOUR, {
    faults,
    waits: [{ fromMs: 12 * HOUR, toMs: 13 * HOUR }],
  });
  expect(comfort.slice(2, 4)).toEqual([
    { degreeHoursCold: 0, degreeHoursWarm: 21 },
    { degreeHoursCold: 0, degreeHoursWarm: 15 },
  ]);
});

/** A day of each room at this many degrees, with a target of 20. The lounge has a floor, whose limit is 28. */
const steady = (celsius, floor = 20, target = 20) =>
  FEATURED.zones.map(() => ({
    celsius: Array(24).fill(celsius),
    target: Array(24).fill(target),
    floor: Array(24).fill(floor),
  }));
const CALM = { faults: [], waits: [] };

test("a room may be cold while either house's floor is at its limit, and a floor above it is counted", () => {
  const lounge = (ours, theirs) => comparedComfort(FEATURED, ours, HOUR, CALM, [ours, theirs])[0];
  expect(lounge(steady(18.7), steady(20))).toMatchObject({ degreeHoursCold: 24, degreeHoursFloor: 0 });
  expect(lounge(steady(18.7), steady(20, 27.5)).degreeHoursCold).toBe(0);
  expect(lounge(steady(21.3, 30), steady(20))).toEqual({
    degreeHoursCold: 0,
    degreeHoursWarm: 24,
    degreeHoursFloor: 48,
  });
});

test("a build is held to the reference's targets, and not to its own", () => {
  const ours = steady(20);
  expect(comparedComfort(FEATURED, ours, HOUR, CALM, [ours, steady(18, 20, 18)])[1].degreeHoursWarm).toBe(40.8);
});

test.each([
  [{ kind: "trip" }, [17, 24, 17, 17]],
  [{ kind: "trip", subject: "shower" }, [24, 17, 24, 24]],
  [{ kind: "silent-window", subject: "lounge" }, [21, 24, 24, 24]],
  [{ kind: "dead-sensor", subject: "shelly:shellyplus1-0101:100" }, [21, 24, 24, 24]],
  [{ kind: "open-window", subject: "lounge" }, [24, 24, 24, 24]],
])("an hour of %j leaves these hours to compare: %j", (fault, hours) => {
  const faults = [{ ...fault, afterMs: HOUR, forMs: HOUR }];
  const comfort = comparedComfort(FEATURED, steady(18.7), HOUR, { faults, waits: [] });
  expect(comfort.map(({ degreeHoursCold }) => degreeHoursCold)).toEqual(hours);
});

test("the tally counts each loop, an inverted valve and a direct room by the heat that they give", async () => {
  const broker = await Broker.start();
  const house = new House(
    { ...FEATURED, inputs: [{ topic: "price", samples: ["1"], everyMs: HOUR }] },
    { endpoint: broker },
  );
  await house.start();
  const model = { outsideC: 0, temperatureOf: () => 20, stateOf: () => ({ floorC: 25 }) };
  const tally = new ComfortTally(house, model, MIDNIGHT, MIDNIGHT + 6 * HOUR);
  await Promise.all([house.room("lounge").relay.channel.set(true), house.room("shower").relay.channel.set(true)]);
  await house.input("price").sendsNext();
  tally.sample(MIDNIGHT + 3 * HOUR);
  await house.boiler.channel.set(true);
  tally.sample(MIDNIGHT + 6 * HOUR);
  expect(tally.figures.map(({ hoursHeating }) => hoursHeating)).toEqual([1, 6, 3, 0]);
  expect(tally.figures.map(({ hottestFloor }) => hottestFloor)).toEqual([25, undefined, undefined, undefined]);
  expect(tally.inputs).toEqual([{ topic: "price", afterMs: 3 * HOUR, payload: "1" }]);
  await house.close();
  await broker.close();
});

test("the traffic limits grow with the rate, and the largest packet does not", () => {
  expect(limitsAt(FIVE_ROOMS, 1).messages).toBeLessThan(1.01 * TRAFFIC_LIMITS.messages);
  expect(limitsAt(FIVE_ROOMS, 300).messages).toBeGreaterThan(2 * TRAFFIC_LIMITS.messages);
  expect(limitsAt(FIVE_ROOMS, 300).packetBytes).toBe(TRAFFIC_LIMITS.packetBytes);
});

test("the tally counts outside the hysteresis band, heats only with the boiler on, and bounds its series", async () => {
  const config = parseHouseConfig(`${SMALL_HOUSE}    label: Büro\nboiler: { relay: { shelly: boiler, channel: 0 } }`);
  const broker = await Broker.start();
  const house = new House(config, { endpoint: broker, clock: Clock.real() });
  await house.start();
  let [atMs, celsius] = [MIDNIGHT, 18.7];
  const tally = new ComfortTally(house, { outsideC: 0, temperatureOf: () => celsius }, atMs, atMs + 20 * HOUR);
  const pass = (hours) => {
    for (let minute = 0; minute < hours * 60; minute++) {
      atMs += MINUTE;
      tally.sample(atMs);
    }
  };
  await house.rooms[0].relay.channel.set(true);
  pass(10);
  celsius = 20.8;
  await house.boiler.channel.set(true);
  pass(4);
  celsius = 20.2;
  await house.rooms[0].relay.channel.set(false);
  pass(6);
  expect(tally.figures).toEqual([
    { room: "study", label: "Büro", degreeHoursCold: 10, degreeHoursWarm: 2, switchesPerHour: 0.1, hoursHeating: 4 },
  ]);
  expect(tally.series[0].celsius).toHaveLength(MOST_POINTS);
  await house.close();
  await broker.close();
});
