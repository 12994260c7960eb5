import type { Alert, Incident } from "../../judge/entries.ts";
import { localTime, roundedDuration } from "../../judge/format.ts";

/** An alert in words, for any service. */
export interface Notice {
  readonly event: Alert["event"] | "test";
  /** It is ASCII, and holds nothing that a user or a device wrote, so it can go into a header. */
  readonly title: string;
  readonly text: string;
  readonly urgency: "urgent" | "normal" | "quiet";
  readonly atMs: number;
  readonly incident?: Incident;
}

const HEADLINES: Readonly<Record<Incident["kind"], string>> = {
  "broker-lost": "the broker is out of reach",
  "controller-down": "the controller is down",
  "device-down": "a device is out of order",
  "relay-stuck": "a relay is stuck",
  "relay-tripped": "a relay has tripped",
  "too-hot": "a room is too hot",
  "no-heat": "a room gets no heat",
  "cold-room": "a room stays cold",
  "dead-sensor": "a sensor has failed",
  "room-fault": "a room has a fault",
  breach: "the controller broke a rule",
};

export function noticeOf({ event, incident, atMs }: Alert, timezone: string): Notice {
  const { kind, text, sinceMs = incident.atMs } = incident;
  const since = localTime(sinceMs, timezone, "ccc d LLL HH:mm");
  const common = { event, incident, atMs };
  if (event === "ended") {
    const over = `Over after ${roundedDuration(Math.max(0, atMs - sinceMs))}. The alert of ${since} was: ${text}`;
    return { ...common, title: `Heating, resolved: ${HEADLINES[kind]}`, text: over, urgency: "quiet" };
  }
  // A flat battery need not wake anyone.
  const urgency = kind === "dead-sensor" ? "normal" : "urgent";
  if (event === "began") return { ...common, title: `Heating: ${HEADLINES[kind]}`, text, urgency };
  return { ...common, title: `Heating, still: ${HEADLINES[kind]}`, text: `Still so, since ${since}: ${text}`, urgency };
}

/** It is as urgent as a real alert, so that it shows whether the phone lets one through. */
export function testNotice(atMs: number): Notice {
  const text = "This is a test. Alerts about the heating will arrive like this one.";
  return { event: "test", title: "Heating: a test", text, urgency: "urgent", atMs };
}
