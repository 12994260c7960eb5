import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, ScriptedTraffic, SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";

const WITH_BOILER = `${SMALL_HOUSE}boiler: { relay: { shelly: boiler, channel: 0 } }\n`;
const withSensor = (sensor) => SMALL_HOUSE.replace("{ topic: sensors/study }", sensor);
const raised = ({ sent }) => sent.map(({ kind, subject }) => `${kind} ${subject}`);
const withoutTimer = (traffic) => traffic.calls("relays", "Switch.Set", { id: 0, on: true });
const turnsOn = { method: "NotifyStatus", params: { "switch:0": { output: true } } };

describe("a breach", () => {
  test("is one incident while it repeats, and another after a quiet hour", () => {
    const traffic = new ScriptedTraffic();
    for (let count = 0; count < 20; count++) withoutTimer(traffic).reads(20, 5 * MINUTE);
    expect(raised(traffic)).toEqual(["breach timer"]);
    expect(raised(withoutTimer(traffic.reads(20, HOUR)))).toEqual(["breach timer", "breach timer"]);
  });

  test("is not what another program does", () => {
    const request = { id: 1, src: "app", method: "Switch.Set", params: { id: 0, on: true } };
    expect(raised(new ScriptedTraffic().hears("relays/rpc", request))).toEqual([]);
  });

  test("is a boiler left running against closed valves, unless the valve was last seen before a gap", () => {
    const closed = () => new ScriptedTraffic(WITH_BOILER).switches(false);
    expect(raised(closed().hears("boiler/events/rpc", turnsOn).waits(MINUTE))).toEqual(["breach boiler"]);
    expect(raised(closed().losesBroker(1000).hears("boiler/events/rpc", turnsOn).waits(MINUTE))).toEqual([]);
  });
});

describe("a sensor", () => {
  const DEAD = ["dead-sensor topic:sensors/study"];

  test("is dead once for each silence of stale_after", () => {
    const traffic = new ScriptedTraffic().hears("sensors/study", 20).waits(149 * MINUTE);
    expect(raised(traffic)).toEqual([]);
    expect(raised(traffic.waits(5 * HOUR))).toEqual(DEAD);
    expect(raised(traffic.hears("sensors/study", 20).waits(3 * HOUR))).toEqual([...DEAD, ...DEAD]);
  });

  test.each([["null"], ["85"], ['"20"'], ["0x15"]])("that sends only %s is dead", (payload) => {
    const traffic = new ScriptedTraffic();
    for (let count = 0; count < 6; count++) traffic.hears("sensors/study", payload).waits(30 * MINUTE);
    expect(raised(traffic)).toEqual(DEAD);
  });

  test("is not blamed for a gap", () => {
    expect(
      raised(
        new ScriptedTraffic()
          .waits(2 * HOUR)
          .losesBroker(5 * HOUR)
          .waits(2 * HOUR),
      ),
    ).toEqual([]);
  });

  const full = { method: "NotifyFullStatus", params: { "temperature:100": { tC: 20 } } };
  test.each([
    ["a notification", 0, (traffic) => traffic.hears("probe/events/rpc", full)],
    ["its status topic", 0, (traffic) => traffic.hears("probe/status/temperature:100", { tC: 20 })],
    ["a reply", 0, (traffic) => traffic.calls("probe", "Temperature.GetStatus", { id: 100 }, { tC: 20 })],
    ["a whole status", 0, (traffic) => traffic.calls("probe", "Shelly.GetStatus", {}, full.params)],
    ["nothing, with no controller to ask", 0, (traffic) => traffic.hears("heating/availability", "offline")],
    ["another probe's reply", 1, (traffic) => traffic.calls("probe", "Temperature.GetStatus", { id: 101 }, { tC: 20 })],
    ["a retained message", 1, (traffic) => traffic.hears("probe/events/rpc", full, true)],
  ])("that is polled and heard from by %s makes %i incidents", (_name, count, speak) => {
    const traffic = new ScriptedTraffic(withSensor("{ shelly: probe, channel: 100 }")).waits(2 * HOUR);
    expect(
      speak(traffic)
        .waits(2 * HOUR)
        .sent.filter(({ kind }) => kind === "dead-sensor"),
    ).toHaveLength(count);
  });
});

describe("a room", () => {
  const state = (fields) => (traffic) => traffic.hears("heating/study/state", fields);
  test.each([
    ["far below its target", 1, 17, (traffic) => traffic],
    ["a little below it", 0, 19, (traffic) => traffic],
    ["with its window open", 0, 17, (traffic) => traffic.hears("windows/study", "open", true)],
    ["in mode off", 0, 17, state({ mode: "off" })],
    ["in mode off and freezing", 1, 2, state({ mode: "off" })],
    ["in mode away", 0, 17, state({ mode: "away" })],
    ["with a low override", 0, 17, state({ override: { target: 17, until_ms: 2e12 } })],
    ["whose controller claims a low target", 1, 17, state({ target: 17 })],
  ])("%s makes %i incidents", (_name, count, celsius, prepare) => {
    expect(raised(prepare(new ScriptedTraffic()).reads(celsius, 5 * HOUR))).toEqual(
      Array(count).fill("cold-room study"),
    );
  });

  test("that warms up slowly is not left cold", () => {
    const traffic = new ScriptedTraffic();
    for (let celsius = 12; celsius < 18; celsius += 0.5) traffic.reads(celsius, HOUR);
    expect(raised(traffic)).toEqual([]);
  });

  test("is not left cold by a gap", () => {
    expect(
      raised(
        new ScriptedTraffic()
          .reads(17, 1.5 * HOUR)
          .losesBroker(HOUR)
          .reads(17, 1.5 * HOUR),
      ),
    ).toEqual([]);
  });
});

test("an incident's text names the room as it was typed, and its subject as the topics do", () => {
  const traffic = new ScriptedTraffic(SMALL_HOUSE.replace("name: study", "name: Gäste & Büro"));
  expect(traffic.reads(17, 3 * HOUR).waits(3 * HOUR).sent).toMatchObject([
    { subject: "gaste-buro", text: expect.stringMatching(/^Gäste & Büro is at 17 °C/) },
    { subject: "topic:sensors/study", text: expect.stringContaining("in Gäste & Büro has sent no") },
  ]);
});

test("a restart raises no open incident again, and hands on what was not sent, however old its file", () => {
  const traffic = new ScriptedTraffic(SMALL_HOUSE, { maxRecordingBytes: 20_000 }).reads(17, 3 * HOUR);
  traffic.recorder.noteSent(traffic.sent[0], true, traffic.atMs);
  traffic
    .waits(24 * HOUR)
    .restarts()
    .waits(4 * HOUR);
  expect(traffic.entries.filter(({ kind }) => kind === "incident")).toEqual([]);
  expect(raised(traffic)).toEqual(["cold-room study", "dead-sensor topic:sensors/study"]);
  expect(traffic.recorder.unsent).toEqual([traffic.sent[1]]);
});

describe("an alert", () => {
  const toPhone = (house = SMALL_HOUSE) => new ScriptedTraffic(house, { recipients: ["phone"] });
  const waiting = ({ recorder }) => recorder.waiting.map(({ alert }) => `${alert.event} ${alert.incident.kind}`);
  const reports = (traffic, fields) =>
    traffic.hears("heating/study/state", { temperature: 20, target: 20, reason: "satisfied", faults: [], ...fields });

  test("comes after five minutes, is repeated daily and is ended, across restarts; the webhook gets it once", () => {
    const traffic = toPhone().reads(36, 5 * MINUTE);
    expect(waiting(traffic)).toEqual([]);
    traffic.reads(36, MINUTE);
    expect(waiting(traffic)).toEqual(["began too-hot"]);
    traffic.recorder.noteAlerted(traffic.recorder.waiting[0], true, traffic.atMs);
    traffic
      .reads(36, 25 * HOUR)
      .restarts()
      .waits(10 * MINUTE)
      .reads(36, 22 * HOUR);
    expect(waiting(traffic)).toEqual(["lasts too-hot"]);
    traffic
      .reads(36, HOUR)
      .restarts()
      .reads(20, 5 * MINUTE);
    expect(waiting(traffic)).toEqual(["lasts too-hot", "lasts too-hot", "ended too-hot"]);
    expect(raised(traffic)).toEqual(["too-hot study"]);
  });

  test("is one for a device that is away for two minutes in every twenty", () => {
    const traffic = toPhone().switches(false);
    for (let count = 0; count < 12; count++) {
      traffic.hears("relays/online", "false").reads(20, 2 * MINUTE);
      traffic.hears("relays/online", "true").reads(20, 18 * MINUTE);
    }
    expect(waiting(traffic)).toEqual(["began device-down"]);
    expect(waiting(traffic.reads(20, 20 * MINUTE))).toEqual(["began device-down", "ended device-down"]);
  });

  test.each([
    ["no_temperature", "dead-sensor"],
    ["sensor_stale", "dead-sensor"],
    ["sensor_implausible", "dead-sensor"],
    ["over_temperature", "too-hot"],
    ["frost", "room-fault"],
    ["max_on", "room-fault"],
    ["relay_offline", "device-down"],
    ["relay_unresponsive", "device-down"],
    ["broker_disconnected", "room-fault"],
    ["its_own_fault", "room-fault"],
  ])("tells of the fault %s, which only the controller shows", (fault, kind) => {
    const traffic = reports(toPhone().switches(false), {}).reads(20, MINUTE);
    reports(traffic, { faults: [fault] }).reads(20, 10 * MINUTE);
    expect(waiting(reports(traffic, {}).reads(20, 5 * MINUTE))).toEqual([`began ${kind}`, `ended ${kind}`]);
  });

  test.each([
    ["is not switched on", SMALL_HOUSE, {}, false, /study wants heat, at 19 °C .* does not switch it on/],
    ["calls with its relay off", SMALL_HOUSE, { heating: true }, false, /its relay .* stays off/],
    ["has no boiler running", WITH_BOILER, { heating: true }, true, /boiler .* stays off, .* in study/],
  ])("tells of a cold room that %s", (_name, house, fields, isOpen, text) => {
    const traffic = toPhone(house).switches(isOpen);
    if (house === WITH_BOILER) traffic.switches(false, "boiler");
    reports(traffic, { temperature: 19, ...fields }).reads(19, 5 * MINUTE);
    expect(traffic.sent).toEqual([]);
    expect(traffic.reads(17, 3 * HOUR).sent).toMatchObject([{ kind: "no-heat", text: expect.stringMatching(text) }]);
  });

  test("is one for a hot room whose relay is found dead only later", () => {
    const traffic = toPhone().switches(true).reads(36, HOUR);
    reports(traffic, { faults: ["relay_unresponsive"] }).reads(36, HOUR);
    expect(traffic.sent).toMatchObject([{ kind: "too-hot", text: expect.stringContaining("may be stuck") }]);
  });

  test("is one for all the rooms that a boiler leaves cold", () => {
    const hall =
      "  - { name: hall, target: 20, sensors: [{ topic: sensors/study }], relay: { shelly: relays, channel: 1 } }\n";
    const traffic = toPhone(WITH_BOILER.replace("boiler:", `${hall}boiler:`)).reads(17, 5 * HOUR);
    expect(traffic.sent).toMatchObject([{ text: expect.stringMatching(/study is at 17.*same in hall.*boiler/) }]);
  });

  test("for several devices gives way to one for the device that stays away, so that the others are watched again", () => {
    const hall =
      "  - { name: hall, target: 20, sensors: [{ topic: sensors/study }], relay: { shelly: hall, channel: 0 } }";
    const traffic = toPhone(WITH_BOILER.replace("boiler:", `${hall}\nboiler:`));
    const say = (online, ...devices) => {
      for (const device of devices) traffic.hears(`${device}/online`, online);
      traffic.reads(20, 20 * MINUTE);
    };
    say("false", "relays", "hall", "boiler");
    say("true", "hall", "boiler");
    say("false", "boiler");
    expect(waiting(traffic).map((each) => each.split(" ")[0])).toEqual(["began", "ended", "began", "began"]);
    expect(traffic.sent.slice(1)).toMatchObject([
      { subject: "relays", sinceMs: traffic.sent[0].sinceMs, text: expect.not.stringContaining("boiler") },
      { subject: "boiler" },
    ]);
  });

  test("for a dead sensor stops standing for its room's lack of heat once another sensor reads", () => {
    const traffic = toPhone(withSensor("{ topic: sensors/study }, { topic: sensors/spare }")).switches(false);
    reports(traffic, { faults: ["sensor_stale"] }).reads(20, 3 * HOUR);
    reports(traffic, { faults: ["no_temperature"] }).reads(20, MINUTE);
    reports(traffic, { faults: ["sensor_stale"] }).reads(17, 3 * HOUR);
    expect(raised(traffic)).toEqual(["dead-sensor topic:sensors/spare", "cold-room study"]);
  });

  test("of frost does not end because the controller has lost the temperature", () => {
    const traffic = reports(toPhone(), { temperature: 3, faults: ["frost"] }).reads(3, 10 * MINUTE);
    reports(traffic, { temperature: null, faults: ["no_temperature"] }).waits(3 * MINUTE);
    expect(waiting(traffic)).toEqual(["began room-fault"]);
  });

  test("is repeated with how things are by then", () => {
    const traffic = toPhone()
      .reads(31, HOUR)
      .reads(38, 24 * HOUR);
    expect(traffic.recorder.waiting.map(({ alert }) => alert.incident.text)).toEqual([
      expect.stringContaining("at 31 °C"),
      expect.stringContaining("at 38 °C"),
    ]);
  });

  test("waits for a deploy that is under way, and no longer", () => {
    const traffic = new ScriptedTraffic(SMALL_HOUSE, { alertAfterMs: 2000 });
    traffic.recorder.advance(traffic.atMs, true);
    expect(raised(traffic.hears("heating/availability", "offline").waits(3 * MINUTE))).toEqual([]);
    traffic.recorder.advance(traffic.atMs, false);
    expect(raised(traffic.waits(MINUTE))).toEqual(["controller-down controller"]);
  });

  test("does not blame a device for taking a while to find the broker again", () => {
    const traffic = new ScriptedTraffic(SMALL_HOUSE, { alertAfterMs: 2000 }).losesBroker(1000);
    expect(raised(reports(traffic, { faults: ["relay_unresponsive"] }).waits(50_000))).toEqual([]);
    expect(raised(traffic.waits(20_000).waits(5000))).toEqual(["device-down relays"]);
  });
});

test("only so many incidents wait for a webhook that is away", () => {
  const traffic = new ScriptedTraffic(withSensor("{ topic: sensors/study, stale_after: 3m }"), { alertAfterMs: 2000 });
  for (let count = 0; count < 60; count++) traffic.hears("sensors/study", 20).waits(4 * MINUTE);
  expect([traffic.recorder.counts.incidents, traffic.recorder.unsent.length]).toEqual([60, 50]);
});
