/** The reference's daemon without its files, sockets and signals. */
import { type Duplex, PassThrough } from "node:stream";
import mqtt from "mqtt";
import type { Broker } from "../../../sim-devices/index.ts";
import type { Scenario } from "../../scenario/format.ts";
import { CONTROLLER } from "../../testbed/impersonation.ts";
import type { Core, CoreHouse, CoreTime } from "./core.ts";

const STOP_PATIENCE_MS = 2500;

export interface VirtualControllerOptions {
  readonly core: Core;
  readonly scenario: Scenario;
  readonly broker: Broker;
  /** The state file, which outlasts the controller. */
  readonly disk: { text: string | undefined };
  readonly network: { isUp: boolean };
  /** How often the core decides anew, and how late it hears of a message. Both can make it slower, within the spec. */
  readonly tickMs: number;
  readonly delayMs: number;
  /** Gets what the core throws in a timer or a listener, which would end a real process. */
  readonly onCrash: (error: unknown) => void;
}

/** Uses the global timers, which are the ones that virtual time replaces. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.max(0, ms)));
}

function now(): CoreTime {
  return { ms: Date.now(), stepMs: 0, realMs: performance.now() };
}

export class VirtualController {
  readonly #options: VirtualControllerOptions;
  readonly #house: CoreHouse;
  readonly #client: mqtt.MqttClient;
  readonly #ticker: NodeJS.Timeout;
  readonly #overrunMs: number;
  #isRunning = true;

  constructor(options: VirtualControllerOptions) {
    const { core, scenario, broker, disk, network, tickMs, delayMs } = options;
    const fields = { ...scenario.house, broker: { url: "mqtt://broker" }, state_dir: "state" };
    const config = core.parseConfig({ fields, folder: "/" });
    const house = new core.House(
      config,
      { state: core.savedState(disk.text ?? "") ?? {}, toleranceMs: 1000 },
      {
        publish: (topic, payload, retain) => this.#client.publish(topic, payload, { retain }),
        log() {},
        firstRequestId: Math.round(Date.now() % 1e9) * 1000,
      },
      now(),
    );
    const connect = (): Duplex => (network.isUp ? broker.connect({ owner: CONTROLLER }) : new PassThrough().destroy());
    const client = new mqtt.MqttClient(connect, {
      will: { topic: `${config.baseTopic}/availability`, payload: "offline", retain: true },
      keepalive: 0,
      reconnectPeriod: 500,
      resubscribe: false,
      queueQoSZero: false,
      writeCache: false,
    });
    const later = (action: () => unknown): unknown =>
      delayMs ? setTimeout(() => this.#run(action), delayMs) : this.#run(action);
    const onSubscribed = (error: Error | null): unknown =>
      error || later(() => client.connected && house.connected(now()));
    client.on("error", () => {});
    client.on("connect", () => this.#run(() => client.subscribe(house.subscriptions, onSubscribed)));
    client.on("close", () => later(() => house.disconnected()));
    client.on("message", (topic, payload, { retain }) =>
      later(() => house.receive(topic, String(payload), retain, now())),
    );
    const tick = (): void => {
      house.step(now());
      disk.text = house.stateFile(now());
    };
    this.#options = options;
    this.#house = house;
    this.#client = client;
    this.#ticker = setInterval(() => this.#run(tick), tickMs);
    this.#overrunMs = config.boiler?.overrunMs ?? 0;
  }

  /** What the Status command prints, or undefined if the controller has ended. */
  status(): string | undefined {
    if (!this.#isRunning) return undefined;
    this.#house.step(now());
    return JSON.stringify(this.#house.status(now()));
  }

  cutConnection(): void {
    this.#client.stream.destroy();
  }

  async stop(signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    if (signal === "SIGTERM") {
      this.#house.stop(now());
      const giveUpAtMs = performance.now() + this.#overrunMs + STOP_PATIENCE_MS;
      do await sleep(50);
      while (!this.#house.isReleased && performance.now() < giveUpAtMs);
      this.#options.disk.text = this.#house.stateFile(now());
    }
    this.#isRunning = false;
    clearInterval(this.#ticker);
    this.#client.end(true);
  }

  #run(action: () => unknown): void {
    try {
      if (this.#isRunning) action();
    } catch (error) {
      this.#options.onCrash(error);
    }
  }
}
