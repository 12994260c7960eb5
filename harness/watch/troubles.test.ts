/** The reference runs a simulated house in virtual time, something breaks, and a watcher hears the traffic. */
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../../test/support/scripted-traffic.ts";
import { heardOf } from "../../test/support/watched-trace.ts";
import { playVirtually } from "../calibrate/virtual/play.ts";
import { houseOf } from "../scenario/format.ts";
import { WatchRecorder } from "./recorder.ts";

const onManifold = (name, channel) => ({
  ...{ name, target: 20, relay: { shelly: "manifold", channel } },
  sensors: [{ shelly: "manifold", channel: 100 + channel }],
});
const BATH = { name: "bath", target: 20, sensors: [{ topic: "bath" }], relay: { shelly: "valve", channel: 0 } };
const DEFAULTS = {
  min_on: "0s",
  min_off: "0s",
  poll_interval: "1s",
  relay_timer: "30s",
  stale_after: "6s",
  max_jump: 50,
};
const HOUSE = {
  defaults: DEFAULTS,
  boiler: { relay: { shelly: "boiler", channel: 0 }, valve_travel: "1s", overrun: "8s", min_on: "0s", min_off: "0s" },
  zones: [...["hall", "study", "attic"].map(onManifold), { ...BATH, stale_after: "1h" }],
};
const bath = (at, value) => ({ at, do: "read", sensor: "topic:bath", value });
const probes = (value) => [100, 101, 102].map((id) => ({ at: -1, do: "read", sensor: `shelly:manifold:${id}`, value }));
const fault = (device, kind, at = 5, seconds = 12) => ({ at, do: "fault", device, fault: kind, for: seconds });
const times = (count, eventAt) => Array.from({ length: count }, (_, index) => eventAt(index));

async function play(events, { house = HOUSE, celsius = 18, seconds = 35 } = {}) {
  const all = [...probes(celsius), bath(0, celsius), ...events].sort((a, b) => a.at - b.at);
  const scenario = { version: 1, house, clock: "2027-01-13T12:00:00Z", events: all, seconds };
  return { scenario, heard: heardOf((await playVirtually(scenario)).trace, scenario) };
}

/** Gives a watcher what was heard, with its ticks and the broker's answers to its pings. */
function watch({ scenario, heard }) {
  const recorder = new WatchRecorder({
    ...{ house: houseOf(scenario), isModelled: true, alertAfterMs: 2000, recipients: ["phone"] },
    ...{ recordingDir: scratchFolder(), maxRecordingBytes: 2 ** 24, log() {} },
  });
  const startMs = Date.parse(scenario.clock);
  const queue = [...heard];
  let isListening = false;
  for (let ms = 0; ms <= scenario.seconds * 1000; ms += 250) {
    while (queue[0]?.atMs <= startMs + ms) {
      isListening = queue[0].kind !== "lost";
      recorder.take(queue.shift());
    }
    if (isListening && ms % 4000 === 0) recorder.take({ kind: "beat", atMs: startMs + ms });
    recorder.advance(startMs + ms);
  }
  const alerts = recorder.waiting.map(({ alert: { event, incident, atMs } }) => ({
    ...{ what: `${event} ${incident.kind} ${incident.subject}`, text: incident.text },
    second: (atMs - startMs) / 1000,
  }));
  return { alerts, isWell: recorder.isWell };
}

function expectOneIncident({ alerts, isWell }, what, text, bySecond) {
  expect(
    alerts.map((each) => each.what),
    JSON.stringify(alerts),
  ).toEqual([`began ${what}`, `ended ${what}`]);
  expect(alerts[0].text).toMatch(text);
  expect(alerts[0].second).toBeLessThanOrEqual(bySecond);
  expect(isWell).toBe(true);
}

describe("one cause is one alert, and one more for its end", () => {
  const wallSwitch = (at) => ({ at, do: "switch", zone: "bath", on: true });
  it.each([
    [
      "a device without power",
      [fault("manifold", "loses-power")],
      "device-down manifold",
      /offline.*hall, study and attic/,
      8,
    ],
    [
      "a silent device",
      [fault("manifold", "goes-silent")],
      "device-down manifold",
      /not answer.*hall, study and attic/,
      10,
    ],
    [
      "a device that answers with errors",
      [fault("manifold", "answers-with-errors")],
      "device-down manifold",
      /hall/,
      10,
    ],
    ["a dead boiler relay", [fault("boiler", "loses-power")], "device-down boiler", /no room can get heat/, 8],
    ["a silent boiler relay", [fault("boiler", "goes-silent")], "device-down boiler", /no room can get heat/, 10],
    ["a boiler relay with errors", [fault("boiler", "answers-with-errors")], "device-down boiler", /no room/, 10],
    [
      "a relay that will not switch off in a hot room",
      [fault("valve", "refuses-switching"), bath(6, 36), bath(22, 20)],
      "device-down valve",
      /bath may be stuck on.*too hot, at 36 °C/,
      9,
    ],
    [
      "a relay that keeps coming on, and then a hot room",
      [bath(2, 22), ...times(20, (index) => wallSwitch(5 + index / 2)), bath(10, 36), bath(22, 20)],
      "relay-stuck valve switch:0",
      /bath .* is stuck on/,
      8,
    ],
    [
      "a hot room",
      [bath(5, 36), bath(10, 29.5), bath(15, 31), bath(20, 20)],
      "too-hot bath",
      /36 °C.*says it is off/,
      8,
    ],
    ["frost", [bath(5, 3), bath(15, 18)], "room-fault bath:frost", /frost, at 3 °C/, 8],
    ["a sensor that sends 85", [bath(5, 85), bath(15, 18)], "dead-sensor topic:bath", /implausible reading of 85/, 8],
    [
      "a killed controller",
      [{ at: 5, do: "restart", signal: "SIGKILL", for: 14 }],
      "controller-down controller",
      /offline/,
      8,
    ],
    [
      "a controller that is cut off",
      [{ at: 5, do: "network-outage", for: 14 }],
      "controller-down controller",
      /cut off/,
      8,
    ],
    ["a stopped broker", [{ at: 5, do: "broker-outage", for: 14 }], "broker-lost broker", /cannot be reached/, 8],
    [
      "a device that comes and goes",
      times(8, (index) => fault("valve", "loses-network", 5 + 2.5 * index, 0.75)),
      "device-down valve",
      /offline.*has happened \d times/,
      12,
    ],
    [
      "a controller that keeps crashing",
      times(3, (index) => ({ at: 5 + 6 * index, do: "restart", signal: "SIGKILL", for: 1 })),
      "controller-down controller",
      /has happened \d times/,
      15,
    ],
  ])("%s", async (_name, events, what, text, bySecond) => {
    expectOneIncident(watch(await play(events)), what, text, bySecond);
  });

  it("a controller that hangs, and keeps its connection", async () => {
    const { scenario, heard } = await play([{ at: 5, do: "network-outage", for: 14 }], { celsius: 22 });
    const withoutWill = heard.filter(({ payload }) => payload !== "offline");
    expectOneIncident(watch({ scenario, heard: withoutWill }), "controller-down controller", /hangs/, 13);
  });

  it("a controller that is stopped for good, once a restart would be over", async () => {
    const played = await play([{ at: 5, do: "restart", signal: "SIGTERM", for: 15 }], { celsius: 22 });
    expectOneIncident(watch(played), "controller-down controller", /offline/, 16);
  });

  it("the Wi-Fi of every device", async () => {
    const played = await play(["manifold", "valve", "boiler"].map((device) => fault(device, "loses-network")));
    expectOneIncident(watch(played), "device-down manifold", /manifold.*valve.*boiler/, 8);
  });

  it("a room that heats for max_on", async () => {
    const zones = HOUSE.zones.with(3, { ...HOUSE.zones[3], max_on: "10s", max_on_rest: "15s" });
    expectOneIncident(watch(await play([], { house: { ...HOUSE, zones } })), "room-fault bath:max_on", /rests/, 13);
  });
});

describe("a healthy house raises nothing", () => {
  it.each([
    ["through a deploy while it heats", [{ at: 5, do: "restart", signal: "SIGTERM", for: 6 }], 18],
    ["through a deploy while it is warm", [{ at: 5, do: "restart", signal: "SIGTERM", for: 6 }], 22],
    ["when someone uses a wall switch", [{ at: 5, do: "switch", zone: "bath", on: true }], 22],
    ["when a device is away for a moment", [fault("manifold", "loses-network", 5, 1)], 18],
    ["when messages come twice", [fault("manifold", "repeats-messages")], 18],
    ["when a room is turned off", [{ at: 5, do: "publish", topic: "heating/bath/set/mode", payload: "off" }], 18],
  ])("%s", async (_name, events, celsius) => {
    expect(watch(await play(events, { celsius }))).toEqual({ alerts: [], isWell: true });
  });

  it("while a sleeping sensor has yet to wake for the first time", async () => {
    const zones = [
      ...HOUSE.zones,
      {
        ...BATH,
        name: "loft",
        stale_after: "150m",
        sensors: [{ topic: "loft" }],
        relay: { shelly: "loft", channel: 0 },
      },
    ];
    expect(watch(await play([], { house: { ...HOUSE, zones } }))).toEqual({ alerts: [], isWell: true });
  });
});
