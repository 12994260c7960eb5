import { deepEqual, equal, throws } from "node:assert/strict";
import { test } from "node:test";
import { parseConfig } from "../src/config/parse.ts";
import { configOf, zoneNamed } from "./test-house.ts";

const parse = (more) => parseConfig({ fields: configOf(more), folder: "/etc/heating" });
const zoneWith = (more) => ({ zones: [zoneNamed("a", more)] });
const BOILER = { boiler: { relay: { shelly: "boiler", channel: 0 } } };
const RELAY = { shelly: "a", channel: 0 };
const INVERTED = { ...RELAY, inverted: true };

for (const [more, paths] of [
  [
    zoneWith({ target: "20", min_on: 5, relay: { shelly: "a/#", channel: 1.5 }, hysterisis: 1 }),
    ["min_on", "target", "relay.shelly", "relay.channel", "hysterisis"].map((key) => `zones[0].${key}`),
  ],
  [{ defaults: { hysteresis: Number.NaN }, timezone: "Mars/Base" }, ["defaults.hysteresis", "timezone"]],
  [{ broker: { url: "mqtt://me:secret@127.0.0.1" }, zones: [] }, ["broker.url", "zones"]],
  [{ broker: "here", boiler: null }, ["broker", "boiler"]],
  [{ zones: [zoneNamed("a"), zoneNamed("a")] }, ["zones[1].name", "zones[1].relay"]],
  [{ boiler: { relay: { shelly: "a", channel: 0 }, overrun: "8m" } }, ["boiler.relay", "zones[0].relay_timer"]],
  [zoneWith({ sensors: [{ topic: "t", channel: 0 }] }), ["zones[0].sensors[0].channel"]],
  [
    zoneWith({ schedule: [{ days: [], from: "7:00", to: "24:00" }] }),
    ["days", "from", "to", "target"].map((key) => `zones[0].schedule[0].${key}`),
  ],
  [zoneWith({ floor: { topic: "a/t" } }), ["zones[0].floor.max", "zones[0].floor"]],
  [{ ...BOILER, ...zoneWith({ boiler: false, relay_timer: "2s" }) }, ["boiler"]],
  [zoneWith({ relay: INVERTED }), ["zones[0].relay.inverted"]],
  [{ ...BOILER, ...zoneWith({ relay: INVERTED, floor: { topic: "f", max: 27 } }) }, ["zones[0].relay.inverted"]],
  [{ boiler: { relay: { shelly: "boiler", channel: 0, inverted: false } } }, ["boiler.relay.inverted"]],
  [zoneWith({ relay: [RELAY, RELAY] }), ["zones[0].relay[1]"]],
  [zoneWith({ relay: [] }), ["zones[0].relay"]],
  [
    zoneWith({
      sensors: [
        { topic: "t", field: "t", path: ["t"] },
        { topic: "t", seen_field: "at" },
      ],
    }),
    ["zones[0].sensors[0].path", "zones[0].sensors[1].seen_field"],
  ],
  [zoneWith({ windows: [{ topic: "w", delay: "1m", stale_after: "60s" }] }), ["zones[0].windows[0].stale_after"]],
  [{ trip_pause: "0s", trip_memory: "721h" }, ["trip_pause", "trip_memory"]],
]) {
  test(`reports ${paths.join(", ")}`, () => {
    throws(
      () => parse(more),
      ({ message }) => {
        deepEqual(message.match(/^[^:]+/gm), paths);
        return !message.includes("secret");
      },
    );
  });
}

test("a zone's setting beats the defaults, and paths are relative to the config", () => {
  const { zones, stateDir } = parse({ defaults: { min_on: "1m", min_off: "1.5h" }, ...zoneWith({ min_on: "0s" }) });
  const { minOnMs, minOffMs, relayTimerMs } = zones[0].settings;
  deepEqual([minOnMs, minOffMs, relayTimerMs], [0, 5_400_000, 900_000]);
  equal(stateDir, "/etc/heating/state");
});
