import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { TestHouse, zoneNamed } from "./test-house.ts";

function trip(home, overload, prefix = "a") {
  const relay = Object.assign(home.relay(prefix), { overload, errors: ["overpower"], calls: [] });
  relay.set(false);
  home.notify(prefix, { "switch:0": { output: false, errors: relay.errors } });
  return relay;
}

function tripped(overload, more = {}) {
  const home = new TestHouse({ trip_pause: "1s", ...more });
  home.reads(18);
  return { home, relay: trip(home, overload) };
}

/** The seconds from now at which the relay is closed. */
function closings(home, durationMs, relay = home.relay()) {
  const [startMs, seconds] = [home.ms, []];
  relay.calls = [];
  home.wait(durationMs, () => {
    for (const { on } of relay.sets) if (on) seconds.push((home.ms - startMs) / 1000);
    relay.calls = [];
  });
  return seconds;
}

for (const overload of ["refuses", "stays-off"]) {
  test(`a tripped relay that ${overload} gets one attempt after each pause, and the pauses double`, () => {
    const { home } = tripped(overload);
    deepEqual(closings(home, 200_000), [1, 3, 7, 15, 31, 63, 127, 191]);
    const { heating, relay, faults } = home.zone();
    deepEqual({ heating, relay, faults }, { heating: true, relay: "off", faults: ["trip_overpower"] });
  });
}

test("errors that go do not end the pause, and the fault ends with it", () => {
  const { home } = tripped(undefined);
  home.notify("a", { "switch:0": { errors: ["sparks"] } });
  home.notify("a", { "switch:0": { errors: null } });
  deepEqual(home.zone().faults, ["trip_overpower", "trip_other"]);
  deepEqual(closings(home, 2000), [1]);
  deepEqual(home.zone().faults, []);
});

test("a trip after a long quiet counts as a first one", () => {
  const { home } = tripped(undefined, { trip_memory: "5s" });
  home.wait(6000);
  equal(JSON.parse(home.house.stateFile(home.now)).trips, undefined);
  trip(home, undefined);
  deepEqual(closings(home, 3000), [1]);
});

test("a reset ends the pause, and the next is a first one", () => {
  const { home, relay } = tripped("refuses");
  home.wait(7500);
  home.send("heating/a/set/reset", "all");
  deepEqual(relay.sets.filter(({ on }) => on).length, 3);
  home.send("heating/a/set/reset", "trip");
  deepEqual(relay.sets.filter(({ on }) => on).length, 4);
  deepEqual(closings(home, 2000), [1]);
});

test("a poll finds a silent trip, however often the relay is renewed", () => {
  const home = new TestHouse({ defaults: { relay_timer: "2s", poll_interval: "3s" } });
  home.reads(18);
  Object.assign(home.relay(), { overload: "stays-off", errors: ["overtemp"] }).set(false);
  home.wait(3000);
  deepEqual(home.zone().faults, ["trip_overtemp"]);
});

test("a pause and its count survive a restart", () => {
  const { home } = tripped("refuses");
  home.wait(1500);
  const stateFile = home.house.stateFile(home.now);
  deepEqual(JSON.parse(stateFile).trips, { "a:0": { faults: ["trip_overpower"], count: 2, until_ms: home.ms + 1500 } });
  const next = new TestHouse({ trip_pause: "1s", stateFile, startMs: home.ms, connect: false });
  Object.assign(next.relay(), { overload: "refuses", errors: ["overpower"] });
  next.connect();
  deepEqual(closings(next, 6000), [1.5, 5.5]);
});

test("a tripped inverted valve is open, does not run the boiler, and has a timer again after its pause", () => {
  const zones = [zoneNamed("a", { relay: { shelly: "a", channel: 0, inverted: true } })];
  const boiler = { relay: { shelly: "boiler", channel: 0 }, valve_travel: "0s", min_off: "0s" };
  const { home, relay } = tripped("refuses", { zones, boiler });
  deepEqual([home.zone().relay, home.relay("boiler").on, relay.sets], ["on", false, []]);
  home.wait(1000);
  deepEqual([home.relay("boiler").on, relay.sets], [true, [{ id: 0, on: false, toggle_after: 900 }]]);
});
