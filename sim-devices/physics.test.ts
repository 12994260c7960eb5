import { expect, test } from "vitest";
import { isReportDue } from "./report-rule.ts";
import { stepRoom, TYPICAL_ROOM } from "./room.ts";
import { winterWeather } from "./weather.ts";

const MINUTE = 60_000;
const COLD = { temperatureC: 20, floorC: 20, valve: 0, radiator: 0 };
const IDLE = { outsideC: 0, openShare: 0, hotWater: true, windowOpen: false };

function run(minutes, inputs, from = COLD) {
  let state = from;
  for (let n = 0; n < minutes * 6; n++) state = stepRoom(TYPICAL_ROOM, state, { ...IDLE, ...inputs }, 10_000);
  return state;
}

test.each([
  ["cools by 1/e in its time constant", 24 * 60, {}, 20 / Math.E],
  ["cools as fast with the valve open and no hot water", 24 * 60, { openShare: 1, hotWater: false }, 20 / Math.E],
  ["cools six times as fast with the window open", 4 * 60, { windowOpen: true }, 20 / Math.E],
  ["settles at half its rise with one of two loops open", 14 * 24 * 60, { openShare: 0.5 }, 25],
  ["settles at its full rise", 14 * 24 * 60, { openShare: 1 }, 50],
])("a room %s", (_name, minutes, inputs, expectedC) => {
  expect(run(minutes, inputs).temperatureC).toBeCloseTo(expectedC, 2);
});

test("a room still cools just after the valve is powered, and still warms just after it is not", () => {
  expect(run(4, { openShare: 1 }).temperatureC).toBeLessThan(20);
  const warm = run(60, { openShare: 1 });
  expect(run(8, {}, warm).temperatureC).toBeGreaterThan(warm.temperatureC);
});

test("a floor that is heated without regard passes any usual limit long before the air is warm, and cools again", () => {
  const heated = run(90, { openShare: 1 });
  expect(heated.floorC).toBeGreaterThan(30);
  expect(heated.temperatureC).toBeLessThan(22);
  expect(run(90, {}, heated).floorC).toBeLessThan(24);
});

test("weather follows its seed, stays in range and does not jump", () => {
  const month = (seed) => Array.from({ length: 4320 }, (_, n) => winterWeather(seed)(1.8e12 + n * 10 * MINUTE));
  const one = month(1);
  expect(month(1)).toEqual(one);
  expect(month(2)).not.toEqual(one);
  expect(one.every((tC, n) => tC >= -5 && tC <= 11 && Math.abs(tC - (one[n - 1] ?? tC)) < 0.25)).toBe(true);
});

test.each([
  [19.7, 20.2, 5, true],
  [19.7, 20.1, 119, false],
  [19.7, 25, 4, false],
  [19.7, 19.7, 120, true],
  [null, 19.7, 5, true],
])("after reporting %s, a measurement of %s %s minutes later is sent: %s", (lastC, tC, minutes, due) => {
  const rule = { thresholdC: 0.5, minGapMs: 5 * MINUTE, maxGapMs: 120 * MINUTE };
  expect(isReportDue(rule, { tC: lastC, atMs: 0 }, tC, minutes * MINUTE)).toBe(due);
});
