import { randomBytes } from "node:crypto";
import mqtt from "mqtt";
import type { Login } from "../../sim-devices/index.ts";
import { codeOf } from "../errors.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { BEAT_SECONDS, type Heard, OWN_LOSSES } from "../judge/entries.ts";
import { watchWallClock } from "../testbed/wall-clock.ts";
import { filtersFor } from "./topics.ts";

const RECONNECT_MS = 1000;
const TICK_MS = 250;
/** This is less than a controller's time to react, so that no stall of the watcher can make it look late. */
const LONGEST_STALL_MS = 4000;

export interface ListenOptions {
  readonly house: HouseConfig;
  readonly ca?: string | undefined;
  readonly login?: Login | undefined;
  /** A broker that falls silent is noticed sooner if this is short. */
  readonly alertAfterMs?: number;
  readonly onHeard: (heard: Heard) => void;
  /** Called several times a second, connected or not. A stall of the watcher is reported before it. */
  readonly onTick?: (atMs: number) => void;
}

/**
 * Subscribes to the house's topics, again after every loss, until the returned function is called. The client never
 * leaves this file, which has no call that publishes and sets no will.
 */
export function listen(options: ListenOptions): () => Promise<void> {
  const { house, ca, login, alertAfterMs = Number.POSITIVE_INFINITY, onHeard, onTick } = options;
  const client = mqtt.connect(house.broker.url, {
    ...login,
    ca,
    clientId: `watcher-${randomBytes(6).toString("hex")}`,
    keepalive: Math.min(BEAT_SECONDS, Math.ceil(Math.max(alertAfterMs, LONGEST_STALL_MS) / 1000)),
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

  let checkedAtMs = performance.now();
  const jumpedMs = watchWallClock();
  const ticker = setInterval(() => {
    isListening();
    onTick?.(Date.now());
  }, TICK_MS);

  /**
   * Says whether messages count now. After a stall it drops the connection, because the messages that queued up
   * meanwhile would get the wrong times.
   */
  function isListening(): boolean {
    const stalled = Math.max(performance.now() - checkedAtMs, jumpedMs()) > LONGEST_STALL_MS;
    checkedAtMs = performance.now();
    if (stalled && listening) {
      lose(OWN_LOSSES.stalled);
      problem = told;
      client.stream.destroy();
    }
    return listening;
  }

  client.on("connect", () => {
    // At QoS 0 the broker queues nothing for the watcher, and keeps the order.
    client.subscribe(filtersFor(house), { qos: 0 }, (error) => {
      if (error) {
        // With only some of the topics, the traffic would be judged wrongly.
        problem ??= client.connected ? "the broker refused a subscription; check this login's rights" : undefined;
        client.stream.destroy();
        return;
      }
      listening = true;
      onHeard({ kind: "connected", atMs: Date.now() });
    });
  });
  client.on("message", (topic, payload, { retain }) => {
    if (!isListening()) return;
    onHeard({
      kind: "message",
      atMs: Date.now(),
      topic,
      payload: payload.toString(),
      ...(retain && { retained: true }),
    });
  });
  client.on("packetreceive", ({ cmd }) => {
    if (cmd === "pingresp" && isListening()) onHeard({ kind: "beat", atMs: Date.now() });
  });
  client.on("error", (error) => {
    problem = error.message || codeOf(error);
  });
  client.on("close", () => lose(problem ?? "the connection closed"));

  return async () => {
    clearInterval(ticker);
    if (listening) lose(OWN_LOSSES.stopped);
    ended = true;
    await client.endAsync(true);
  };
}
