import { expect, it } from "vitest";
import { SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";
import { UsageError } from "../errors.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { parseOverride, roomMeant } from "./override.ts";

it.each([
  ["22", "1h", { target: 22, duration: "1h" }],
  ["5", undefined, { target: 5 }],
  ["30.0", "720h", { target: 30, duration: "720h" }],
  ["21,5", "2 days", { target: 21.5, duration: "48h" }],
  ["clear", undefined, "clear"],
])("reads %s for %s", (temperature, duration, override) => {
  expect(parseOverride(temperature, duration)).toEqual(override);
});

it.each([["4.9"], ["31"], ["21,500"], ["0x15"], [""], ["22", "60"], ["22", "31d"], ["22", "721h"], ["clear", "1h"]])(
  "refuses %s for %s",
  (temperature, duration?: string) => {
    expect(() => parseOverride(temperature, duration)).toThrow(UsageError);
  },
);

it.each([
  ["study", "all", undefined],
  ["study", "ALL", undefined],
  ["study", "Study", "study"],
  ["All", "all", "All"],
  ["All", "all-rooms", undefined],
  ["All", "all rooms", undefined],
  ["all-rooms", "all", undefined],
])("in a house with the room %s, takes %s for %s", (name, typed, meant) => {
  const { zones } = parseHouseConfig(SMALL_HOUSE.replace("name: study", `name: ${name}`));
  expect(roomMeant(zones, typed)?.name).toBe(meant);
});

it("does not take a misspelt room for every room", () => {
  expect(() => roomMeant(parseHouseConfig(SMALL_HOUSE).zones, "hall")).toThrow('There is no room "hall"');
});
