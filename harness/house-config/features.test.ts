import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { UsageError } from "../errors.ts";
import { declarationSchema } from "../features/declaration.ts";
import { houseFileOf, readHouseFile, storedHouseOf } from "./house-file.ts";
import { houseWarnings } from "./warnings.ts";
import { wiringDigest } from "./wiring.ts";

const relayOn = (channel, more = "") => `{ shelly: pro, channel: ${channel}${more && `, ${more}`} }`;
const PROBE = "shelly: pro, channel: 100";
const BOILER = "boiler: { relay: { shelly: cellar, channel: 0 } }";

/** A house whose first room has these keys. */
function textOf({ zone = "", sensor = "topic: air", relay = relayOn(0), window, house = BOILER, attic = "" }) {
  const more = [zone, window && `windows: [{ topic: door, ${window} }]`].filter(Boolean).map((each) => `, ${each}`);
  return `broker: { url: "mqtt://broker" }\n${house}\nzones:
  - { name: hall, target: 20, sensors: [{ ${sensor} }], relay: ${relay}${more.join("")} }
  - { name: attic, target: 20, sensors: [{ topic: attic }], relay: ${relayOn(9)}${attic && `, ${attic}`} }`;
}
const read = (keys, ownFeatures) => houseFileOf({ text: textOf(keys), ownFeatures }, "house.yaml");

describe("the bundled features' keys", () => {
  it.each([
    [
      "floor-limit",
      { zone: `floor: { ${PROBE}, max: 27 °C }` },
      { floor: { max: 27, poll: true, staleAfterMs: 900_000 } },
    ],
    ["floor-limit", { zone: "stale_after: 5m, floor: { topic: f, max: 27 }" }, { floor: { staleAfterMs: 300_000 } }],
    ["direct-heat", { zone: "boiler: no, relay_timer: 10s" }, { isDirect: true }],
    ["inverted-relays", { relay: relayOn(0, "inverted: yes") }, { relay: { inverted: true } }],
    ["several-relays", { relay: `[${relayOn(0)}, ${relayOn(1)}]` }, { relay: [{ channel: 0 }, { channel: 1 }] }],
    ["more-sensors", { sensor: 'topic: a, offset: "-0,4"' }, { sensors: [{ offset: -0.4 }] }],
    ["more-sensors", { sensor: "topic: a, path: [probes, 1, t]" }, { sensors: [{ path: ["probes", 1, "t"] }] }],
    ["more-sensors", { sensor: "topic: a, field: t, seen_field: 007" }, { sensors: [{ seenField: "007" }] }],
    ["more-sensors", { sensor: "shelly: pro, bthome: 202" }, { sensors: [{ kind: "bthome", bthome: 202 }] }],
    ["window-timing", { window: "delay: 1 min" }, { windows: [{ delayMs: 60_000 }] }],
    ["window-timing", { window: "stale_after: 6h" }, { windows: [{ staleAfterMs: 21_600_000 }] }],
  ])("%s reads %j", (feature, keys, zone) => {
    expect(read(keys).config).toMatchObject({ features: [feature], zones: [zone, {}] });
  });

  it("reads the pause after a trip, which the wiring covers", () => {
    const house = read({ house: `${BOILER}\ntrip_pause: 1h\ntrip_memory: 2d` });
    expect(house.config).toMatchObject({ features: ["trips"], trips: { pauseMs: 3_600_000, memoryMs: 172_800_000 } });
    expect(wiringDigest(house)).not.toBe(wiringDigest(read({})));
  });

  it.each([
    [{ zone: "boiler: true" }, {}],
    [{ relay: relayOn(0, "inverted: false") }, {}],
    [{ relay: `[${relayOn(0)}]` }, {}],
    [{ sensor: "topic: air, offset: 0" }, {}],
    [{ sensor: "topic: air, offset: -0.0" }, {}],
    [{ window: "open: up, delay: 0 min" }, { window: "open: up" }],
    [{ house: `${BOILER}\ntrip_pause: 900s\ntrip_memory: 1d` }, {}],
  ])("%j is a core house", (keys, without) => {
    const [house, core] = [read(keys), read(without)];
    expect([house.config.features, house.specConfig, wiringDigest(house)]).toEqual([
      [],
      core.specConfig,
      wiringDigest(core),
    ]);
  });

  const inverted = relayOn(0, "inverted: true");
  it.each([
    [{ zone: "floor: { topic: air, max: 27 }" }, /floor: is also among the room's sensors/],
    [{ zone: `floor: { ${PROBE} }` }, /floor\.max: is missing/],
    [{ zone: `floor: { ${PROBE}, max: 46 }` }, /floor\.max: must be a number from 15 to 45/],
    [{ zone: "floor: 27" }, /floor: must be keys and values/],
    [{ zone: "boiler: false", attic: "boiler: false" }, /line 2: boiler: heats no room/],
    [{ relay: inverted, house: "" }, /relay\.inverted: cannot be made safe.*no boiler/],
    [{ relay: inverted, zone: "boiler: false" }, /relay\.inverted: cannot be made safe.*no boiler/],
    [
      { relay: `[${relayOn(1)}, ${inverted}]`, zone: `floor: { ${PROBE}, max: 27 }` },
      /relay\[1\]\.inverted: .*its limit/,
    ],
    [{ house: `boiler: { relay: ${relayOn(5, "inverted: false")} }` }, /boiler\.relay\.inverted: unknown key/],
    [{ relay: `[${relayOn(0)}, ${relayOn(0)}]` }, /relay: lists a relay twice/],
    [{ relay: `[${relayOn(0)}, ${relayOn(9)}]` }, /relay: is already the relay of hall/],
    [{ relay: `[${relayOn(0)}, { shelly: cellar, channel: 0 }]` }, /boiler\.relay: is already the relay of hall/],
    [{ relay: "[]" }, /relay: must be a list of 1 to 8/],
    [{ relay: `[${[0, 1, 2, 3, 4, 5, 6, 7, 8].map((each) => relayOn(each))}]` }, /relay: must be a list of 1 to 8/],
    [{ relay: `[${relayOn(0)}, { shelly: pro }]` }, /relay\[1\]\.channel: is missing/],
    [{ house: `boiler: { relay: [${relayOn(5)}] }` }, /boiler\.relay: must be keys and values, not a list/],
    [{ sensor: "topic: a, field: t, path: [t]" }, /path: takes the place of field/],
    [{ sensor: "topic: a, path: DS18B20.Temperature" }, /path: is text.*Write \[DS18B20, Temperature\]/],
    [{ sensor: "topic: a, path: []" }, /path: must be a list of 1 to 8/],
    [{ sensor: "topic: a, seen_field: last_seen" }, /seen_field: needs a field or a path/],
    [{ sensor: "topic: a, offset: 11" }, /offset: must be a number from -10 to 10/],
    [{ sensor: `${PROBE}, bthome: 202` }, /bthome: takes the place of channel/],
    [{ sensor: "shelly: pro, bthome: 202, poll: true" }, /bthome: takes the place of poll/],
    [{ sensor: "shelly: pro, bthome: 2" }, /bthome: must be a whole number from 200 to 299/],
    [{ sensor: "shelly: pro" }, /channel: is missing/],
    [{ window: "delay: 1m, stale_after: 60s" }, /stale_after: must be longer than the window's delay/],
    [{ house: "trip_pause: 0s" }, /trip_pause: must be a duration from 1s to 24h/],
  ])("refuses %j", (keys, problem) => {
    expect(() => read(keys)).toThrow(problem);
  });

  it.each([
    [PROBE, "", undefined],
    [PROBE, "poll_interval: 15m, ", /polled every 15m.*stale_after: 19m/],
    [`${PROBE}, poll: false`, "", /not polled.*poll: true/],
    ["shelly: shellyhtg3-1, channel: 0", "", /unfit as a floor probe.*silent for 2h(?!.*stale_after: )/],
    ["shelly: shellyhtg3-1, channel: 0, stale_after: 150m", "", /unfit as a floor probe/],
    ["topic: shellies/a/sensor/temperature, stale_after: 13h", "", /unfit as a floor probe/],
    ["topic: zigbee2mqtt/floor, field: temperature", "", /unfit as a floor probe.*silent for/],
    ["topic: zigbee2mqtt/floor, field: temperature, stale_after: 75m", "", /unfit as a floor probe/],
    [PROBE, "poll_interval: 1h, ", /polled every 1h.*poll_interval: 1m/],
    [`${PROBE}, stale_after: 30m`, "", undefined],
    [`${PROBE}, stale_after: 31m`, "", /is 31m.*overheat/],
    ["topic: floor, stale_after: 2h", "", /is 2h.*overheat/],
    ["shelly: pro, channel: 202", "", /floor probe pro: .*bthome: 202/],
    ["topic: tele/floor/SENSOR, path: [DS18B20, Temperature], stale_after: 5m", "", /Tasmota/],
    ["shelly: pro, bthome: 202, stale_after: 1m", "", /broadcasts every 1m/],
  ])("warns of the floor probe { %s } %s", (probe, more, warning) => {
    const warnings = houseWarnings(read({ zone: `${more}floor: { ${probe}, max: 27 }` }).config);
    expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
  });
});

describe("a project's own feature", () => {
  const own = (keys, name = "peak-price") => ({ name, isOwn: true, version: 1, title: "A test", keys });
  const price = { type: "input", samples: ["0.2", "0.5"], every: "1m", required: true };
  const PEAK = own({
    house: { peak: { type: "map", keys: { price, start: { type: "time" }, open: { type: "time" } } } },
    setting: { setback: { type: "celsius", min: 0, max: 5, default: 2 } },
    zone: { boosts: { type: "list", of: { type: "time" }, min: 1, max: 4 } },
    sensor: { tariff: { type: "choice", of: ["1", "2"] } },
  });

  it("gives its keys in the spec's form, and its inputs", () => {
    const house = "peak: { price: energy/price, start: 7.30, open: 8 }";
    const keys = { house, zone: "boosts: [6.10, 7 pm]", sensor: "topic: a, tariff: 2", window: "open: false" };
    const { config, specConfig } = read({ ...keys, attic: "boosts: 5.00" }, [PEAK]);
    expect(config.features).toEqual(["peak-price"]);
    expect(config.inputs).toEqual([{ topic: "energy/price", samples: ["0.2", "0.5"], everyMs: 60_000 }]);
    expect(specConfig).toMatchObject({
      peak: { start: "07:30", open: "08:00" },
      zones: [
        { boosts: ["06:10", "19:00"], sensors: [{ tariff: "2" }], windows: [{ open: false }] },
        { boosts: ["05:00"] },
      ],
    });
  });

  it.each([
    [{ zone: "setback: 2" }, []],
    [{ house: "defaults: { setback: 2 }", zone: "setback: 2" }, []],
    [{ house: "defaults: { setback: 3 }", zone: "setback: 2" }, ["defaults.setback", "zones.0.setback"]],
  ])("counts a setting at its default only against another: %j", (keys, used) => {
    expect(read(keys, [PEAK]).config.ownKeys.map(({ path }) => path.join("."))).toEqual(used);
  });

  it("is stored with a house that uses it, which opens with the same digest", () => {
    const house = read({ zone: "setback: 1" }, [PEAK, own({ zone: { idle: { type: "boolean" } } }, "unused")]);
    const stored = JSON.parse(JSON.stringify(storedHouseOf(house)));
    const journalled = { ...stored, ownFeatures: stored.ownFeatures.map((each) => declarationSchema.parse(each)) };
    expect(stored.ownFeatures).toEqual([PEAK]);
    for (const each of [stored, journalled]) expect(houseFileOf(each, "a release")).toEqual(house);
    expect(read({ zone: "setback: 1" }, [{ ...PEAK, title: "Another" }]).digest).not.toBe(house.digest);
    expect(() => read({ zone: "setback: 1" })).toThrow(/setback: unknown key/);
  });

  it.each(["air", "door", "pro/rpc", "cellar/events/rpc", "heating/hall/set/mode"])(
    "cannot have an input on %s, unless the house is stored already",
    (topic) => {
      const keys = { house: `${BOILER}\npeak: { price: ${topic} }`, window: "open: up" };
      const file = join(folderWith({ "house.yaml": textOf(keys) }), "house.yaml");
      expect(() => readHouseFile(file, [PEAK])).toThrow(/line 3: peak: .* cannot be an input/);
      expect(read(keys, [PEAK]).config.inputs).toMatchObject([{ topic }]);
    },
  );

  it("leaves a house that does not use it as it was", () => {
    expect(read({}, [PEAK])).toEqual(houseFileOf(textOf({}), "house.yaml"));
  });

  it("is part of the wiring, in whichever order the rooms are", () => {
    const swapped = (keys) => textOf(keys).replace(/(.*hall.*)\n(.*)/, "$2\n$1");
    const digestOf = (text) => wiringDigest(houseFileOf({ text, ownFeatures: [PEAK] }, "house.yaml"));
    const inHall = digestOf(textOf({ zone: "setback: 1" }));
    expect(digestOf(swapped({ zone: "setback: 1" }))).toBe(inHall);
    expect(digestOf(swapped({ attic: "setback: 1" }))).not.toBe(inHall);
    expect(digestOf(textOf({ zone: "setback: 3" }))).not.toBe(inHall);
  });

  const flag = { type: "boolean" };
  it.each([
    [{ zone: { setback: flag } }, "The feature second declares the key setback, which the feature peak-price has"],
    [{ sensor: { offset: flag } }, "which the feature more-sensors has"],
    [{ setting: { target: flag } }, "which the harness has"],
    [{ shellySensor: { topic: { type: "topic" } } }, "which the harness has"],
    [
      { zone: { n: { type: "whole", min: 0, max: 3, default: 4 } } },
      "whose default must be a whole number from 0 to 3",
    ],
    [
      { zone: { m: { type: "map", keys: { n: { type: "whole", min: 0, max: 3, default: 4 } } } } },
      "declares the key m.n, whose default must be a whole number from 0 to 3",
    ],
  ])("is refused if it declares %j", (keys, problem) => {
    const reading = () => read({}, [PEAK, own(keys, "second")]);
    expect(reading).toThrow(UsageError);
    expect(reading).toThrow(problem);
  });

  it.each([
    [{ type: "number", min: 3, max: 2 }],
    [{ type: "duration", min: "2m", max: "90s" }],
    [{ type: "map", keys: { inner: { type: "list", of: flag, min: 3, max: 2 } } }],
  ])("is refused if its min is above its max, as in %j", (odd) => {
    expect(() => read({}, [own({ zone: { odd } })])).toThrow("declares the key odd, whose min is above its max");
  });
});
