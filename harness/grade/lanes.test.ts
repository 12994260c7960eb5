import { expect, it } from "vitest";
import { laneSizes } from "./lanes.ts";

const corpus = Array(10).fill(55);

it.each([
  ["runs of one length all go at once", corpus, 60, { longJobs: 30, sandboxes: 42 }],
  ["shorter ones take turns", [...corpus, 20, 20], 60, { longJobs: 33, sandboxes: 45 }],
  ["the short runs keep their share", [...corpus, ...corpus], 60, { longJobs: 48, sandboxes: 60 }],
  ["the short runs can use all their jobs afterwards", [20], 60, { longJobs: 3, sandboxes: 16 }],
  ["there is one lane without long runs", [], 60, undefined],
  ["there is one lane if memory is short", corpus, 20, undefined],
])("%s", (_, longSeconds, mostSandboxes, sizes) => {
  expect(laneSizes(longSeconds, { runs: 3, jobs: 16 }, mostSandboxes)).toEqual(sizes);
});
