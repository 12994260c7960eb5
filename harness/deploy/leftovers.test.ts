import { expect, it } from "vitest";
import { SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { leftoversAfter } from "./leftovers.ts";

const HOUSE = `${SMALL_HOUSE}home_assistant: { discovery: true }\nbase_topic: home/heat\n`;
const edited = (from = "", to = "") => parseHouseConfig(HOUSE.replace(from, to));
const [DISCOVERY, STATE] = ["homeassistant/climate/home_heat_study/config", "home/heat/study/state"];
const topicsOf = (leftovers) => leftovers.map(({ topic }) => topic);

it.each([
  ["target: 20", "target: 21", []],
  ["name: study", "name: study\n    label: Office", []],
  ["name: study", "name: office", [DISCOVERY, STATE]],
  ["discovery: true", "discovery: false", [DISCOVERY]],
  ["discovery: true", "discovery: true, prefix: ha", [DISCOVERY]],
  ["home/heat", "warmth", [DISCOVERY, STATE, "home/heat/availability"]],
  // Both base topics give the same discovery topic, which the new controller has just written.
  ["home/heat", "home_heat", [STATE, "home/heat/availability"]],
])("after %j became %j, clears %j", (from, to, topics) => {
  expect(topicsOf(leftoversAfter(undefined, edited(), edited(from, to)))).toEqual(topics);
});

it("keeps what could not be cleared yet, unless the room has come back", () => {
  const office = edited("name: study", "name: office");
  const uncleared = leftoversAfter([], edited(), office);
  expect(leftoversAfter(uncleared, office, office)).toEqual(uncleared);
  expect(topicsOf(leftoversAfter(uncleared, office, edited())).join()).not.toContain("study");
});

it("remembers what a failed first deploy left, and on which broker", () => {
  const left = leftoversAfter(undefined, edited(), undefined);
  expect(leftoversAfter(left, undefined, edited("127.0.0.1", "broker.example"))).toEqual(left);
  expect(left).toContainEqual({ broker: "mqtt://127.0.0.1:1", topic: STATE });
});
