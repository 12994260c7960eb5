import { equal } from "node:assert/strict";
import { test } from "node:test";
import { Bench, zoneNamed } from "./bench.ts";

test("a sensor that sends tC: null is not read as 0 °C", () => {
  const sensors = ["one", "two"].map((shelly) => ({ shelly, channel: 0 }));
  // Otherwise the jump filter would hide a 0.
  const bench = new Bench({ zones: [zoneNamed("a", { sensors, max_jump: 100 })] });
  bench.notify("one", { "temperature:0": { tC: 21 } });
  bench.notify("two", { "temperature:0": { tC: 21 } });
  bench.notify("two", { "temperature:0": { tC: null, tF: null } });
  equal(bench.zone().temperature, 21);
  equal(bench.relay().on, false);
});
