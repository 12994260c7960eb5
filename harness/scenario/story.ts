/** A scenario's events in words. */
import { oneLine } from "../text.ts";
import type { Scenario, ScenarioEvent } from "./format.ts";

const LONGEST_PAYLOAD = 120;

export function describeEvent(event: ScenarioEvent): string {
  switch (event.do) {
    case "read":
      return `${event.sensor} ${event.quietly ? "quietly changes to" : "reports"} ${JSON.stringify(event.value)}`;
    case "publish": {
      const payload = oneLine(event.payload, LONGEST_PAYLOAD) || "an empty payload";
      return `${payload} is published on ${event.topic}${event.retain ? ", retained" : ""}`;
    }
    case "switch":
      return `someone switches ${event.zone ? `the relay of ${event.zone}` : "the boiler"} ${event.on ? "on" : "off"}`;
    case "fault":
      return `${event.device} ${event.fault.replaceAll("-", " ")}, for ${event.for} s`;
    case "broker-outage":
      return `the broker stops for ${event.for} s`;
    case "network-outage":
      return `the controller loses the network for ${event.for} s`;
    case "restart":
      return `the controller gets ${event.signal}, and is started ${event.for} s after its end`;
    case "status":
      return "Status is run";
  }
}

/** One line for each event. */
export function storyOf({ stateFile, events }: Scenario): string[] {
  const before =
    stateFile === undefined ? [] : [`before: the state file holds ${oneLine(stateFile, 300) || "nothing"}`];
  return [...before, ...events.map((event) => `${event.at < 0 ? "before" : `${event.at} s`}: ${describeEvent(event)}`)];
}
