/** A House with a clock that the test moves and relays that answer at once. */
import { parseConfig } from "../src/config/parse.ts";
import { House } from "../src/core/house.ts";
import { savedState } from "../src/core/saved.ts";

const TICK_MS = 50;
const MONDAY_NOON = Date.parse("2026-01-05T12:00:00Z");

export function zoneNamed(name, more = {}) {
  return { name, target: 20, sensors: [{ topic: `${name}/t` }], relay: { shelly: name, channel: 0 }, ...more };
}

export function configOf(more = {}) {
  return { broker: { url: "mqtt://127.0.0.1" }, state_dir: "state", zones: [zoneNamed("a")], ...more };
}

class FakeRelay {
  on = false;
  offAtMs = Number.POSITIVE_INFINITY;
  answers: "yes" | "error" | "never" = "yes";
  celsius = 18;
  errors = undefined;
  overload: "refuses" | "stays-off" | undefined;
  /** Each Bluetooth device's temperature sensor. The gateway knows no objects of any other device. */
  bluetooth = {};
  calls = [];
  switches = 0;

  get sets() {
    return this.calls.filter(({ method }) => method === "Switch.Set").map(({ params }) => params);
  }

  set(on, offAtMs = Number.POSITIVE_INFINITY) {
    if (on !== this.on) this.switches++;
    this.on = on;
    this.offAtMs = offAtMs;
  }

  serve({ method, params }, nowMs) {
    if (this.answers === "error") return { error: { code: -103 } };
    if (method === "Temperature.GetStatus") return { result: { tC: this.celsius } };
    if (method === "Switch.GetStatus") return { result: { output: this.on, errors: this.errors } };
    if (method === "BTHomeSensor.GetStatus") return { result: { value: this.celsius } };
    if (method === "BTHomeDevice.GetKnownObjects") {
      const component = this.bluetooth[params.id];
      return component ? { result: { objects: [{ component }] } } : { error: { code: 404 } };
    }
    if (params.on && this.overload === "refuses") return { error: { code: -109 } };
    if (params.on && this.overload === "stays-off") return { result: { was_on: false } };
    if (params.on) this.errors = undefined;
    const result = { was_on: this.on };
    this.set(params.on, params.toggle_after && nowMs + params.toggle_after * 1000);
    return { result };
  }
}

export class TestHouse {
  ms;
  house;
  retained = new Map();
  lines = [];
  messages = 0;
  #relays = new Map();
  #inbox = [];

  constructor({ defaults = {}, startMs = MONDAY_NOON, stateFile = "", connect = true, ...more } = {}) {
    const fields = configOf({ defaults: { min_on: "0s", min_off: "0s", ...defaults }, ...more });
    const outlets = {
      publish: (topic, payload, retain) => this.#published(topic, payload, retain),
      log: (line) => this.lines.push(line),
      firstRequestId: 1,
    };
    this.ms = startMs;
    const saved = { state: savedState(stateFile) ?? {}, toleranceMs: 1000 };
    this.house = new House(parseConfig({ fields, folder: "/" }), saved, outlets, this.now);
    if (connect) this.connect();
  }

  get now() {
    return { ms: this.ms, stepMs: 0, realMs: this.ms };
  }

  relay(prefix = "a") {
    if (!this.#relays.has(prefix)) this.#relays.set(prefix, new FakeRelay());
    return this.#relays.get(prefix);
  }

  zone(name = "a") {
    return this.house.status(this.now).zones.find((zone) => zone.name === name);
  }

  connect() {
    this.house.connected(this.now);
    this.#deliver();
  }

  send(topic, payload, retained = false) {
    this.house.receive(topic, typeof payload === "string" ? payload : JSON.stringify(payload), retained, this.now);
    this.#deliver();
  }

  notify(prefix, params, method = "NotifyStatus") {
    this.send(`${prefix}/events/rpc`, { method, params });
  }

  /** Sends each reading in turn, and gives the relay's state after each. */
  reads(...readings) {
    return readings.map((celsius) => {
      this.send("a/t", celsius);
      return this.relay().on;
    });
  }

  wait(durationMs, afterTick = () => {}) {
    for (let left = durationMs; left > 0; left -= TICK_MS) {
      this.ms += TICK_MS;
      for (const relay of this.#relays.values()) if (this.ms >= relay.offAtMs) relay.set(false);
      this.house.step(this.now);
      this.#deliver();
      afterTick();
    }
  }

  #published(topic, payload, retain) {
    this.messages++;
    if (retain) {
      this.retained.set(topic, payload);
      return;
    }
    const call = JSON.parse(payload);
    const relay = this.relay(topic.replace(/\/rpc$/, ""));
    relay.calls.push(call);
    if (relay.answers !== "never")
      this.#inbox.push([`${call.src}/rpc`, { id: call.id, ...relay.serve(call, this.ms) }]);
  }

  #deliver() {
    const reply = this.#inbox.shift();
    if (reply) this.send(...reply);
  }
}
