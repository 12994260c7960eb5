/** A scenario's events in words. */

import { describe } from "../testbed/match.ts";
import { oneLine } from "../text.ts";
import { DEFAULT_ANSWER, type EventOf, payloadOf, type ScenarioEvent } from "./events.ts";
import type { Scenario } from "./format.ts";

const LONGEST_PAYLOAD = 120;
const LONGEST_EXPECTATION = 600;

const ANSWERS = {
  refuses: 'will refuse an "on"',
  "drops-again": 'will drop again after an "on"',
  "stays-off": 'will accept an "on" and stay off',
};

const ORDERS = {
  after: "",
  before: ", after its broadcast",
  together: ", in one message with its broadcast",
  never: ", with no broadcast",
};

const STAMPS = { later: "", same: ", with the time of its last broadcast", earlier: ", with an earlier time" };

export function describeEvent(event: ScenarioEvent): string {
  if (!("every" in event) || event.every === undefined) return describeOnce(event);
  return `${describeOnce(event)}, every ${event.every} s${event.for === undefined ? "" : ` for ${event.for} s`}`;
}

export function describeExpectation(event: EventOf<"expect">): string {
  const { zone, shows, withFaults, withoutFaults, relay, boiler } = event;
  const parts = [
    shows && `${zone} shows ${describe(shows)}`,
    withFaults && `${zone} has the fault ${withFaults.join(" and ")}`,
    withoutFaults && `${zone} has no fault ${withoutFaults.join(" or ")}`,
    relay && (Array.isArray(relay) ? `the relays of ${zone} are ${relay.join(", ")}` : `${zone} is switched ${relay}`),
    boiler && `the boiler is ${boiler}`,
  ];
  return oneLine(parts.filter(Boolean).join(", and "), LONGEST_EXPECTATION);
}

function relayName({ zone, relay }: Pick<EventOf<"switch">, "zone" | "relay">): string {
  if (zone === undefined) return "the boiler";
  return `${relay === undefined ? "the relay" : `relay ${relay}`} of ${zone}`;
}

function describeOnce(event: ScenarioEvent): string {
  switch (event.do) {
    case "read": {
      const { sensor, quietly, value, seenAgo, broadcast = "after" } = event;
      const seen = seenAgo && `, last seen ${Math.abs(seenAgo)} s ${seenAgo > 0 ? "ago" : "from now"}`;
      return `${sensor} ${quietly ? "quietly changes to" : "reports"} ${JSON.stringify(value)}${seen || ORDERS[broadcast]}`;
    }
    case "broadcast":
      return `${event.neighbour ? "a neighbour" : "the device"} of ${event.sensor} broadcasts${STAMPS[event.stamp ?? "later"]}`;
    case "input":
    case "publish": {
      const payload = oneLine(payloadOf(event), LONGEST_PAYLOAD) || "an empty payload";
      return `${payload} is published on ${event.topic}${event.retain ? ", retained" : ""}`;
    }
    case "switch":
      return `someone switches ${relayName(event)} ${event.on ? "on" : "off"}`;
    case "trip":
      return `${relayName(event)} trips with ${oneLine(event.error, LONGEST_PAYLOAD)}, and ${ANSWERS[event.answers ?? DEFAULT_ANSWER]}`;
    case "relieve":
      return `the cause of the trip of ${relayName(event)} goes${event.clearsErrors ? ", with its errors" : ""}`;
    case "reset":
      return `a person clears the trip of ${event.zone ?? "the boiler"}`;
    case "expect":
      return `it is expected that ${describeExpectation(event)}${event.for ? `, for ${event.for} s` : ""}`;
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
  return [
    ...before,
    ...events
      .toSorted((a, b) => a.at - b.at)
      .map((event) => `${event.at < 0 ? "before" : `${event.at} s`}: ${describeEvent(event)}`),
  ];
}
