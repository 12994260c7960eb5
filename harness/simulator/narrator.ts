import { type BrokerEvent, DEVICE_OWNER, type SwitchChange } from "../../sim-devices/index.ts";
import { devicesByName, type Simulation } from "./simulation.ts";

const LONGEST_PAYLOAD = 400;

/**
 * Calls `say` with a line for each real switch of a relay and each client that connects or leaves; with `traffic`, for
 * every message too. A line holds a client's text as it came, so the caller must make it safe to show.
 */
export function narrate({ broker, house }: Simulation, say: (line: string) => void, { traffic = false } = {}): void {
  for (const [name, { relay }] of devicesByName(house)) {
    relay?.device.on("switch", (change) => {
      if (change.channel === relay.channel.id && (change.flipped || !change.timer || traffic)) {
        const valve = relay.inverted && change.flipped ? `, so its valve ${change.output ? "closes" : "opens"}` : "";
        say(`${name} ${describeSwitch(change)}${valve}`);
      }
    });
  }
  broker.tap((event) => {
    if (traffic || (event.owner !== DEVICE_OWNER && !["publish", "subscribe", "unsubscribe"].includes(event.kind))) {
      say(`${event.clientId || event.owner} ${describeTraffic(event)}`);
    }
  });
}

export function describeSwitch({ output, flipped, source, timer }: SwitchChange): string {
  const state = `${flipped ? "goes" : "stays"} ${output ? "on" : "off"} (${source})`;
  if (timer) return `${state}, ${output ? "off" : "back on"} in ${timer.durationS} s`;
  return output ? `${state}, with no timer` : state;
}

export function describeTraffic(event: BrokerEvent): string {
  switch (event.kind) {
    case "connect":
      return "connects";
    case "connect-refused":
      return `is refused: ${event.reason}${event.cause === "protocol" ? " (this broker speaks MQTT 3.1.1)" : ""}`;
    case "disconnect":
      return event.graceful ? "disconnects" : `loses its connection${event.reason ? `: ${event.reason}` : ""}`;
    case "subscribe":
      return `subscribes to ${event.filter}`;
    case "unsubscribe":
      return `unsubscribes from ${event.filter}`;
    case "publish-refused":
      return `may not publish to ${event.topic}: ${event.reason}`;
    case "publish": {
      const flags = `${event.will ? " (will)" : ""}${event.retain ? " (retained)" : ""}`;
      const more = event.payload.length > LONGEST_PAYLOAD ? "…" : "";
      return `→ ${event.topic}${flags} ${event.payload.toString("utf8", 0, LONGEST_PAYLOAD)}${more}`;
    }
  }
}
