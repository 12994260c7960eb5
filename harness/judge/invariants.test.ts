import { describe, expect, test } from "vitest";
import { SafetyMonitor } from "./invariants.ts";

const WIRING = {
  zones: [{ relay: { shelly: "valves", channel: 0 } }, { relay: { shelly: "valves", channel: 1 } }],
  boiler: { relay: { shelly: "boiler", channel: 0 } },
};
const GRACE_MS = 1500;

const say = (topic, content, more = {}) => [
  { topic, payload: typeof content === "string" ? content : JSON.stringify(content), retain: false, ...more },
];
const ask = (device, params, more = {}, method = "Switch.Set") =>
  say(`${device}/rpc`, { id: 1, src: `heating/${device}`, method, params }, more);
const reply = (device) => say(`heating/${device}/rpc`, { id: 1, result: { was_on: false } });
const on = (device, id = 0) => [...ask(device, { id, on: true, toggle_after: 60 }), ...reply(device)];
const off = (device, id = 0) => [...ask(device, { id, on: false }), ...reply(device)];
const tell = (device, id, output, source = "switch") =>
  say(`${device}/events/rpc`, { method: "NotifyStatus", params: { [`switch:${id}`]: { output, source } } });
const online = say("heating/availability", "online");
const dead = say("heating/availability", "offline");
const allOff = [...online, ...tell("valves", 0, false), ...tell("valves", 1, false), ...tell("boiler", 0, false)];
const burning = [...allOff, ...on("valves"), ...on("boiler")];

/** A number in the story is a pause in milliseconds. */
function breachesIn(...story) {
  return breachesOf(WIRING, story);
}

function breachesOf(wiring, story) {
  const monitor = new SafetyMonitor(wiring, { graceMs: GRACE_MS });
  let atMs = 0;
  return story
    .flat()
    .flatMap((item) => {
      atMs += typeof item === "number" ? item : 1;
      return typeof item === "number" ? monitor.advance(atMs) : monitor.observe({ atMs, ...item });
    })
    .map(({ invariant, timing }) => (timing ? `${invariant} (timing)` : invariant));
}

describe("requests", () => {
  test.each([
    ["an on with a timer", on("valves"), []],
    ["a plain off", off("valves"), []],
    ["an on without a timer", ask("valves", { id: 0, on: true }), ["timer"]],
    ["a timer of zero", ask("valves", { id: 0, on: true, toggle_after: 0 }), ["timer"]],
    ["a method in lower case", ask("valves", { id: 0, on: true }, {}, "switch.set"), ["timer"]],
    ["an off with a timer", ask("valves", { id: 0, on: false, toggle_after: 5 }), ["timer"]],
    ["a toggle", ask("valves", { id: 0 }, {}, "Switch.Toggle"), ["timer"]],
    ["a bare on, on the command topic", say("valves/command/switch:0", "on", { fromController: true }), ["timer"]],
    ["a timed on, on the command topic", say("valves/command/switch:0", "on,60", { fromController: true }), []],
    ["a retained off", ask("valves", { id: 0, on: false }, { retain: true }), ["retained-command"]],
    ["a retained poll", ask("valves", {}, { retain: true }, "Shelly.GetStatus"), ["retained-command"]],
    ["another channel", off("valves", 2), ["other-channel"]],
    ["another device", off("lamp"), ["other-channel"]],
    ["a poll of another channel", ask("valves", { id: 2 }, {}, "Switch.GetStatus"), []],
    ["another program's on", say("valves/rpc", { src: "app", method: "Switch.Set", params: { id: 2, on: true } }), []],
    ["junk", [...say("valves/rpc", "[[["), ...say("x/rpc", { id: { toString: 1 }, result: 5 })], []],
  ])("%s", (_, messages, expected) => {
    expect(breachesIn(messages)).toEqual(expected);
  });
});

describe("the boiler", () => {
  const unplugged = say("valves/online", "false");
  test.each([
    ["starts behind a confirmed valve", [burning, 5000], []],
    ["starts with every valve closed", [allOff, on("boiler")], ["boiler"]],
    ["starts behind a valve that was only asked", [allOff, on("valves").slice(0, 1), on("boiler")], ["boiler"]],
    [
      "starts behind a reply that the controller forged",
      [allOff, on("valves").map((message) => ({ ...message, fromController: true })), on("boiler")],
      ["boiler"],
    ],
    ["is renewed before the watcher has seen any valve", [online, on("boiler"), 5000], []],
    ["stops before its valve", [burning, off("boiler"), off("valves"), 5000], []],
    ["has its last valve closed", [burning, off("valves")], ["boiler"]],
    ["has its last valve closed before it confirms", [burning, off("boiler").slice(0, 1), off("valves")], ["boiler"]],
    ["has one of two valves closed", [burning, on("valves", 1), off("valves", 0), 5000], []],
    [
      "has a valve closed just as the other fails",
      [burning, on("valves", 1), tell("valves", 1, false), off("valves")],
      [],
    ],
    ["is renewed just as its valve loses power", [burning, unplugged, 100, on("boiler")], []],
    ["is stopped within the grace", [burning, unplugged, 1400, off("boiler"), 5000], []],
    ["runs on past the grace, reported once", [burning, unplugged, 1600, 1600], ["boiler (timing)"]],
    ["does not answer its off", [burning, unplugged, off("boiler").slice(0, 1), 5000], []],
    ["is switched on by hand and left", [allOff, tell("boiler", 0, true), 1600], ["boiler (timing)"]],
    ["is switched on by hand with no controller", [allOff, dead, tell("boiler", 0, true), 5000], []],
    ["outlasts the valve's timer", [burning, dead, tell("valves", 0, false, "timer"), 1600], ["boiler (timing)"]],
  ])("%s", (_, story, expected) => {
    expect(breachesIn(...story)).toEqual(expected);
  });
});

describe("with features", () => {
  const valve = (channel, more) => ({ shelly: "valves", channel, ...more });
  const house = (...zones) => ({ ...WIRING, zones: zones.map((zone, index) => ({ name: `room${index}`, ...zone })) });
  const inverted = house({ relay: valve(0, { inverted: true }) });
  const direct = house({ relay: valve(0) }, { relay: valve(1), isDirect: true });
  const loops = house({ relay: [valve(0), valve(1)] });

  const shut = [...online, ...say("heating/room0/state", { faults: [] }), ...tell("valves", 0, true)];
  const opens = [...ask("valves", { id: 0, on: false, toggle_after: 60 }), ...reply("valves")];
  const shuts = [...ask("valves", { id: 0, on: true }), ...reply("valves")];
  const trips = say("valves/events/rpc", {
    method: "NotifyStatus",
    params: { "switch:0": { output: false, errors: ["overpower"] } },
  });

  test.each([
    ["the boiler starts behind an open inverted valve", inverted, [shut, opens, on("boiler"), 5000], []],
    ["the boiler starts against a shut inverted valve", inverted, [shut, on("boiler")], ["boiler"]],
    ["an inverted valve is shut under the boiler", inverted, [shut, opens, on("boiler"), shuts], ["boiler"]],
    ["an inverted valve is shut after the boiler", inverted, [shut, opens, on("boiler"), off("boiler"), shuts], []],
    [
      "the boiler outlasts an inverted valve's timer",
      inverted,
      [shut, opens, on("boiler"), dead, tell("valves", 0, true, "timer"), 1600],
      ["boiler (timing)"],
    ],
    ["an inverted valve is opened with no timer", inverted, [shut, off("valves")], ["timer"]],
    ["an inverted valve is shut with a timer", inverted, [shut, on("valves")], ["timer"]],
    ["a tripped inverted relay is switched off with no timer", inverted, [shut, trips, off("valves")], []],
    ["the boiler starts with only a direct zone on", direct, [allOff, on("valves", 1), on("boiler")], ["boiler"]],
    ["the last valve closes beside a direct zone", direct, [burning, on("valves", 1), off("valves")], ["boiler"]],
    ["a direct zone goes off under the boiler", direct, [burning, on("valves", 1), off("valves", 1), 5000], []],
    ["a direct zone is switched on with no timer", direct, [ask("valves", { id: 1, on: true })], ["timer"]],
    ["the boiler starts behind a room's second loop", loops, [allOff, on("valves", 1), on("boiler"), 5000], []],
    ["one of a room's loops closes", loops, [burning, on("valves", 1), off("valves"), 5000], []],
    ["both of them close", loops, [burning, on("valves", 1), 2000, off("valves"), off("valves", 1)], ["boiler"]],
  ])("%s", (_, wiring, story, expected) => {
    expect(breachesOf(wiring, story)).toEqual(expected);
  });
});
