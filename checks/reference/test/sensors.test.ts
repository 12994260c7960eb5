import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { TestHouse, zoneNamed } from "./test-house.ts";

const houseWith = (more) => new TestHouse({ zones: [zoneNamed("a", more)] });
const storedIn = (home) => JSON.parse(home.house.stateFile(home.now)).zones.a.readings;

test("the floor limits the heating, and is no part of the temperature", () => {
  const home = houseWith({ floor: { topic: "floor", max: 27 } });
  home.reads(12);
  equal(home.zone().reason, "no_floor_temperature");
  const reasons = [15, 27, 38, 0, 31, 26.1, 26, 85, 25].map((celsius) => {
    home.send("floor", celsius);
    return home.zone().reason;
  });
  deepEqual(reasons, ["demand", "demand", ...Array(4).fill("floor_limit"), "demand", "no_floor_temperature", "demand"]);
  deepEqual([home.zone().temperature, home.zone().floor_temperature], [12, 25]);
  home.wait(15 * 60_000);
  deepEqual([home.relay().on, home.zone().faults], [false, ["no_floor_temperature"]]);
});

test("an offset corrects what is used, and not what is judged or stored", () => {
  const home = houseWith({ sensors: [{ topic: "a/t", offset: -5 }] });
  home.reads(45, 52);
  deepEqual([home.zone().temperature, storedIn(home)["topic:a/t"].value], [40, 45]);
});

test("a path takes keys of objects and items of lists, and nothing else", () => {
  const home = houseWith({ sensors: [{ topic: "a/t", path: ["probes", 1] }] });
  home.reads({ probes: [30, 18] }, { probes: { 1: 19 } }, { probes: [30, "19"] }, { probes: null });
  deepEqual(storedIn(home), { "topic:a/t#/probes/1": { value: 18, at_ms: home.ms } });
});

test("a bridge's reading is as old as the bridge says", () => {
  const home = houseWith({ sensors: [{ topic: "a/t", field: "t", seen_field: "at", stale_after: "10s" }] });
  home.reads({ t: 16, at: home.ms - 10_000 }, { t: 16 }, { t: 16, at: "2026-01-05T12:00:00" });
  equal(home.zone().temperature, null);
  home.reads({ t: 18, at: "2026-01-05T12:59:54+01:00" }, { t: 16, at: home.ms - 7000 });
  deepEqual(storedIn(home), { "topic:a/t#t": { value: 18, at_ms: home.ms - 6000 } });
  home.reads({ t: 17, at: home.ms + 3_600_000 });
  deepEqual(storedIn(home), { "topic:a/t#t": { value: 17, at_ms: home.ms } });
});

function withGateway(bluetooth) {
  const home = houseWith({ sensors: [{ shelly: "gate", bthome: 202, stale_after: "2s" }] });
  home.relay("gate").bluetooth = bluetooth;
  const after = (device, stamp = home.ms) => {
    home.wait(1000);
    home.notify("gate", { [`bthomedevice:${device}`]: { last_updated_ts: stamp } });
    return home.zone().temperature;
  };
  return { home, after };
}

test("only its own device's new broadcasts keep a Bluetooth sensor fresh", () => {
  const { after } = withGateway({ 200: "bthomesensor:209", 201: "bthomesensor:202" });
  deepEqual([after(201), after(201), after(201), after(201), after(200), after(200)], [null, 18, 18, 18, 18, null]);
  deepEqual([after(201, 1), after(201, 1), after(201, 1)], [18, 18, null]);
});

test("a gateway that will not say is believed while only one device broadcasts", () => {
  const { home, after } = withGateway({});
  equal(after(200), null);
  home.notify("gate", { "bthomesensor:202": { value: 19 } });
  deepEqual([after(200), after(200), after(201), after(200)], [19, 19, 19, null]);
});

test("a window counts after its delay, and until it falls silent", () => {
  const home = houseWith({ windows: [{ topic: "door", delay: "1s", stale_after: "3s" }] });
  const after = (waitMs, payload, retained = false) => {
    home.wait(waitMs);
    home.send("door", payload, retained);
    return home.relay().on;
  };
  home.reads(18);
  deepEqual([after(0, "open"), after(900, "closed"), after(0, "open"), after(900, "open")], [true, true, true, true]);
  deepEqual([after(100, "ajar"), after(2850, "open", true), after(50, "open", true)], [false, false, true]);
  deepEqual(home.zone().faults, ["window_stale"]);
  deepEqual([after(0, "open"), home.zone().faults], [false, []]);
});
