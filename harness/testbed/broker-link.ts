import type { Duplex } from "node:stream";
import type { Broker, BrokerEvent } from "../../sim-devices/index.ts";
import { BuildFault } from "../errors.ts";
import type { Listener, Sandbox } from "../sandbox/sandbox.ts";
import { CONTROLLER } from "./impersonation.ts";
import { filtered, TRAFFIC_LIMITS, type TrafficLimits, TrafficMeter } from "./limits.ts";

interface LinkOptions {
  /** Made with `rulesAgainstImpersonation`. */
  readonly broker: Broker;
  readonly limits: TrafficLimits | undefined;
  /** Called for each connection that the build opens. */
  readonly onAttempt: () => void;
  /** Called once, when the controller passes a limit or impersonates a device. From then on it is cut off. */
  readonly onFault: (fault: BuildFault) => void;
}

/** A build's only way to the broker: a port in its sandbox, through which all that it sends is held to the limits. */
export class BrokerLink {
  /** Applied to each new connection before the broker gets it, as for TLS. */
  wrap: (socket: Duplex) => Duplex = (socket) => socket;
  readonly #options: LinkOptions;
  readonly #limits: TrafficLimits;
  readonly #meter: TrafficMeter;
  readonly #sockets = new Set<Duplex>();
  readonly #muted = new WeakSet<Duplex>();
  #listener: Listener | undefined;
  #attempts = 0;
  #cutOff = false;
  #isUp = true;

  constructor(options: LinkOptions) {
    this.#options = options;
    this.#limits = options.limits ?? TRAFFIC_LIMITS;
    this.#meter = new TrafficMeter(this.#limits);
    options.broker.tap((event) => this.#noteRefusal(event));
  }

  async listen(sandbox: Pick<Sandbox, "listen">): Promise<void> {
    this.#listener = await sandbox.listen((socket) => this.#accept(socket));
  }

  /** The broker's address inside the sandbox, once `listen` has settled. */
  get url(): string {
    return `mqtt://127.0.0.1:${this.#listener?.port}`;
  }

  /** How many connections the build has opened so far. */
  get attempts(): number {
    return this.#attempts;
  }

  /** The broker hears no more from the present connections, which stay open. */
  mute(): void {
    for (const socket of this.#sockets) this.#muted.add(socket);
  }

  /** A link that is down ends the present connections, and each new one at once. */
  setUp(isUp: boolean): void {
    this.#isUp = isUp;
    if (!isUp) for (const socket of this.#sockets) socket.destroy();
  }

  async close(): Promise<void> {
    this.#cutOff = true;
    for (const socket of this.#sockets) socket.destroy();
    await this.#listener?.close();
  }

  #accept(raw: Duplex): void {
    this.#attempts += 1;
    this.#options.onAttempt();
    // A reset connection is an ordinary end.
    raw.on("error", () => raw.destroy());
    if (this.#sockets.size >= this.#limits.connections) {
      this.#fault(`held more than ${this.#limits.connections} connections to the broker`);
    }
    const read = this.#meter.reader();
    const admit = (chunk: Buffer): boolean => {
      const broken = this.#cutOff ? undefined : read(chunk, performance.now());
      if (broken) this.#fault(broken);
      return !this.#cutOff && !this.#muted.has(end);
    };
    const end: Duplex = filtered(this.wrap(raw), admit);
    if (this.#cutOff || !this.#isUp) {
      end.destroy();
      return;
    }
    this.#sockets.add(end);
    end.once("close", () => this.#sockets.delete(end));
    this.#options.broker.accept(end, { owner: CONTROLLER });
  }

  #noteRefusal(event: BrokerEvent): void {
    if (event.owner !== CONTROLLER) return;
    if (event.kind === "publish-refused" || (event.kind === "connect-refused" && event.cause === "client-id")) {
      this.#fault(event.reason);
    }
  }

  #fault(violation: string): void {
    if (this.#cutOff) return;
    this.#cutOff = true;
    for (const socket of this.#sockets) socket.destroy();
    this.#options.onFault(new BuildFault(`The controller was cut off (${violation}).`));
  }
}
