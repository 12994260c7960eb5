import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { TestHouse, zoneNamed } from "./test-house.ts";

const OVERRUN_MS = 1000;

function plant(boiler = {}, more = {}) {
  const times = { valve_travel: "500ms", overrun: "1s", min_on: "0s", min_off: "0s" };
  const home = new TestHouse({
    defaults: { relay_timer: "6s" },
    zones: [zoneNamed("a"), zoneNamed("b", { relay_timer: "4s" })],
    boiler: { relay: { shelly: "boiler", channel: 0 }, ...times, ...boiler },
    ...more,
  });
  const onAfter = (ms) => {
    home.wait(ms);
    return ["a", "b", "boiler"].filter((name) => home.relay(name).on).join(" ");
  };
  return { home, onAfter };
}

function firing(boiler = {}) {
  const { home, onAfter } = plant(boiler);
  home.reads(18);
  deepEqual([onAfter(450), onAfter(50)], ["a", "a boiler"]);
  return { home, onAfter };
}

test("the boiler stops first, and the last valve waits out the overrun", () => {
  const { home, onAfter } = firing();
  home.reads(22);
  deepEqual([onAfter(0), onAfter(950), onAfter(50)], ["a", "a", ""]);
});

test("a valve closes at once when another takes over", () => {
  const { home, onAfter } = firing();
  home.send("b/t", 18);
  home.wait(500);
  home.reads(22);
  deepEqual([onAfter(0), home.relay("boiler").switches], ["b boiler", 1]);
});

test("a valve that does not answer keeps the boiler off", () => {
  const { home, onAfter } = plant();
  home.relay("a").answers = "never";
  home.reads(18);
  equal(onAfter(5000), "");
});

test("the boiler's min_on holds for a warm room, but not for mode off", () => {
  const { home, onAfter } = firing({ min_on: "1m" });
  home.reads(22);
  equal(onAfter(10_000), "a boiler");
  home.send("heating/a/set/mode", "off");
  equal(onAfter(0), "a");
});

test("losing the only valve stops the boiler, whose min_off then binds", () => {
  const { home, onAfter } = firing({ min_on: "1m", min_off: "2s" });
  home.send("a/online", "false");
  home.send("a/online", "true");
  deepEqual([onAfter(1950), onAfter(50)], ["a", "a boiler"]);
});

test("a boiler that does not answer keeps the valve open until its timer and the overrun are over", () => {
  const { home, onAfter } = firing();
  const boiler = home.relay("boiler");
  boiler.answers = "never";
  home.reads(22);
  deepEqual([onAfter(boiler.offAtMs - home.ms + 950), onAfter(50)], ["a", ""]);
});

for (const boilerOn of [true, false]) {
  test(`a valve found open is ${boilerOn ? "held" : "closed"} when the boiler is found ${boilerOn ? "on" : "off"}`, () => {
    const { home, onAfter } = plant({}, { connect: false });
    home.relay("a").set(true);
    home.relay("boiler").set(boilerOn);
    home.connect();
    deepEqual([onAfter(0), onAfter(950), onAfter(50)], boilerOn ? ["a", "a", ""] : ["", "", ""]);
  });
}

test("a boiler that is found on and falls silent keeps the valve open until an overrun after it confirms off", () => {
  const { home, onAfter } = plant({}, { connect: false });
  const boiler = home.relay("boiler");
  home.relay("a").set(true);
  boiler.set(true);
  boiler.answers = "never";
  home.connect();
  home.notify("boiler", { "switch:0": { output: true } });
  equal(onAfter(20_000), "a boiler");
  boiler.set(false);
  home.notify("boiler", { "switch:0": { output: false } });
  deepEqual([onAfter(950), onAfter(50)], ["a", ""]);
});

for (const [sign, show] of [
  ["its full status", (home) => home.notify("boiler", { "switch:0": { output: true } }, "NotifyFullStatus")],
  ["online", (home) => home.send("boiler/online", "true")],
]) {
  test(`a boiler that reboots, says only ${sign} and falls silent is not trusted to have a timer`, () => {
    const { home, onAfter } = firing();
    Object.assign(home.relay("boiler"), { answers: "never" }).set(true);
    show(home);
    home.reads(22);
    equal(onAfter(20_000), "a boiler");
    home.send("b/t", 18);
    equal(onAfter(500), "b boiler");
  });
}

test("a boiler without a timer is switched off when its valve's renewals fail", () => {
  const { home, onAfter } = firing();
  home.relay("a").answers = "error";
  home.wait(4400);
  home.relay("boiler").set(true);
  home.notify("boiler", { "switch:0": { output: true } }, "NotifyFullStatus");
  equal(onAfter(0), "a");
});

test("a boiler runs on when it reboots together with its valve", () => {
  const { home } = plant({ relay: { shelly: "a", channel: 1 } });
  home.reads(18);
  home.wait(500);
  home.relay("a").calls = [];
  home.notify("a", { "switch:0": { output: true }, "switch:1": { output: true } }, "NotifyFullStatus");
  deepEqual(
    home.relay("a").sets.map(({ on }) => on),
    [true, true],
  );
});

test("a hot floor's valve does not keep the boiler running for a valve that takes no timer", () => {
  const zones = [zoneNamed("a", { floor: { topic: "a/floor", max: 27 } }), zoneNamed("b")];
  const { home, onAfter } = plant({}, { zones });
  home.send("a/floor", 25);
  home.reads(18);
  Object.assign(home.relay("b"), { answers: "error" }).set(true);
  home.send("b/t", 18);
  home.notify("b", { "switch:0": { output: true } });
  equal(onAfter(500), "a b boiler");
  home.send("a/floor", 31);
  deepEqual([onAfter(home.relay("boiler").offAtMs - home.ms + 950), onAfter(50)], ["a b", "b"]);
});

test("a stop is over only after the overrun", () => {
  const { home, onAfter } = firing({ min_on: "1m" });
  home.house.stop(home.now);
  deepEqual([onAfter(950), home.house.isReleased], ["a", false]);
  deepEqual([onAfter(150), home.house.isReleased], ["", true]);
});

test("whatever happens, the timers would stop the boiler an overrun before the last valve", () => {
  let seed = 1;
  const pick = (choices) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return choices[seed % choices.length];
  };
  const { home } = plant({ min_on: "1s" });
  const [boiler, ...valves] = ["boiler", "a", "b"].map((name) => home.relay(name));
  for (let round = 0; round < 2000; round++) {
    const name = pick(["a", "b"]);
    home.send(`${name}/t`, pick([18, 20, 22]));
    home.send(`heating/${name}/set/mode`, pick(["auto", "auto", "auto", "off"]));
    pick([boiler, ...valves]).answers = pick(["yes", "yes", "yes", "yes", "error", "never"]);
    home.wait(pick([50, 300, 900, 2500]), () => {
      const closesAtMs = Math.max(...valves.filter(({ on }) => on).map(({ offAtMs }) => offAtMs));
      ok(!boiler.on || boiler.offAtMs + OVERRUN_MS <= closesAtMs, `round ${round}`);
    });
  }
  ok(boiler.switches > 100);
});
