import fc from "fast-check";
import { expect, test } from "vitest";
import { Broker, Clock, House } from "../../sim-devices/index.ts";
import { HOUR, MIDNIGHT, MINUTE, SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";
import { FIVE_ROOM_HOUSE } from "../house-config/five-rooms.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { TRAFFIC_LIMITS } from "../testbed/limits.ts";
import { comparedComfort } from "./excluded-periods.ts";
import { planFaults } from "./fault-plan.ts";
import { fastestRate, limitsAt } from "./pace.ts";
import { ComfortTally, MOST_POINTS } from "./tally.ts";

const FIVE_ROOMS = parseHouseConfig(FIVE_ROOM_HOUSE);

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
