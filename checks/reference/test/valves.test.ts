import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { TestHouse, zoneNamed } from "./test-house.ts";

const boiler = { relay: { shelly: "boiler", channel: 0 }, valve_travel: "1s", overrun: "2s", min_on: "0s" };
const LOOPS = ["a", "annex"].map((shelly) => ({ shelly, channel: 0 }));
const outputsOf = (home, ...prefixes) => prefixes.map((prefix) => home.relay(prefix).on);

test("a direct zone neither runs the boiler nor waits for it", () => {
  const home = new TestHouse({ boiler, zones: [zoneNamed("a", { boiler: false, relay_timer: "2s" }), zoneNamed("b")] });
  home.reads(18);
  home.wait(2000);
  deepEqual(outputsOf(home, "a", "boiler"), [true, false]);
  home.send("b/t", 18);
  home.wait(1000);
  deepEqual(outputsOf(home, "a", "b", "boiler"), [true, true, true]);
  home.send("b/t", 22);
  home.reads(22);
  deepEqual(outputsOf(home, "a", "b", "boiler"), [false, true, false]);
});

test("an inverted valve is opened with a timer, and closed for good", () => {
  const home = new TestHouse({ boiler, zones: [zoneNamed("a", { relay: { ...LOOPS[0], inverted: true } })] });
  home.reads(17);
  home.wait(1000);
  deepEqual([home.zone().relay, ...outputsOf(home, "a", "boiler")], ["on", false, true]);
  home.reads(22);
  home.wait(2000);
  equal(home.zone().relay, "off");
  deepEqual(home.relay().sets.slice(1), [
    { id: 0, on: false, toggle_after: 900 },
    { id: 0, on: true },
  ]);
});

test("a minimum time counts from the first relay, and a fault names its own", () => {
  const home = new TestHouse({ zones: [zoneNamed("a", { relay: LOOPS, min_on: "5s" })] });
  home.relay("annex").answers = "never";
  home.reads(18, 22);
  home.wait(2000);
  equal(home.zone().relay, "unknown");
  deepEqual(home.zone().relays, [
    { ...LOOPS[0], relay: "on", faults: [] },
    { ...LOOPS[1], relay: "unknown", faults: ["relay_unresponsive"] },
  ]);
  home.relay("annex").answers = "yes";
  home.wait(2950);
  deepEqual(outputsOf(home, "a", "annex"), [true, true]);
  home.wait(50);
  deepEqual(outputsOf(home, "a", "annex"), [false, false]);
});

test("any loop runs the boiler, and all wait out the overrun", () => {
  const home = new TestHouse({ boiler, zones: [zoneNamed("a", { relay: LOOPS })] });
  home.reads(18);
  home.wait(1000);
  home.send("a/online", "false");
  equal(home.relay("boiler").on, true);
  home.send("a/online", "true");
  home.wait(1000);
  home.reads(22);
  home.wait(1950);
  deepEqual(outputsOf(home, "a", "annex", "boiler"), [true, true, false]);
  home.wait(50);
  deepEqual(outputsOf(home, "a", "annex"), [false, false]);
});
