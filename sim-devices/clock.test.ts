import { afterEach, expect, test, vi } from "vitest";
import { Clock } from "./clock.ts";

afterEach(() => vi.useRealTimers());

test("reads VIRTUAL + (now − REAL) × RATE, and formats what it parsed", () => {
  const clock = Clock.parse("1000,5000,2.5");
  expect([clock.now(1400), clock.format(), clock.isReal]).toEqual([6000, "1000,5000,2.5", false]);
});

test.each([undefined, ""])("%j is the real clock", (text) => {
  expect([Clock.parse(text).now(1234), Clock.parse(text).isReal]).toEqual([1234, true]);
});

test.each(["1,2", "1,2,3,4", "a,2,3", "1,2,", "1,2,0", "1,2,-1", "1,2,301"])("refuses %j", (text) => {
  expect(() => Clock.parse(text)).toThrow(/HEATING_CLOCK|rate/);
});

test.each([
  [300, 30_000, 100],
  [1, 2 ** 32, 2 ** 32],
])("at rate %d, a timer of %d ms takes %d ms", (rate, durationMs, realMs) => {
  vi.useFakeTimers();
  const action = vi.fn();
  Clock.startingAt(0, rate).after(durationMs, action);
  vi.advanceTimersByTime(realMs - 1);
  expect(action).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(action).toHaveBeenCalledOnce();
});

test("every beats on whole periods until it is cancelled, even from inside", () => {
  vi.useFakeTimers();
  const clock = Clock.startingAt(45_000, 100);
  const beats = [];
  const cancel = clock.every(60_000, () => beats.push(clock.now()) === 3 && cancel());
  vi.advanceTimersByTime(10_000);
  expect(beats).toEqual([60_000, 120_000, 180_000]);
});
