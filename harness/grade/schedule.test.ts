import { setImmediate as turn } from "node:timers/promises";
import { expect, it } from "vitest";
import { alternateLongAndShort, inRounds, longestFirst, MAX_ATTEMPTS, schedule } from "./schedule.ts";

/** Tasks on a machine that starves whatever starts while more than `capacity` run. */
function machine(count, capacity) {
  const seen = { running: 0, peak: 0, attempts: Array.from({ length: count }, () => []) };
  const tasks = seen.attempts.map((attempts) => ({
    async attempt(context) {
      seen.peak = Math.max(seen.peak, ++seen.running);
      const outcome = seen.running > capacity ? "starved" : "done";
      attempts.push({ ...context, outcome });
      await turn();
      seen.running -= 1;
      return outcome;
    },
  }));
  return { seen, tasks };
}

it("makes each run once, as many at a time as it may", async () => {
  const { seen, tasks } = machine(50, 99);
  await schedule(tasks, 8);
  expect(seen.peak).toBe(8);
  expect(seen.attempts.map(({ length }) => length)).toEqual(Array(50).fill(1));
});

it("repeats starved runs with fewer jobs until the machine keeps up", async () => {
  const { seen, tasks } = machine(100, 8);
  await schedule(tasks, 24);
  expect(seen.attempts.map((attempts) => attempts.at(-1).outcome)).toEqual(Array(100).fill("done"));
  const repeated = seen.attempts.filter(({ length }) => length > 1);
  expect(repeated.length).toBeGreaterThan(0);
  for (const attempts of repeated) expect(attempts[1].jobs).toBeLessThan(attempts[0].jobs);
});

it("gives up on a machine that starves everything", async () => {
  const { seen, tasks } = machine(3, 0);
  await schedule(tasks, 4);
  for (const attempts of seen.attempts) {
    expect(attempts.map(({ isLast }) => isLast)).toEqual([...Array(MAX_ATTEMPTS - 1).fill(false), true]);
  }
});

it("starts nothing after an error, and waits for what is running", async () => {
  const { seen, tasks } = machine(10, 99);
  await expect(schedule([{ attempt: () => Promise.reject(new Error("stop")) }, ...tasks], 3)).rejects.toThrow("stop");
  expect(seen).toMatchObject({ running: 0, peak: 2 });
  expect(seen.attempts.flat()).toHaveLength(2);
});

it.each([
  [[], []],
  [
    [2, 5, 1, 4, 3],
    [5, 1, 4, 2, 3],
  ],
  [
    [0, 0, 9, 0],
    [9, 0, 0, 0],
  ],
])("orders runs of %j seconds as %j", (seconds, order) => {
  expect(alternateLongAndShort(seconds, Number)).toEqual(order);
});

it("orders runs in rounds, or with the longest first", () => {
  expect(inRounds([20, 55, 40], 2, Number)).toEqual([55, 20, 40, 55, 20, 40]);
  expect(longestFirst([20, 55, 40], 2, Number)).toEqual([55, 55, 40, 40, 20, 20]);
});
