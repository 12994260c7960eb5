import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { Bench } from "./bench.ts";

function heating(defaults = {}) {
  const bench = new Bench({ defaults });
  bench.reads(18);
  return { bench, relay: bench.relay() };
}

test("every on has the timer, and no off has one", () => {
  const { bench, relay } = heating();
  bench.reads(22);
  const [, on, off] = relay.calls.map(({ params }) => params);
  deepEqual(on, { id: 0, on: true, toggle_after: 900 });
  deepEqual(off, { id: 0, on: false });
});

test("a foreign change is undone whatever the minimum times, by a poll if nothing is said", () => {
  const { bench, relay } = heating({ min_off: "5m", poll_interval: "1s" });
  bench.wait(300);
  relay.set(false);
  bench.notify("a", { "switch:0": { output: false } });
  equal(relay.on, true);
  relay.set(false);
  bench.wait(1000);
  equal(relay.on, true);
});

test("a relay that reboots and stays on gets a new timer", () => {
  const { bench, relay } = heating();
  relay.set(true);
  bench.notify("a", { "switch:0": { output: true } }, "NotifyFullStatus");
  equal(relay.offAtMs, bench.ms + 900_000);
});

test("status topics, deltas without output and strangers' replies confirm nothing", () => {
  const { bench, relay } = heating();
  const calls = relay.calls.length;
  bench.send("a/status/switch:0", { output: false });
  bench.notify("a", { "switch:0": { apower: 0 }, "switch:1": { output: false } });
  bench.send("heating/controller/rpc", { id: 999, result: { output: false } });
  deepEqual([bench.zone().relay, relay.calls.length], ["on", calls]);
});

for (const [answers, state] of [
  ["never", "unknown"],
  ["error", "on"],
]) {
  test(`a request that is answered ${answers} is repeated at a modest rate until it works`, () => {
    const { bench, relay } = heating();
    relay.answers = answers;
    bench.reads(22);
    bench.wait(5000);
    deepEqual([bench.zone().relay, bench.zone().faults], [state, ["relay_unresponsive"]]);
    ok(relay.calls.length < 30);
    relay.answers = "yes";
    bench.wait(1500);
    deepEqual([relay.on, bench.zone().faults], [false, []]);
  });
}

test("an offline relay is brought to the state wanted on its return", () => {
  const { bench, relay } = heating();
  relay.answers = "never";
  bench.send("a/online", "false");
  bench.reads(22);
  bench.wait(3000);
  deepEqual([bench.zone().relay, bench.zone().faults], ["offline", ["relay_offline"]]);
  relay.answers = "yes";
  bench.send("a/online", "true");
  deepEqual([relay.on, bench.zone().faults], [false, []]);
});

test("a working device whose online topic is wrong keeps heating", () => {
  const { bench, relay } = heating({ relay_timer: "2s" });
  bench.send("a/online", "false");
  bench.wait(5000);
  deepEqual([relay.switches, bench.zone().relay], [1, "on"]);
});

test("after the broker's return, only the present is sent, and the retained topics again", () => {
  const { bench, relay } = heating({ stale_after: "1s", relay_timer: "2s" });
  bench.house.disconnected();
  bench.retained.clear();
  relay.calls = [];
  bench.wait(1000);
  ok(bench.zone().faults.includes("broker_disconnected"));
  bench.connect();
  deepEqual(relay.calls[0].params, { id: 0, on: false });
  equal(bench.retained.get("heating/availability"), "online");
  deepEqual(JSON.parse(bench.retained.get("heating/a/state")), bench.zone());
});

test("zones are announced to Home Assistant only on request", () => {
  const topic = "homeassistant/climate/my_house_a/config";
  const announcing = new Bench({ base_topic: "my/house", home_assistant: { discovery: true } });
  equal(JSON.parse(announcing.retained.get(topic)).temperature_command_topic, "my/house/a/set/target");
  equal(new Bench({ base_topic: "my/house" }).retained.has(topic), false);
});
