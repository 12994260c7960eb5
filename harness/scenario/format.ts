/** The scenario file: a house config and timed events. It is data, so nothing in it ever runs on the host. */

import { stringify } from "yaml";
import { z } from "zod";
import { sensorKey } from "../../sim-devices/index.ts";
import { houseConfigSchema, houseFileOf } from "../house-config/house-file.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { parseYaml } from "../yaml-file.ts";

export const SCENARIO_VERSION = 1;
const LONGEST_SECONDS = 600;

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

const seconds = z.number().min(0).max(LONGEST_SECONDS);
/** Seconds after the controller is first online. An event with a negative time happens before it is started. */
const at = z.number().min(-LONGEST_SECONDS).max(LONGEST_SECONDS);

const eventSchema = z.discriminatedUnion("do", [
  /** A sensor, named by its key in the state file, reports a value. `quietly`, a probe only has it when asked. */
  z.strictObject({ at, do: z.literal("read"), sensor: z.string(), value: z.json(), quietly: z.boolean().optional() }),
  z.strictObject({
    at,
    do: z.literal("publish"),
    topic: z.string().regex(/^[^+#\0]+$/, "must be a topic without wildcards"),
    payload: z.string(),
    retain: z.boolean().optional(),
  }),
  /** Someone else switches a zone's relay, or with no zone the boiler's. */
  z.strictObject({ at, do: z.literal("switch"), zone: z.string().optional(), on: z.boolean() }),
  z.strictObject({ at, do: z.literal("fault"), device: z.string(), fault: z.enum(DEVICE_FAULTS), for: seconds }),
  z.strictObject({ at, do: z.literal("broker-outage"), for: seconds }),
  /** The controller alone loses its connection. The broker keeps its retained messages. */
  z.strictObject({ at, do: z.literal("network-outage"), for: seconds }),
  /** The controller gets the signal, and is started again `for` seconds after it has ended. */
  z.strictObject({ at, do: z.literal("restart"), signal: z.enum(["SIGTERM", "SIGKILL"]), for: seconds }),
  z.strictObject({ at, do: z.literal("status") }),
]);

const shape = z.strictObject({
  version: z.literal(SCENARIO_VERSION),
  /** A config under the specification's keys, without `broker` and `state_dir`. */
  house: z.record(z.string(), z.json()),
  /** What the controller's clock reads when it is first started. */
  clock: z.iso.datetime({ offset: true }),
  /** The text of a state file that the controller finds at its first start. */
  stateFile: z.string().optional(),
  events: z.array(eventSchema).max(1000),
  seconds,
});

export type Scenario = z.output<typeof shape>;
export type ScenarioEvent = z.output<typeof eventSchema>;
export type DeviceFault = (typeof DEVICE_FAULTS)[number];

export const scenarioSchema = shape.superRefine((scenario, context) => {
  const house = houseConfigSchema.safeParse(withPlace(scenario));
  for (const { path, message } of house.error?.issues ?? []) {
    context.addIssue({ code: "custom", path: ["house", ...path], message });
  }
  for (const key of ["broker", "state_dir"].filter((each) => each in scenario.house)) {
    context.addIssue({ code: "custom", path: ["house", key], message: "is set by the testbed, so leave it out" });
  }
  for (const [index, event] of scenario.events.entries()) {
    const isLate = event.at > scenario.seconds;
    const message = isLate ? "it comes after the scenario's end" : house.data && problemWith(event, house.data);
    if (message) context.addIssue({ code: "custom", path: ["events", index], message });
  }
});

/** Reads a scenario that a record holds. */
export function parseScenario(text: string): Scenario {
  return parseYaml(scenarioSchema, text, "a recorded scenario");
}

/** The scenario with its house in the spec's strict form, which is all that a controller has to accept. */
export function normalised(scenario: Scenario): Scenario {
  const { broker, state_dir, ...house } = houseFileOf(JSON.stringify(withPlace(scenario)), "the house").specConfig;
  return { ...scenario, house: JSON.parse(JSON.stringify(house)) };
}

export function houseOf(scenario: Pick<Scenario, "house">): HouseConfig {
  return houseConfigSchema.parse(withPlace(scenario));
}

/** The file's text, with one line for each event. */
export function scenarioText({ events, ...rest }: Scenario): string {
  const lines = events.map(
    (event) =>
      `  - ${stringify(event, { collectionStyle: "flow", lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN" })}`,
  );
  return `${stringify(rest, { lineWidth: 0 })}events:${lines.length > 0 ? "\n" : " []\n"}${lines.join("")}`;
}

/** The prefixes of the Shellys that hold a relay or a probe. */
export function shellysOf({ zones, boiler }: HouseConfig): string[] {
  const relays = [...zones, ...(boiler ? [boiler] : [])].map(({ relay }) => relay.shelly);
  const probes = zones.flatMap(({ sensors }) =>
    sensors.flatMap((sensor) =>
      sensor.kind === "shelly" && !sensor.shelly.startsWith("shellyht") ? [sensor.shelly] : [],
    ),
  );
  return [...new Set([...relays, ...probes])];
}

/** Why an event cannot be played in this house, if it cannot. */
export function problemWith(event: ScenarioEvent, house: HouseConfig): string | undefined {
  const among = (what: string, name: string, known: readonly string[]): string | undefined =>
    known.includes(name) ? undefined : `the house has no ${what} ${name}, only ${[...new Set(known)].join(", ")}`;
  const { zones, boiler } = house;
  if (event.do === "read")
    return among(
      "sensor",
      event.sensor,
      zones.flatMap(({ sensors }) => sensors.map(sensorKey)),
    );
  if (event.do === "fault") return among("mains-powered Shelly", event.device, shellysOf(house));
  if (event.do === "restart" && event.at < 0) return "a restart cannot come before the first start";
  if (event.do === "broker-outage" && event.at < 0) return "the broker cannot stop before the first start";
  if (event.do === "network-outage" && event.at < 0) return "the network cannot fail before the first start";
  if (event.do !== "switch") return undefined;
  if (event.zone === undefined) return boiler ? undefined : "the house has no boiler, so the event needs a zone";
  return among(
    "zone",
    event.zone,
    zones.map(({ name }) => name),
  );
}

function withPlace({ house }: Pick<Scenario, "house">): unknown {
  return { ...house, broker: { url: "mqtt://broker" }, state_dir: "state" };
}
