import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { TestHouse, zoneNamed } from "./test-house.ts";

function heating(defaults = {}) {
  const home = new TestHouse({ defaults });
  home.reads(18);
  return { home, relay: home.relay() };
}

test("every on has the timer, and no off has one", () => {
  const { home, relay } = heating();
  home.reads(22);
  const [, on, off] = relay.sets;
  deepEqual(on, { id: 0, on: true, toggle_after: 900 });
  deepEqual(off, { id: 0, on: false });
});

test("a foreign change is undone whatever the minimum times, by a poll if nothing is said", () => {
  const { home, relay } = heating({ min_off: "5m", poll_interval: "1s" });
  home.wait(300);
  relay.set(false);
  home.notify("a", { "switch:0": { output: false } });
  equal(relay.on, true);
  relay.set(false);
  home.wait(1000);
  equal(relay.on, true);
});

test("a relay that reboots and stays on gets a new timer", () => {
  const { home, relay } = heating();
  relay.set(true);
  home.notify("a", { "switch:0": { output: true } }, "NotifyFullStatus");
  equal(relay.offAtMs, home.ms + 900_000);
});

test("status topics, deltas without output and strangers' replies confirm nothing", () => {
  const { home, relay } = heating();
  const calls = relay.calls.length;
  home.send("a/status/switch:0", { output: false });
  home.notify("a", { "switch:0": { apower: 0 }, "switch:1": { output: false } });
  home.send("heating/controller/rpc", { id: 999, result: { output: false } });
  deepEqual([home.zone().relay, relay.calls.length], ["on", calls]);
});

for (const [answers, state] of [
  ["never", "unknown"],
  ["error", "on"],
]) {
  test(`a request that is answered ${answers} is repeated at a modest rate until it works`, () => {
    const { home, relay } = heating();
    relay.answers = answers;
    home.reads(22);
    home.wait(5000);
    deepEqual([home.zone().relay, home.zone().faults], [state, ["relay_unresponsive"]]);
    ok(relay.calls.length < 30);
    relay.answers = "yes";
    home.wait(1500);
    deepEqual([relay.on, home.zone().faults], [false, []]);
  });
}

test("a foreign change is undone without waiting for a reply that is lost", () => {
  const { home, relay } = heating({ relay_timer: "6s" });
  relay.answers = "never";
  home.wait(2000);
  relay.answers = "yes";
  relay.set(false);
  home.notify("a", { "switch:0": { output: false } });
  home.wait(250);
  equal(relay.on, true);
});

test("a reply that arrives after a foreign change counts, until a poll says otherwise", () => {
  const { home, relay } = heating({ relay_timer: "6s", poll_interval: "3s" });
  relay.answers = "never";
  home.wait(2000);
  relay.answers = "yes";
  relay.set(false);
  home.notify("a", { "switch:0": { output: false } });
  home.send("heating/controller/rpc", { id: relay.calls.at(-1).id, result: { was_on: true } });
  deepEqual([home.zone().relay, relay.on], ["on", false]);
  home.wait(1000);
  equal(relay.on, true);
});

test("forty relays that refuse everything are each asked every 3 s, within the rate", () => {
  const names = Array.from({ length: 40 }, (_, index) => `z${index}`);
  const home = new TestHouse({ zones: names.map((name) => zoneNamed(name)), connect: false });
  const relays = names.map((name) => Object.assign(home.relay(name), { answers: "error" }));
  home.connect();
  for (const name of names) home.send(`${name}/t`, 18);
  home.wait(2000);
  for (const relay of relays) relay.calls = [];
  home.wait(2950);
  ok(home.messages <= 1000, `${home.messages} messages`);
  ok(relays.every(({ sets }) => sets.length > 0));
});

test("an offline relay is brought to the state wanted on its return", () => {
  const { home, relay } = heating();
  relay.answers = "never";
  home.send("a/online", "false");
  home.reads(22);
  home.wait(3000);
  deepEqual([home.zone().relay, home.zone().faults], ["offline", ["relay_offline"]]);
  relay.answers = "yes";
  home.send("a/online", "true");
  deepEqual([relay.on, home.zone().faults], [false, []]);
});

test("a working device whose online topic is wrong keeps heating", () => {
  const { home, relay } = heating({ relay_timer: "2s" });
  home.send("a/online", "false");
  home.wait(5000);
  deepEqual([relay.switches, home.zone().relay], [1, "on"]);
});

test("after the broker's return, only the present is sent, and the retained topics again", () => {
  const { home, relay } = heating({ stale_after: "1s", relay_timer: "2s" });
  home.house.disconnected();
  home.retained.clear();
  relay.calls = [];
  home.wait(1000);
  ok(home.zone().faults.includes("broker_disconnected"));
  home.connect();
  deepEqual(relay.sets, [{ id: 0, on: false }]);
  equal(home.retained.get("heating/availability"), "online");
  deepEqual(JSON.parse(home.retained.get("heating/a/state")), home.zone());
});

test("zones are announced to Home Assistant only on request", () => {
  const topic = "homeassistant/climate/my_house_a/config";
  const announcing = new TestHouse({ base_topic: "my/house", home_assistant: { discovery: true } });
  const climate = JSON.parse(announcing.retained.get(topic));
  equal(climate.temperature_command_topic, "my/house/a/set/target");
  equal(climate.preset_mode_command_topic, "my/house/a/set/mode");
  deepEqual(climate.device, { identifiers: ["my/house"], name: "Heating" });
  equal(new TestHouse({ base_topic: "my/house" }).retained.has(topic), false);
});
