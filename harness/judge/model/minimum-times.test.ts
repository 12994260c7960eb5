import { expect, it } from "vitest";
import { MinimumTimes } from "./minimum-times.ts";

/** Takes a state that is wanted and one that is confirmed for each second. */
function after(...steps) {
  const times = new MinimumTimes({ minOnMs: 0, minOffMs: 8000 }, { earlyMs: 0, graceMs: 0 });
  for (const [second, [wanted, confirmed]] of steps.entries()) {
    times.advance(second * 1000, wanted, confirmed, (on) => on === confirmed);
  }
  return times;
}

it("demands a minimum time from the confirmation of a newly wanted state", () => {
  const times = after([true, true], [false, true], [false, false]);
  expect([9999, 10_000].map((now) => times.mustKeep(false, now))).toEqual([true, false]);
});

it("demands none if the relay had dropped out before it was wanted off", () => {
  expect(after([true, true], [true, false], [false, false]).mustKeep(false, 3000)).toBe(false);
});

it("demands one again once that relay has been set right", () => {
  expect(after([true, true], [true, false], [true, true], [false, false]).mustKeep(false, 10_999)).toBe(true);
});
