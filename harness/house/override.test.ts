import { expect, it } from "vitest";
import { UsageError } from "../errors.ts";
import { overrideOf } from "./override.ts";

it.each([
  ["22", "1h", { target: 22, duration: "1h" }],
  ["5", undefined, { target: 5 }],
  ["30.0", "720h", { target: 30, duration: "720h" }],
  ["clear", undefined, "clear"],
])("reads %s for %s", (temperature, duration, override) => {
  expect(overrideOf(temperature, duration)).toEqual(override);
});

it.each([["4.9"], ["31"], ["21,5"], ["0x15"], [""], ["22", "60"], ["22", "2d"], ["22", "721h"], ["clear", "1h"]])(
  "refuses %s for %s",
  (temperature, duration?: string) => {
    expect(() => overrideOf(temperature, duration)).toThrow(UsageError);
  },
);
