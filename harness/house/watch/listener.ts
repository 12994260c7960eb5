import { randomBytes } from "node:crypto";
import mqtt from "mqtt";
import type { HouseConfig, Login } from "../../../sim-devices/index.ts";
import { codeOf } from "../../errors.ts";
import { BEAT_SECONDS, type Heard } from "./entries.ts";
import { filtersFor } from "./topics.ts";

const RECONNECT_MS = 2000;

export interface ListenOptions {
  readonly house: HouseConfig;
  readonly ca?: string | undefined;
  readonly login?: Login | undefined;
  readonly onHeard: (heard: Heard) => void;
}

/**
 * Subscribes to the house's topics, again after every loss, until the returned function is called. The client never
 * leaves this file, which has no call that publishes and sets no will.
 */
export function listen({ house, ca, login, onHeard }: ListenOptions): () => Promise<void> {
  const client = mqtt.connect(house.broker.url, {
    ...login,
    ca,
    clientId: `watcher-${randomBytes(6).toString("hex")}`,
    keepalive: BEAT_SECONDS,
    reconnectPeriod: RECONNECT_MS,
    reconnectOnConnackError: true,
    resubscribe: false,
  });
  let listening = false;
  let ended = false;
  let problem: string | undefined;
  let told: string | undefined;

  function lose(cause: string): void {
    // An outage is one entry, not one for each attempt.
    if (!ended && (listening || cause !== told)) onHeard({ kind: "lost", atMs: Date.now(), cause });
    [listening, told, problem] = [false, cause, undefined];
  }

  client.on("connect", () => {
    // At QoS 0 the broker queues nothing for the watcher, and keeps the order.
    client.subscribe(filtersFor(house), { qos: 0 }, (error) => {
      if (error) {
        // Half of the traffic would be judged wrongly.
        problem ??= client.connected ? "the broker refused a subscription; check this login's rights" : undefined;
        client.stream.destroy();
        return;
      }
      listening = true;
      onHeard({ kind: "connected", atMs: Date.now() });
    });
  });
  client.on("message", (topic, payload, { retain }) => {
    if (!listening) return;
    onHeard({
      kind: "message",
      atMs: Date.now(),
      topic,
      payload: payload.toString(),
      ...(retain && { retained: true }),
    });
  });
  client.on("packetreceive", ({ cmd }) => {
    if (listening && cmd === "pingresp") onHeard({ kind: "beat", atMs: Date.now() });
  });
  client.on("error", (error) => {
    problem = error.message || codeOf(error);
  });
  client.on("close", () => lose(problem ?? "the connection closed"));

  return async () => {
    lose("the watcher was stopped");
    ended = true;
    await client.endAsync(true);
  };
}
