import { expect, it } from "vitest";
import { FEATURE_HOUSE } from "../../test/support/feature-house.ts";
import { SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";
import { resetResult } from "../cli/views/house-reset.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { resetOutcome, resetTargets } from "./reset.ts";

const topicsFor = (text, typed) => resetTargets(parseHouseConfig(text), typed).map(({ topic }) => topic);
const WITH_BOILER_ROOM = FEATURE_HOUSE.replace("name: shed", "name: boiler");

it.each([
  [FEATURE_HOUSE, "Living", ["heating/living/set/reset"]],
  [FEATURE_HOUSE, "boiler", ["heating/set/reset"]],
  [FEATURE_HOUSE, "all", ["living/", "bath/", "kids/", "shed/", ""].map((room) => `heating/${room}set/reset`)],
  [WITH_BOILER_ROOM, "boiler", ["heating/boiler/set/reset"]],
  [WITH_BOILER_ROOM, "the-boiler", ["heating/set/reset"]],
])("sends to the right topics: %#", (text, typed, topics) => {
  expect(topicsFor(text, typed)).toEqual(topics);
});

it.each([
  ["boiler", "no boiler"],
  ["stduy", 'Did you mean "study"'],
])("refuses %s", (typed, problem) => {
  expect(() => topicsFor(SMALL_HOUSE, typed)).toThrow(problem);
});

const trip = (count, until_ms, faults = ["trip_overpower"]) => ({ count, until_ms, faults });

it.each([
  [undefined, undefined, "not-tripped", 0, /^✓ No relay of bath had tripped/],
  [trip(2, 5, []), trip(0, 5, []), "not-tripped", 0, /^✓ No relay/],
  [trip(2, 5), undefined, "cleared", 0, /^✓ .*no longer tripped/],
  [trip(2, 5), trip(0, 5), "waiting", 0, /^! .*still says tripped by overpower/],
  [trip(1, 5), trip(1, 9), "tripped-again", 1, /^✗ .*tripped by overpower again/],
  [trip(2, 5), trip(2, 5), "unconfirmed", 3, /^\? .*has not obeyed/],
])("takes %j and then %j as %s", (before, after, outcome, exitCode, text) => {
  expect(resetOutcome(before, after)).toBe(outcome);
  const relay = { label: "bath", shelly: "rail", channel: 0, outcome, faults: after?.faults ?? [], untilMs: null };
  expect(resetResult([relay], "UTC")).toMatchObject({ exitCode, text: expect.stringMatching(text) });
});
