import { readFileSync } from "node:fs";
import { Socket } from "node:net";
import { connect } from "mqtt";
import { messageOf, Problem } from "../command.ts";
import type { Config } from "../config/config.ts";

const RECONNECT_PAUSE_MS = 500;
/** With the pause, a hung attempt still leaves time to be online within 3 s (G1, G2). */
const CONNECT_TIMEOUT_MS = 2000;

export interface Listener {
  readonly subscriptions: string[];
  readonly onSubscribed: () => void;
  readonly onLost: () => void;
  readonly onMessage: (topic: string, payload: string, retained: boolean) => void;
  readonly log: (line: string) => void;
}

export interface Broker {
  readonly publish: (topic: string, payload: string, retain: boolean) => void;
  readonly close: () => Promise<void>;
}

/** Connects, and keeps connecting. All goes out at QoS 0 with no queue, so no old request is ever replayed (G3). */
export function connectBroker(config: Config, env: NodeJS.ProcessEnv, listener: Listener): Broker {
  const { url, caFile, keepaliveMs } = config.broker;
  const { protocol, hostname, port } = new URL(url);
  const secure = protocol === "mqtts:";
  const availability = `${config.baseTopic}/availability`;
  const username = env.HEATING_MQTT_USERNAME;
  const client = connect({
    protocol: secure ? "mqtts" : "mqtt",
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port) || (secure ? 8883 : 1883),
    ...(username ? { username, password: env.HEATING_MQTT_PASSWORD } : {}),
    ca: secure && caFile ? readTrust(caFile) : undefined,
    rejectUnauthorized: true,
    clientId: clientIdOf(config),
    keepalive: Math.ceil(keepaliveMs / 1000),
    will: { topic: availability, payload: Buffer.from("offline"), qos: 1, retain: true },
    reconnectPeriod: RECONNECT_PAUSE_MS,
    reconnectOnConnackError: true,
    connectTimeout: CONNECT_TIMEOUT_MS,
    resubscribe: false,
    queueQoSZero: false,
    // The library would otherwise fill a table of 65,536 buffers before its first packet.
    writeCache: false,
  });

  let lastNews = "";
  const tell = (news: string): void => {
    if (news !== lastNews) listener.log(`broker ${url}: ${news}`);
    lastNews = news;
  };
  client.on("connect", () => {
    if (client.stream instanceof Socket) client.stream.setNoDelay(true);
    client.subscribe(listener.subscriptions, { qos: 0 }, (error) => {
      if (error) {
        tell(`cannot subscribe: ${messageOf(error)}`);
        client.stream.destroy();
        return;
      }
      tell("connected");
      listener.onSubscribed();
    });
  });
  client.on("close", listener.onLost);
  client.on("error", (error) => tell(messageOf(error)));
  client.on("message", (topic, payload, { retain }) => listener.onMessage(topic, payload.toString(), retain));

  return {
    publish: (topic, payload, retain) => client.publish(topic, payload, { qos: 0, retain }),
    close: async () => {
      if (!client.connected) return;
      // A clean disconnection discards the will.
      client.publish(availability, "offline", { qos: 0, retain: true });
      await client.endAsync();
    },
  };
}

/** The same on every start: the broker then drops a dead connection at once, before its will can follow our `online`. */
function clientIdOf({ baseTopic, stateDir }: Config): string {
  // This is the FNV-1a hash. Loading node:crypto for a stronger one would slow every start.
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(`${baseTopic}\0${stateDir}`)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return `heating${hash.toString(16)}`;
}

function readTrust(caFile: string): Buffer {
  try {
    return readFileSync(caFile);
  } catch (error) {
    throw new Problem(`broker.ca_file: ${messageOf(error)}`);
  }
}
