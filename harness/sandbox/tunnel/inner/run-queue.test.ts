import { expect, test } from "vitest";
import { longestWaitMs } from "./run-queue.ts";

const sample = ({ allRanMs = 0, ...threads }) => ({
  ranMs: allRanMs,
  threads: new Map(Object.entries(threads).map(([thread, [ranMs, waitedMs]]) => [thread, { ranMs, waitedMs }])),
});

test.each([
  ["only what the window added counts", { a: [900, 5000] }, { a: [910, 5030] }, 30],
  ["threads that wait side by side are not added up", {}, { a: [5, 700], b: [5, 600] }, 700],
  ["commands that spin made their own queue", {}, { a: [300, 1700], b: [300, 1700] }, 0],
  ["so did commands that have ended", { allRanMs: 100 }, { allRanMs: 3000, a: [5, 1700] }, 0],
  ["nothing runs", { a: [1, 1] }, {}, 0],
])("%s", (_, before, now, waitedMs) => {
  expect(longestWaitMs(sample(before), sample(now))).toBe(waitedMs);
});
