import type { SwitchChange } from "./device-events.ts";
import { partsOf, type Simulation } from "./prompt.ts";
import { DEVICE_OWNER } from "./session.ts";
import type { BrokerEvent } from "./traffic.ts";

const LONGEST_PAYLOAD = 400;

/**
 * Tells what the relays really do, and who comes and goes; with `traffic`, every message too. Lines hold clients' text
 * as it came, so make them safe for wherever they are shown.
 */
export function narrate({ broker, house }: Simulation, say: (line: string) => void, { traffic = false } = {}): void {
  for (const [name, { relay }] of partsOf(house)) {
    relay?.device.on("switch", (change) => {
      if (change.channel === relay.channel.id && (change.flipped || !change.timer || traffic)) {
        say(`${name} ${describeSwitch(change)}`);
      }
    });
  }
  broker.tap((event) => {
    if (traffic || (event.owner !== DEVICE_OWNER && !["publish", "subscribe", "unsubscribe"].includes(event.kind))) {
      say(`${event.clientId || event.owner} ${describeTraffic(event)}`);
    }
  });
}

function describeSwitch({ output, flipped, source, timer }: SwitchChange): string {
  const state = `${flipped ? "goes" : "stays"} ${output ? "on" : "off"} (${source})`;
  if (timer) return `${state}, ${output ? "off" : "back on"} in ${timer.durationS} s`;
  return output ? `${state}, with no timer` : state;
}

function describeTraffic(event: BrokerEvent): string {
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
