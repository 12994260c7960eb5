import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { TestHouse, zoneNamed } from "./test-house.ts";

for (const [name, zone, readings, states] of [
  ["hysteresis", {}, [19.71, 19.7, 20.29, 20.3, 19.8], [false, true, true, false, false]],
  ["hundredths", { target: 18.7, hysteresis: 0.2 }, [18.504, 18.9], [true, false]],
  ["the upper limit", { target: 28, max_temperature: 24 }, [24, 24.1, 23.1, 23], [true, false, false, true]],
  ["the upper limit beats min_on", { target: 28, max_temperature: 24, min_on: "5m" }, [24, 25], [true, false]],
  ["frost", { target: 5, frost_temperature: 8 }, [8, 7.9, 8.9, 9], [false, true, true, false]],
  ["no minimum time at start", { min_off: "5m" }, [18], [true]],
]) {
  test(name, () => deepEqual(new TestHouse({ zones: [zoneNamed("a", zone)] }).reads(...readings), states));
}

test("minimum times count from the switch, across renewals", () => {
  const home = new TestHouse({ defaults: { min_on: "5s", min_off: "3s", relay_timer: "2s" } });
  home.reads(18, 22);
  home.wait(4950);
  deepEqual([home.relay().switches, home.zone().reason], [1, "min_on"]);
  home.wait(50);
  deepEqual(home.reads(18), [false]);
  home.wait(2950);
  equal(home.zone().reason, "min_off");
  home.wait(50);
  equal(home.relay().on, true);
});

test("min_on holds a switch that is not yet confirmed", () => {
  const home = new TestHouse({ defaults: { min_on: "5m" } });
  home.relay().answers = "never";
  home.reads(18, 22);
  equal(home.zone().reason, "min_on");
});

test("an open window stops the heating inside min_on, and closing it resumes", () => {
  const windows = [{ topic: "w", field: "contact", open: false, closed: true }];
  const home = new TestHouse({ zones: [zoneNamed("a", { windows, min_on: "5m" })] });
  home.reads(18);
  home.send("w", { contact: false }, true);
  home.send("w", { contact: "unavailable" });
  deepEqual([home.relay().on, home.zone().reason], [false, "window_open"]);
  home.send("w", { contact: true });
  equal(home.relay().on, true);
});

test("a window's value is compared as text, also if it is a fraction", () => {
  const windows = [{ topic: "w", field: "position", open: "0.5", closed: 0 }];
  const home = new TestHouse({ zones: [zoneNamed("a", { windows })] });
  home.reads(18);
  home.send("w", { position: 0.5 });
  equal(home.zone().reason, "window_open");
});

test("the fallback duty runs without a temperature, except in mode off", () => {
  const home = new TestHouse({ defaults: { fallback_duty: 0.25, fallback_period: "2s" } });
  let onMs = 0;
  home.wait(4000, () => {
    onMs += home.relay().on ? 50 : 0;
  });
  deepEqual([onMs, home.relay().on], [1000, true]);
  home.send("heating/a/set/mode", "off");
  equal(home.relay().on, false);
});

test("a zone rests after its longest run", () => {
  const home = new TestHouse({ defaults: { max_on: "2s", max_on_rest: "1s", min_on: "5m" } });
  home.reads(18);
  home.wait(2950);
  deepEqual([home.relay().on, home.zone().faults], [false, ["max_on"]]);
  home.wait(50);
  equal(home.relay().on, true);
});

test("an override beats the mode's target until it expires, and bad commands change nothing", () => {
  const home = new TestHouse();
  home.send("heating/a/set/mode", "away");
  home.send("heating/a/set/override", { target: 22, duration: "1s" });
  for (const bad of ["NaN", "warm", "1e999", "", "4.9", "31"]) home.send("heating/a/set/target", bad);
  for (const bad of [{ target: "25" }, { target: 25, duration: 5 }]) home.send("heating/a/set/override", bad);
  home.send("heating/a/set/mode", "OFF");
  home.send("heating/a/set/target", "25", true);
  deepEqual(home.zone().override, { target: 22, until_ms: home.ms + 1000 });
  equal(home.lines.filter((line) => line.includes("refused")).length, 9);
  home.wait(1000);
  deepEqual([home.zone().target, home.zone().mode], [12, "away"]);
});

for (const [time, slot, active] of [
  ["2026-01-04T22:59:00Z", { days: ["sun"], from: "22:00", to: "02:00" }, true],
  ["2026-01-05T00:59:00Z", { days: ["sun"], from: "22:00", to: "02:00" }, true],
  ["2026-01-05T01:00:00Z", { days: ["sun"], from: "22:00", to: "02:00" }, false],
  ["2026-01-04T00:00:00Z", { days: ["sun"], from: "22:00", to: "02:00" }, false],
  ["2026-03-29T04:59:00Z", { from: "07:00", to: "08:00" }, false],
  ["2026-03-29T05:00:00Z", { from: "07:00", to: "08:00" }, true],
  ["2026-03-29T01:00:00Z", { from: "02:30", to: "04:00" }, true],
  ["2026-10-25T01:00:00Z", { from: "02:30", to: "04:00" }, false],
  ["2026-01-05T22:59:00Z", { days: ["mon"], from: "00:00", to: "00:00" }, true],
]) {
  test(`in Berlin at ${time}, ${JSON.stringify(slot)} is ${active ? "active" : "not active"}`, () => {
    const zones = [zoneNamed("a", { schedule: [{ ...slot, target: 23 }] })];
    const home = new TestHouse({ zones, timezone: "Europe/Berlin", startMs: Date.parse(time) });
    equal(home.zone().target, active ? 23 : 20);
  });
}
