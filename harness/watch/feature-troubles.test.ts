/** What the watcher, `house why` and the history make of houses with features. The controller is scripted. */
import { describe, expect, it } from "vitest";
import { HOUR, MINUTE, ScriptedTraffic } from "../../test/support/scripted-traffic.ts";
import { houseFileOf } from "../house-config/house-file.ts";
import { scanFile } from "./history/scan.ts";
import { filtersFor } from "./topics.ts";
import { explainRoom } from "./why.ts";

const RELAY = "relay: { shelly: relays, channel: 0 }";
const INVERTED = "relay: { shelly: relays, channel: 0, inverted: true }";
const LOOPS = "relay: [{ shelly: relays, channel: 0 }, { shelly: annex, channel: 0 }]";
const FLOOR = `${RELAY}, floor: { topic: floor, max: 27 }`;
const PEAK = {
  ...{ name: "peak", isOwn: true, version: 1, title: "Peak hours" },
  keys: { zone: { price: { type: "input", samples: ["1"], every: "1m" } } },
};
const PAUSE = { ...PEAK, name: "pause", changes: ["C1"], keys: { zone: { pauses: { type: "boolean" } } } };

/** A study with these keys, behind a boiler that is off. Its hall is warm. */
function watched(keys = RELAY, sensor = "topic: sensors/study") {
  const text = `broker: { url: "mqtt://127.0.0.1:1" }
defaults: { poll_interval: 24h, stale_after: 1h }
boiler: { relay: { shelly: boiler, channel: 0 } }
zones:
  - { name: study, target: 20, sensors: [{ ${sensor} }], ${keys} }
  - { name: hall, target: 20, sensors: [{ topic: hall, stale_after: 48h }], relay: { shelly: hall, channel: 0 } }`;
  const { config: house } = houseFileOf({ text, ownFeatures: [PAUSE, PEAK] }, "house.yaml");
  const traffic = new ScriptedTraffic(undefined, { house });
  const says = (state) => {
    const room = { temperature: 17, target: 20, heating: true, reason: "demand", faults: [], ...state };
    return traffic.hears("heating/study/state", room);
  };
  return Object.assign(traffic.hears("hall", 20).switches(false, "boiler").switches(false, "hall"), {
    says,
    opens: () => traffic.calls("relays", "Switch.Set", { id: 0, on: false, toggle_after: 900 }),
    closes: () => traffic.calls("relays", "Switch.Set", { id: 0, on: true }),
    notifies: (prefix, params) => traffic.hears(`${prefix}/events/rpc`, { method: "NotifyStatus", params }),
    /** The air and the floor are steady. */
    stays(air, floor, forMs) {
      for (let ms = 0; ms < forMs; ms += 5 * MINUTE) traffic.hears("floor", floor).reads(air, 5 * MINUTE);
    },
    why: () => explainRoom(traffic.entries, house, house.zones[0], traffic.atMs).summary,
    incidents: () => traffic.sent.map(({ kind, subject, text }) => `${kind} ${subject}: ${text}`),
  });
}
const tripped = (errors) => ({ "switch:0": { output: false, errors } });

describe("no incident", () => {
  it("for a direct room that heats with the boiler off", () => {
    const house = watched(`${RELAY}, boiler: false`);
    house.switches(true).says().reads(17, HOUR);
    expect([house.incidents(), house.why()]).toEqual([[], expect.stringMatching(/it was being heated\.$/)]);
  });

  it("for an inverted relay that is off while its room heats", () => {
    const house = watched(INVERTED);
    house.opens().switches(true, "boiler").says().reads(17, HOUR);
    expect([house.incidents(), house.why()]).toEqual([[], expect.stringMatching(/it was being heated\.$/)]);
  });

  it("for a room that its floor holds back", () => {
    const house = watched(FLOOR);
    house
      .switches(false)
      .says({ heating: false, reason: "floor_limit" })
      .stays(15, 28, 5 * HOUR);
    expect([house.incidents(), house.why()]).toEqual([[], expect.stringContaining("its floor was at its limit")]);
  });

  it("for a sensor that is too hot only without its offset", () => {
    expect(watched(RELAY, "topic: sensors/study, offset: -3").switches(false).reads(32, HOUR).incidents()).toEqual([]);
  });

  it.each([
    ["price: energy/price", { target: 16, reason: "satisfied" }, "target 16 °C: its target asked for no heat"],
    ["pauses: true", { reason: "peak_price" }, "one of your own features held the heating back (peak_price)"],
  ])("for what a project's own feature asks: %s", (key, state, cause) => {
    const house = watched(`${RELAY}, ${key}`);
    house
      .switches(false)
      .says({ heating: false, ...state })
      .reads(17, 5 * HOUR);
    expect([house.incidents(), house.why()]).toEqual([[], expect.stringContaining(cause)]);
  });
});

describe("one incident", () => {
  const bridged = "topic: sensors/study, field: t";
  const resends = (house) => {
    for (let count = 0; count < 10; count++)
      house.hears("sensors/study", { t: 20, last_seen: house.atMs - 9 * HOUR }).waits(MINUTE);
  };
  const corrects = (house, request, was_on) => {
    for (let count = 0; count < 10; count++)
      house.calls("relays", "Switch.Set", { id: 0, ...request }, { was_on }).waits(MINUTE);
  };
  it.each([
    [
      "a loop that stays off",
      [LOOPS],
      (house) => house.switches(true).switches(false, "annex").switches(true, "boiler").says().reads(17, HOUR),
      /^no-heat study: .*but its relay \(annex switch:0\) stays off\.$/,
      "only some of its relays were on (not annex switch:0)",
    ],
    [
      "a loop that is offline",
      [LOOPS],
      (house) => house.switches(true).hears("annex/online", "false").switches(true, "boiler").says().reads(17, HOUR),
      /^device-down annex: .*study \(annex switch:0\) cannot be switched/,
      "its relay was offline (annex switch:0)",
    ],
    [
      "an inverted relay that keeps dropping",
      [INVERTED],
      (house) => corrects(house.hears("sensors/study", 22), { on: true }, false),
      /^relay-stuck relays switch:0: .*stuck off.*its valve stays open\. study may get too hot/,
    ],
    [
      "an inverted relay that keeps closing its valve",
      [INVERTED],
      (house) => corrects(house.hears("sensors/study", 17), { on: false, toggle_after: 900 }, true),
      /^relay-stuck relays switch:0: .*stuck on.*its valve stays closed\.$/,
    ],
    [
      "a hot room behind an inverted relay",
      [INVERTED],
      (house) =>
        house
          .closes()
          .notifies("relays", { "switch:0": { output: false } })
          .reads(33, HOUR),
      /^too-hot study: .*stuck off, with its valve open, though it was told to switch on/,
      "its valve stayed open",
    ],
    [
      "a floor well above its limit",
      [FLOOR],
      (house) => house.switches(false).says({ heating: false, reason: "floor_limit" }).stays(19, 33, HOUR),
      /^too-hot study:floor: The floor of study is too hot, at 33 °C; its limit is 27 °C/,
    ],
    [
      "a dead floor probe",
      [FLOOR],
      (house) =>
        house
          .switches(false)
          .says({ heating: false, reason: "no_floor_temperature", faults: ["no_floor_temperature"] })
          .reads(17, 4 * HOUR),
      /^dead-sensor topic:floor: The floor probe .*has no floor temperature, and is not heated/,
      "its floor probe gave no reading",
    ],
    [
      "a window that falls silent",
      [`${RELAY}, windows: [{ topic: door, stale_after: 10m }, { topic: other, stale_after: 10m }]`],
      (house) =>
        house
          .hears("door", "open")
          .reads(17, 10 * MINUTE)
          .hears("door", "open", true)
          .switches(true)
          .switches(true, "boiler")
          .says({ faults: ["window_stale"] })
          .reads(17, HOUR),
      /^room-fault study:window_stale: A window of study \(door\) said open and then fell silent/,
      "fallen silent (door)",
    ],
    [
      "a bridge that resends",
      [RELAY, `${bridged}, seen_field: last_seen`],
      resends,
      /^dead-sensor .*heard 9 h.* ago.*sending that reading\.$/,
    ],
    [
      "a bridge that resends, and is believed",
      [RELAY, bridged],
      resends,
      /^dead-sensor .*takes for new\. Give it seen_field/,
    ],
    [
      "a Bluetooth sensor that stops broadcasting",
      [RELAY, "shelly: relays, bthome: 202"],
      (house) => {
        house.notifies("relays", { "bthomesensor:202": { value: 20 } });
        for (let minute = 0; minute < 120; minute++)
          house.notifies("relays", { "bthomedevice:200": { last_updated_ts: minute } }).waits(MINUTE);
        expect(house.incidents()).toEqual([]);
        house.calls("relays", "BTHomeSensor.GetStatus", { id: 202 }, { value: 20 }).waits(HOUR);
      },
      /^dead-sensor bthome:relays:202: .*no usable reading for 1 h/,
    ],
    [
      "a trip, through a pause that outlasts its errors",
      [RELAY],
      (house) =>
        house
          .switches(true)
          .notifies("relays", tripped(["overtemp"]))
          .says({ faults: ["trip_overtemp"] })
          .notifies("relays", tripped(null))
          .reads(17, 4 * HOUR),
      /^relay-tripped relays switch:0: The relay of study .*reported overtemp.*`harness house reset study`/,
      "its relay had tripped (relays switch:0: overtemp)",
    ],
    [
      "a trip of the boiler's relay",
      [RELAY],
      (house) =>
        house
          .switches(true)
          .says()
          .switches(true, "boiler")
          .notifies("boiler", tripped(["overpower"]))
          .notifies("boiler", tripped([]))
          .reads(17, HOUR),
      /^relay-tripped boiler switch:0: .*no room can get heat.*`harness house reset boiler`/,
      "the boiler's relay had tripped",
    ],
    [
      "a room that is left cold, where a project's own feature only moves the target",
      [`${RELAY}, price: energy/price`],
      (house) => house.switches(false).says({ heating: false, reason: "satisfied" }).reads(17, HOUR),
      /^no-heat study: .*the controller does not switch it on/,
    ],
    [
      "a fault of a project's own feature",
      [`${RELAY}, price: energy/price`],
      (house) =>
        house
          .switches(false)
          .says({ temperature: 20, heating: false, faults: ["no-price"] })
          .reads(20, HOUR),
      /^room-fault study:no-price: The controller reports the fault no-price for study/,
    ],
  ])("for %s", (_, keys, happen, incident, cause = "") => {
    const house = watched(...keys);
    happen(house);
    expect(house.incidents()).toEqual([expect.stringMatching(incident)]);
    expect(house.log.filter((line) => line.startsWith("✓"))).toEqual([]);
    expect(house.why()).toContain(cause);
  });

  it("for a trip, at once, while a controller without the feature keeps closing the relay", () => {
    const house = watched().hears("sensors/study", 17).switches(true).says();
    for (let count = 0; count < 40; count++) {
      house
        .notifies("relays", tripped(["overpower"]))
        .switches(true)
        .notifies("relays", { "switch:0": { output: true, errors: null } })
        .waits(250);
      expect(house.incidents()).toEqual([expect.stringMatching(/^relay-tripped .*overpower/)]);
    }
    house.switches(true, "boiler").waits(5 * MINUTE);
    expect([house.incidents().length, house.recorder.isWell]).toEqual([1, true]);
  });
});

it("a door counts as open only after its delay", () => {
  const house = watched(`${RELAY}, windows: [{ topic: door, delay: 30m }]`).switches(false).hears("door", "open");
  expect(house.reads(17, 20 * MINUTE).why()).not.toContain("window");
  expect(house.reads(17, HOUR).why()).toContain("for 50 min a window was open");
});

it("records the topics of floor probes, gateways, loops and inputs, and the questions about Bluetooth", () => {
  const house = watched(
    `${LOOPS}, floor: { topic: floor, max: 27 }, price: energy/price`,
    "shelly: gateway, bthome: 202",
  );
  expect(filtersFor(house.options.house)).toEqual(
    expect.arrayContaining(["floor", "gateway/events/rpc", "annex/rpc", "energy/price"]),
  );
  house
    .calls("gateway", "BTHomeDevice.GetKnownObjects", { id: 200 })
    .calls("gateway", "BTHomeSensor.GetStatus", { id: 202 });
  expect(house.entries.filter(({ topic }) => topic === "gateway/rpc")).toHaveLength(2);
});

it.each([
  ["offline", ["on", "offline"], true],
  ["offline", ["off", "offline"], null],
  ["off", ["off", "off"], false],
])("the history takes a room that shows %s with loops %j as heating: %s", (relay, loops, heating) => {
  const payload = JSON.stringify({ name: "study", relay, relays: loops.map((each) => ({ relay: each })) });
  const line = JSON.stringify({ kind: "message", atMs: 1, topic: "heating/study/state", payload });
  expect(scanFile(Buffer.from(line), "a file").at(-1).values.heating).toBe(heating);
});
