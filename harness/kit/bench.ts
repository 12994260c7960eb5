/** Plays one scenario against a controller on this machine. Nothing but the scenario's own `expect` events judges it. */
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { Broker, Clock, House } from "../../sim-devices/index.ts";
import { configFor, houseFor } from "../checking/config.ts";
import { CHECK_DEVICES, descriptionOf } from "../checking/devices.ts";
import { BuildFault } from "../errors.ts";
import { configText } from "../house-config/write.ts";
import { scriptFor } from "../recipe/recipe.ts";
import type { Listener } from "../sandbox/sandbox.ts";
import type { Miss } from "../scenario/expectations.ts";
import { houseOf, type Scenario } from "../scenario/format.ts";
import { clockLeadMs, playScenario, type ScenarioHost } from "../scenario/player.ts";
import { COMMAND_MS, GRACE_MS, START_MS, STOP_MS } from "../testbed/bounds.ts";
import { BrokerLink } from "../testbed/broker-link.ts";
import { CONTROLLER, rulesAgainstImpersonation } from "../testbed/impersonation.ts";
import { Waiter } from "../testbed/waiter.ts";
import { RunningCommand } from "./command.ts";
import { Journal } from "./journal.ts";

export interface BenchOptions {
  /** Shell commands, in which `{config}` stands for the config file's path. */
  readonly start: string;
  readonly status: string | undefined;
  readonly traffic: boolean;
}

export interface BenchResult {
  readonly timeline: string;
  readonly misses: readonly Miss[];
  /** Bounds that were passed, which a busy machine could explain. */
  readonly remarks: readonly string[];
  /** Why the scenario could not be played to its end. */
  readonly fault: string | undefined;
}

/** A slow start or Status is only remarked on, since an agent's sandbox is often busy. It fails after this long. */
const PATIENCE_MS = 30_000;

export async function playOnBench(scenario: Scenario, options: BenchOptions): Promise<BenchResult> {
  const bench = new Bench(scenario, options);
  let fault: string | undefined;
  try {
    await bench.open();
    await playScenario(scenario, bench);
  } catch (error) {
    if (!(error instanceof BuildFault)) throw error;
    fault = error.message;
  } finally {
    await bench.close();
  }
  return { timeline: bench.timeline, misses: bench.misses, remarks: bench.remarks, fault };
}

class Bench implements ScenarioHost {
  readonly house: House;
  readonly broker: Broker = new Broker(rulesAgainstImpersonation(() => this.house.devices));
  readonly misses: Miss[] = [];
  readonly remarks: string[] = [];
  /** It is set by `close`, and leaves out what the closing itself causes. */
  timeline = "";
  readonly #waiter = new Waiter();
  readonly #scenario: Scenario;
  readonly #options: BenchOptions;
  readonly #journal: Journal;
  readonly #link: BrokerLink;
  readonly #folder = mkdtempSync(join(tmpdir(), "kit-"));
  readonly #configPath = join(this.#folder, "house.yaml");
  readonly #stateDir = join(this.#folder, "state");
  readonly #commands: RunningCommand[] = [];
  #controller: RunningCommand | undefined;
  #clock = "";
  #isOnline = false;
  #stateFile: string | undefined;

  constructor(scenario: Scenario, options: BenchOptions) {
    this.#scenario = scenario;
    this.#options = options;
    this.#journal = new Journal(options.traffic);
    const { broker } = this;
    // These are a grade's devices, so that a scenario which failed there does the same here.
    this.house = new House(descriptionOf(houseFor({ scenario })), { endpoint: broker }, CHECK_DEVICES);
    const onFault = (fault: BuildFault): void => this.#waiter.stop(fault);
    this.#link = new BrokerLink({ broker, limits: undefined, onAttempt: () => this.#waiter.changed(), onFault });
  }

  async open(): Promise<void> {
    const scenario = this.#scenario;
    const { baseTopic } = houseOf(scenario);
    await Promise.all([this.broker.start(), this.#link.listen({ listen })]);
    await this.house.start();
    this.#journal.follow(this.house, this.broker, baseTopic);
    this.broker.tap((event) => {
      if (event.kind !== "publish" || event.owner !== CONTROLLER || event.topic !== `${baseTopic}/availability`) return;
      this.#isOnline ||= event.payload.toString() === "online";
      this.#waiter.changed();
    });
    const place = { brokerUrl: this.#link.url, stateDir: this.#stateDir };
    writeFileSync(this.#configPath, configText(configFor({ scenario }, place)));
    if (scenario.stateFile === undefined) return;
    mkdirSync(this.#stateDir);
    writeFileSync(join(this.#stateDir, "state.json"), scenario.stateFile);
  }

  async close(): Promise<void> {
    this.timeline = this.#journal.text();
    this.#waiter.stop(new Error("The play is over."));
    for (const command of this.#commands) command.signal("SIGKILL");
    await Promise.all([...this.#commands.map(({ ended }) => ended), this.house.close(), this.#link.close()]);
    await this.broker.close();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  note(text: string): void {
    this.#journal.add("event", text);
  }

  missed(miss: Miss): void {
    this.misses.push(miss);
    this.note(`MISSED: ${miss.expected}`);
  }

  sleepUntil(atMs: number): Promise<void> {
    return this.#waiter.sleepUntil(atMs);
  }

  stopBroker(): Promise<void> {
    this.note("the broker stops");
    return this.broker.stop();
  }

  startBroker(): Promise<void> {
    this.note("the broker is back, with no retained messages");
    return this.broker.start();
  }

  setNetwork(isUp: boolean): void {
    this.#link.setUp(isUp);
  }

  async startFirst(clock: string): Promise<number> {
    const setAtMs = performance.now();
    this.#clock = Clock.startingAt(Date.parse(clock)).format();
    await this.#start("say online", () => this.#isOnline);
    this.#journal.zeroMs = Math.max(performance.now(), setAtMs + clockLeadMs(this.#scenario));
    return setAtMs;
  }

  startAgain(): Promise<void> {
    const { attempts } = this.#link;
    return this.#start("try to connect", () => this.#link.attempts > attempts);
  }

  async stop(signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    const controller = this.#controller;
    const boundMs = STOP_MS + (houseOf(this.#scenario).boiler?.overrunMs ?? 0);
    this.#journal.add("process", `the controller gets ${signal}`);
    controller?.signal(signal);
    if (await this.#waiter.wait(() => controller?.exitCode !== undefined, performance.now() + boundMs + GRACE_MS))
      return;
    throw new BuildFault(`The controller still ran ${boundMs / 1000} s after ${signal}.`);
  }

  async runStatus(): Promise<void> {
    const { status } = this.#options;
    this.note(status === undefined ? "Status is not run: give its command with --status" : "Status is run");
    if (status === undefined) return;
    const lines: string[] = [];
    const command = this.#run(status, (line) => lines.push(line));
    await this.#await("Status", "end", COMMAND_MS, () => command.exitCode !== undefined);
    this.#journal.add("status", `exit code ${command.exitCode}: ${lines.join(" ")}`);
  }

  async readStateFile(): Promise<void> {
    const text = await readFile(join(this.#stateDir, "state.json"), "utf8").catch(() => undefined);
    const isWanted = this.#options.traffic || this.#controller?.exitCode !== undefined;
    if (!isWanted || text === this.#stateFile) return;
    this.#stateFile = text;
    this.#journal.add("file", `state.json ${text === undefined ? "is gone" : `holds ${text}`}`);
  }

  async #start(task: string, isDone: () => boolean): Promise<void> {
    this.#journal.add("process", `the controller starts, with HEATING_CLOCK=${this.#clock}`);
    const controller = this.#run(this.#options.start, (line) => this.#journal.add("prints", line));
    this.#controller = controller;
    void controller.ended.then((exitCode) => {
      this.#journal.add("process", `the controller has ended, with exit code ${exitCode}`);
      if (controller.wasSignalled) return;
      this.#waiter.stop(new BuildFault(`The controller ended by itself, with exit code ${exitCode}.`));
    });
    await this.#await("The controller", task, START_MS, isDone);
  }

  async #await(who: string, task: string, boundMs: number, isDone: () => boolean): Promise<void> {
    const beganMs = performance.now();
    if (await this.#waiter.wait(isDone, beganMs + boundMs)) return;
    this.remarks.push(`${who} did not ${task} within the ${boundMs / 1000} s that the specification allows.`);
    if (await this.#waiter.wait(isDone, beganMs + PATIENCE_MS)) return;
    throw new BuildFault(`${who} did not ${task} within ${PATIENCE_MS / 1000} s.`);
  }

  #run(script: string, onLine: (line: string) => void): RunningCommand {
    this.#waiter.stopped.throwIfAborted();
    const env = { ...process.env, HEATING_CLOCK: this.#clock };
    const command = new RunningCommand(scriptFor(script, this.#configPath), env, onLine);
    this.#commands.push(command);
    void command.ended.then(() => this.#waiter.changed());
    return command;
  }
}

async function listen(onConnection: (socket: Duplex) => void): Promise<Listener> {
  const server = createServer({ noDelay: true }, onConnection);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: (server.address() as AddressInfo).port, close: async () => void server.close() };
}
