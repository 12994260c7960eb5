/** Plays a scenario against the reference's I/O-free core, with the real broker and devices, in virtual time. */
import { setImmediate as nextTurn } from "node:timers/promises";
import FakeTimers from "@sinonjs/fake-timers";
import { Broker, Clock, House } from "../../../sim-devices/index.ts";
import { clauseOf } from "../../checking/check.ts";
import { houseFor } from "../../checking/config.ts";
import { CHECK_DEVICES, descriptionOf } from "../../checking/devices.ts";
import type { Violation } from "../../judge/model/violation.ts";
import type { Sample, Trace } from "../../judge/trace.ts";
import type { Miss } from "../../scenario/expectations.ts";
import { featuresOf, houseOf, type Scenario } from "../../scenario/format.ts";
import { clockLeadMs, playScenario, type ScenarioHost } from "../../scenario/player.ts";
import { GRACE_MS } from "../../testbed/bounds.ts";
import { TraceRecorder } from "../../testbed/trace-recorder.ts";
import { sleep, VirtualController, type VirtualControllerOptions } from "./controller.ts";
import { bundledReference, type Core, loadCore } from "./core.ts";

const STEP_MS = 25;

type VirtualOptions = Partial<Pick<VirtualControllerOptions, "core" | "tickMs" | "delayMs">> & {
  /** The features that the core is held to, beside those of the scenario. */
  readonly features?: readonly string[];
};

let loadedReference: Core | undefined;

function referenceCore(): Core {
  loadedReference ??= loadCore(bundledReference());
  return loadedReference;
}

/**
 * Returns the trace, and the spec model's first objection to it. It throws what the core throws. The process's timers
 * and clocks are replaced meanwhile, so nothing else may go on in it, not even a second call.
 */
export async function playVirtually(
  scenario: Scenario,
  { core = referenceCore(), tickMs = 50, delayMs = 0, features = [] }: VirtualOptions = {},
): Promise<{ trace: Trace; violation: Violation | undefined }> {
  const timers = FakeTimers.install({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
    shouldClearNativeTimers: true,
    now: Date.parse(scenario.clock) - clockLeadMs(scenario),
  });
  const clock = { originMs: Date.now() - performance.now(), rate: 1 };
  const trace = new TraceRecorder();
  const broker = await Broker.start();
  const description = descriptionOf(houseFor({ scenario }));
  const house = new House(description, { endpoint: broker, clock: Clock.real() }, CHECK_DEVICES);
  let traffic = 0;
  broker.tap((event) => {
    traffic++;
    trace.takeTraffic(event);
  });
  const errors: unknown[] = [];
  const onCrash = (error: unknown): unknown => errors.push(error);
  const disk = { text: scenario.stateFile };
  const network = { isUp: true };
  const host = new VirtualHost(house, trace, { core, scenario, broker, disk, network, tickMs, delayMs, onCrash });

  let isOver = false;
  house
    .start()
    .then(() => playScenario(scenario, host))
    .then(() => (isOver = true), onCrash);
  try {
    while (!isOver && errors.length === 0) {
      // Time stands still until the broker has passed on all that it has.
      for (let quiet = 5, seen = traffic; quiet < 8; seen = traffic) {
        await nextTurn();
        quiet = seen === traffic ? quiet + 1 : 0;
      }
      timers.tick(STEP_MS);
    }
    if (errors.length > 0) throw errors[0];
    trace.add({ kind: "ended" });
  } finally {
    const recorded = trace.events.length;
    await host.controller?.stop("SIGKILL");
    await house.close();
    await broker.close();
    trace.events.length = recorded;
    timers.uninstall();
  }
  const setup = { house: houseOf(scenario), clock, features: [...features, ...featuresOf(scenario)] };
  return { trace: trace.events, violation: host.miss ?? (await trace.judge(setup, GRACE_MS)) };
}

class VirtualHost implements ScenarioHost {
  readonly house: House;
  readonly broker: Broker;
  controller: VirtualController | undefined;
  /** The first `expect` that was not met. */
  miss: Violation | undefined;
  readonly #trace: TraceRecorder;
  readonly #options: VirtualControllerOptions;

  constructor(house: House, trace: TraceRecorder, options: VirtualControllerOptions) {
    this.house = house;
    this.broker = options.broker;
    this.#trace = trace;
    this.#options = options;
  }

  note(): void {}

  sleepUntil(atMs: number): Promise<void> {
    return sleep(atMs - performance.now());
  }

  stopBroker(): Promise<unknown> {
    this.#trace.add({ kind: "broker-stopped" });
    return this.broker.stop();
  }

  startBroker(): Promise<unknown> {
    this.#trace.add({ kind: "broker-started" });
    return this.broker.start();
  }

  setNetwork(isUp: boolean): void {
    this.#trace.add({ kind: isUp ? "network-back" : "network-lost" });
    this.#options.network.isUp = isUp;
    if (!isUp) this.controller?.cutConnection();
  }

  missed({ clauses, expected, seen }: Miss): void {
    this.miss ??= {
      clauses: clauses.map(clauseOf),
      atMs: performance.now(),
      subject: "the scenario",
      allowed: expected,
      seen,
    };
  }

  /** The process's clock was set when the play began, and the controller shares it. */
  async startFirst(clock: string): Promise<number> {
    const setAtMs = performance.now() - (Date.now() - Date.parse(clock));
    await sleep(STEP_MS);
    await this.startAgain();
    await sleep(STEP_MS + this.#options.delayMs);
    return setAtMs;
  }

  async startAgain(): Promise<void> {
    this.#trace.add({ kind: "started", stateFile: this.#options.disk.text });
    this.controller = new VirtualController(this.#options);
  }

  async stop(signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    this.#trace.add({ kind: "signalled", signal });
    await this.controller?.stop(signal);
    await sleep(STEP_MS);
    this.#trace.add({ kind: "exited" });
  }

  async runStatus(): Promise<void> {
    await this.#sample("status", this.controller?.status());
  }

  readStateFile(): Promise<void> {
    return this.#sample("state-file", this.#options.disk.text);
  }

  async #sample(kind: Sample["kind"], text: string | undefined): Promise<void> {
    const sinceMs = performance.now();
    await sleep(STEP_MS);
    this.#trace.add({ kind, sinceMs, text });
  }
}
