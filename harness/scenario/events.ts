/** What can happen in a scenario, and what it may expect. */
import { z } from "zod";
import { BROADCAST_ORDERS, BROADCAST_STAMPS, TRIP_ANSWERS } from "../../sim-devices/index.ts";

export const LONGEST_SECONDS = 600;
/** The controller has this long to meet an `expect`: the reaction bound, and as much again for the way there and back. */
export const EXPECT_SECONDS = 2;

export const DEVICE_FAULTS = [
  "loses-power",
  "loses-power-unnoticed",
  "loses-network",
  "reboots",
  "reboots-unnoticed",
  "goes-silent",
  "answers-with-errors",
  "refuses-switching",
  "loses-switching",
  "loses-replies",
  "loses-notifications",
  "repeats-messages",
  "contradicts-itself",
] as const;

/** A seed's core scenario draws only from `DEVICE_FAULTS`, so that it stays the same when a fault is added here. */
export const ALL_FAULTS = [
  ...DEVICE_FAULTS,
  "reboots-without-status",
  "hides-known-objects",
  "lists-bluetooth-in-status",
] as const;

export const DEFAULT_ANSWER = "drops-again";

export const seconds = z.number().min(0).max(LONGEST_SECONDS);
export const clause = z.string().regex(/^[A-Z]+\d+(\.AC\d+)?$/, "must be a clause such as FL2, or FL2.AC1");

/** Seconds after the controller is first online. An event with a negative time happens before it is started. */
const at = z.number().min(-LONGEST_SECONDS).max(LONGEST_SECONDS);
const topic = z.string().regex(/^[^+#\0]+$/, "must be a topic without wildcards");
const flag = z.boolean().optional();
/** The event happens again `every` so many seconds, `for` so long or until the scenario's end. */
const repeats = { every: z.number().min(0.5).max(LONGEST_SECONDS).optional(), for: seconds.optional() };
/** A zone's relays, or the one at that place in its list, from 0. With no zone it is the boiler's. */
const relays = { zone: z.string().optional(), relay: z.int().min(0).optional() };
const onOrOff = z.enum(["on", "off"]);
const faults = z.array(z.string().min(1));

/** Some fields of a zone's object in the status. An own feature may add any others. */
const shown = z
  .object({
    temperature: z.number().nullable().optional(),
    target: z.number().optional(),
    heating: flag,
    relay: z.enum(["on", "off", "unknown", "offline"]).optional(),
    reason: z.string().optional(),
    faults: faults.optional(),
    mode: z.enum(["auto", "away", "off"]).optional(),
  })
  .catchall(z.json());

export const SHOWN_FIELDS = [...Object.keys(shown.shape), "name", "override", "floor_temperature", "relays"];

export const eventSchema = z.discriminatedUnion("do", [
  /** A sensor, named by its key in the state file, reports a value. `quietly`, a probe only has it when asked. */
  z.strictObject({
    at,
    do: z.literal("read"),
    sensor: z.string(),
    value: z.json(),
    quietly: flag,
    /** How many seconds before now, on the controller's clock, its `seen_field` says that it was heard. */
    seenAgo: z.number().min(-1e9).max(1e9).optional(),
    seenAs: z.enum(["iso", "epoch"]).optional(),
    /** Where a Bluetooth sensor's broadcast is notified, beside its value. */
    broadcast: z.enum(BROADCAST_ORDERS).optional(),
    ...repeats,
  }),
  /** A Bluetooth sensor is heard with no new value, or its `neighbour` on the same gateway is. */
  z.strictObject({
    at,
    do: z.literal("broadcast"),
    sensor: z.string(),
    neighbour: flag,
    stamp: z.enum(BROADCAST_STAMPS).optional(),
    ...repeats,
  }),
  z.strictObject({ at, do: z.literal("publish"), topic, payload: z.string(), retain: flag, ...repeats }),
  /** A message on an input of an own feature. Text is sent as it is, and any other value as JSON. */
  z.strictObject({ at, do: z.literal("input"), topic, payload: z.json(), retain: flag, ...repeats }),
  /** Someone else sets a relay's output. */
  z.strictObject({ at, do: z.literal("switch"), ...relays, on: z.boolean() }),
  /** A relay's protection switches it off, and it `answers` each "on" in one way until it is relieved. */
  z.strictObject({
    at,
    do: z.literal("trip"),
    ...relays,
    error: z.string().min(1),
    answers: z.enum(TRIP_ANSWERS).optional(),
  }),
  /** The cause of a trip goes. The errors go with it if `clearsErrors`, and otherwise at the next "on". */
  z.strictObject({ at, do: z.literal("relieve"), ...relays, clearsErrors: flag }),
  /** A person clears the trips of a zone, or with no zone the boiler's. */
  z.strictObject({ at, do: z.literal("reset"), zone: z.string().optional() }),
  z.strictObject({ at, do: z.literal("fault"), device: z.string(), fault: z.enum(ALL_FAULTS), for: seconds }),
  z.strictObject({ at, do: z.literal("broker-outage"), for: seconds }),
  /** The controller alone loses its connection. The broker keeps its retained messages. */
  z.strictObject({ at, do: z.literal("network-outage"), for: seconds }),
  /** The controller gets the signal, and is started again `for` seconds after it has ended. */
  z.strictObject({ at, do: z.literal("restart"), signal: z.enum(["SIGTERM", "SIGKILL"]), for: seconds }),
  z.strictObject({ at, do: z.literal("status") }),
  /** What must be so `EXPECT_SECONDS` after `at`, and stay so until `for` seconds after `at`. */
  z.strictObject({
    at,
    do: z.literal("expect"),
    zone: z.string().optional(),
    shows: shown.optional(),
    withFaults: faults.min(1).optional(),
    withoutFaults: faults.min(1).optional(),
    /** What the zone's relays really do, all alike or one by one. An inverted one is on while its valve is open. */
    relay: z.union([onOrOff, z.array(onOrOff)]).optional(),
    boiler: onOrOff.optional(),
    for: seconds.optional(),
    /** What a miss is blamed on. Default: the scenario's clauses. */
    clause: clause.optional(),
  }),
]);

export type ScenarioEvent = z.output<typeof eventSchema>;
export type EventOf<Kind extends ScenarioEvent["do"]> = Extract<ScenarioEvent, { do: Kind }>;
export type DeviceFault = (typeof ALL_FAULTS)[number];

export function payloadOf({ payload }: EventOf<"publish" | "input">): string {
  return typeof payload === "string" ? payload : JSON.stringify(payload);
}

/** Each time that an event happens in a scenario of this length. */
export function occurrencesOf(event: ScenarioEvent, length: number): ScenarioEvent[] {
  if (!("every" in event) || event.every === undefined) return [event];
  const { every, for: lasts = length, ...once } = event;
  const count = Math.floor(Math.min(lasts, length - event.at) / every + 1e-9) + 1;
  return Array.from({ length: count }, (_, index) => ({ ...once, at: event.at + index * every }));
}
