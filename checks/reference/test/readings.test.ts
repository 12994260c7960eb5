import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { Bench, zoneNamed } from "./bench.ts";

const withSensors = (...sensors) => new Bench({ zones: [zoneNamed("a", { sensors })] });

for (const payload of ["", "NaN", "1e999", '"18"', "18,5", "0x12", "true", "[18]", "62.6", "-99.5", "0"]) {
  test(`after 21, the payload ${JSON.stringify(payload)} is ignored and is no sign of life`, () => {
    const bench = new Bench({ defaults: { stale_after: "1s" } });
    bench.reads(21);
    bench.wait(500);
    bench.send("a/t", payload);
    equal(bench.zone().temperature, 21);
    bench.wait(500);
    equal(bench.zone().temperature, null);
  });
}

test("an implausible reading is a fault until the next good one", () => {
  const bench = new Bench();
  bench.reads(18, 85);
  deepEqual(bench.zone().faults, ["sensor_implausible"]);
  bench.reads(18);
  deepEqual(bench.zone().faults, []);
});

test("a jump counts only once it has lasted", () => {
  const bench = new Bench({ defaults: { jump_confirm: "1s" } });
  deepEqual(bench.reads(21, 0, 0, 21), [false, false, false, false]);
  bench.wait(1000);
  deepEqual(bench.reads(8), [false]);
  bench.wait(1000);
  equal(bench.zone().temperature, 21);
  deepEqual(bench.reads(8), [true]);
});

test("the mean leaves out a sensor that has gone stale", () => {
  const bench = withSensors({ topic: "a/t", stale_after: "1s" }, { topic: "z", field: "t.c" });
  bench.reads(18);
  bench.send("z", { "t.c": 21 });
  equal(bench.zone().temperature, 19.5);
  bench.wait(1000);
  deepEqual([bench.zone().temperature, bench.zone().faults], [21, ["sensor_stale"]]);
});

test("a retained reading is ignored", () => {
  const bench = new Bench();
  bench.send("a/t", 17, true);
  equal(bench.zone().temperature, null);
});

test("a Shelly sensor is read from its own component only", () => {
  const bench = withSensors({ shelly: "a", channel: 0 });
  bench.notify("a", { "temperature:0": { tC: 17, tF: 62.6 } }, "NotifyFullStatus");
  bench.notify("a", { "switch:0": { temperature: { tC: 26 } }, "temperature:1": { tC: 25 } });
  equal(bench.zone().temperature, 17);
  bench.send("a/status/temperature:0", { tC: 19 });
  equal(bench.zone().temperature, 19);
});

test("an add-on probe is polled", () => {
  const bench = withSensors({ shelly: "probe", channel: 100 });
  equal(bench.zone().temperature, 18);
  bench.relay("probe").celsius = 22;
  bench.wait(60_000);
  equal(bench.zone().temperature, 22);
});
