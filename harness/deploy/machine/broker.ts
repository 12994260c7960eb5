import { randomBytes } from "node:crypto";
import { Duplex } from "node:stream";
import { MqttClient } from "mqtt";
import type { Login } from "../../../sim-devices/index.ts";
import { codeOf, EnvironmentFault, messageOf } from "../../errors.ts";
import { hostOf } from "../../gateway/policy/target.ts";
import { isLoopback } from "../../gateway/proxy/host-proxy.ts";
import type { HouseFile } from "../../house-config/house-file.ts";
import { NODE } from "../../sandbox/image/toolchain.ts";
import { oneLine } from "../../text.ts";
import { withTimeout } from "../../waiting.ts";
import { execute } from "./exec.ts";
import { withHelperContainer } from "./helper-container.ts";
import { type BrokerAddress, dialBroker } from "./inside/dial.ts";
import { type Machine, machineInfo } from "./machine.ts";
import { bundleProgram } from "./programs.ts";

const CONNECT_MS = 30_000;
const ACKNOWLEDGE_MS = 15_000;

/** The house machine answers, but cannot reach the broker. */
export class BrokerFault extends EnvironmentFault {}

type MessageListener = (topic: string, payload: string, retained: boolean) => void;

/** A connection to the house's broker. Each call rejects with a `BrokerFault` once it is lost. */
export interface BrokerConnection {
  /** A unique id, which is also valid as a topic. */
  readonly clientId: string;
  /** Hears every topic that the login may read, beginning with the retained messages. */
  subscribeToAll(onMessage: MessageListener): Promise<void>;
  subscribe(topics: readonly string[], onMessage: MessageListener): Promise<void>;
  publish(topic: string, payload: string, options?: { readonly retain: boolean }): Promise<void>;
  readonly connected: () => boolean;
}

/** Connects to the broker from the house machine, since `broker.url` is written as that machine sees it. */
export function withBroker<T>(
  machine: Machine,
  { config, ca }: Pick<HouseFile, "ca"> & { readonly config: { readonly broker: Pick<BrokerAddress, "url"> } },
  login: Login | undefined,
  work: (broker: BrokerConnection) => Promise<T>,
): Promise<T> {
  const { url } = config.broker;
  return withHelperContainer(machine, { network: "host" }, async ({ container }) => {
    const { isRootless } = await machineInfo(machine.docker);
    const pipe = await execute(container, [NODE, "-e", await bundleProgram("pipe"), JSON.stringify({ url, ca })]);
    const stream = Duplex.from({ readable: pipe.stdout, writable: pipe.stdin }).on("error", () => {});
    try {
      const explain = (error: unknown): string =>
        connectionProblem(url, oneLine(pipe.stderr(), 300) || messageOf(error), isRootless);
      return await overStream(stream, login, explain, work);
    } finally {
      pipe.stdin.destroy();
    }
  });
}

/** Connects to the broker from this process, which needs no engine. */
export async function withBrokerFromHere<T>(
  address: BrokerAddress,
  login: Login | undefined,
  work: (broker: BrokerConnection) => Promise<T>,
): Promise<T> {
  const explain = (error: unknown): string => `${address.url}: ${messageOf(error) || codeOf(error)}`;
  const socket = await dialBroker(address).catch((error: unknown) => {
    throw new BrokerFault(explain(error), { cause: error });
  });
  return overStream(socket, login, explain, work);
}

/** Says why the broker cannot be reached. A rootless engine has a loopback of its own, where no broker listens. */
export function connectionProblem(url: string, cause: string, isRootless: boolean): string {
  // "Premature close" is Node's text for a port that takes the connection and hangs up, as a proxy with no broker does.
  const problem = `${url}: ${cause.replace("Premature close", "the connection was closed")}`;
  if (!isRootless || !cause.includes("ECONNREFUSED") || !isLoopback(hostOf(url) ?? "")) return problem;
  return (
    `${problem}. The house's Docker engine is rootless, so its containers cannot reach the machine's own loopback. ` +
    "Let the broker listen on the machine's network address, and put that address in broker.url"
  );
}

export async function overStream<T>(
  stream: Duplex,
  login: Login | undefined,
  explain: (error: unknown) => string,
  work: (broker: BrokerConnection) => Promise<T>,
): Promise<T> {
  const clientId = `harness-${randomBytes(6).toString("hex")}`;
  const client = new MqttClient(() => stream, { ...login, clientId, reconnectPeriod: 0, connectTimeout: CONNECT_MS });
  const lost = new Promise<never>((_, reject) => {
    client.on("error", reject).on("close", () => reject(new Error("the connection was closed")));
  });
  async function answered(request: Promise<unknown>, withinMs = ACKNOWLEDGE_MS): Promise<void> {
    try {
      await withTimeout(Promise.race([request, lost]), withinMs, "the broker does not answer");
    } catch (error) {
      throw new BrokerFault(explain(error), { cause: error });
    }
  }
  try {
    await answered(new Promise((resolve) => client.once("connect", resolve)), CONNECT_MS);
    return await work({
      clientId,
      connected: () => client.connected,
      subscribeToAll(onMessage) {
        client.on("message", (topic, payload, { retain }) => onMessage(topic, payload.toString(), retain));
        return answered(client.subscribeAsync("#"));
      },
      subscribe(topics, onMessage) {
        client.on(
          "message",
          (topic, payload, { retain }) => topics.includes(topic) && onMessage(topic, payload.toString(), retain),
        );
        return answered(client.subscribeAsync([...topics]));
      },
      publish: (topic, payload, options) => answered(client.publishAsync(topic, payload, { ...options, qos: 1 })),
    });
  } finally {
    client.end(true);
  }
}
