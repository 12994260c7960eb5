/** Writes a house config for a person to finish. Whatever is commented out is valid once its `# ` is removed. */
import { configText } from "../../house-config/write.ts";
import { oneLine, printable } from "../../text.ts";
import type { FoundRelay, FoundSensor, Unusable } from "./inventory.ts";
import { isInFloor } from "./names.ts";
import type { DraftRoom, HousePlan } from "./rooms.ts";

const FIRST_TARGET = 20;
/** What no device can tell, and what does harm if it is left out. */
const HINTS = [
  "## No device tells how it is wired, so say it yourself:",
  "##   An electric heater, in a house with a boiler: give its room boiler: false",
  "##   A valve that is open without power: add inverted: true inside its relay's braces",
  "##   A probe in the floor: make it the room's floor: { ..., max: 27 }, and not one of its sensors",
  "##   Several loops in one room: list their relays under the room's relay:",
];

export interface DraftSettings {
  readonly broker: { readonly url: string; readonly ca_file?: string };
  readonly timezone: string;
}

export function draftText(plan: HousePlan, unusable: readonly Unusable[], { broker, timezone }: DraftSettings): string {
  const { boiler, rooms, unfinished, spareSensors, spareWindows } = plan;
  const lines = [
    "# Drafted by `harness house discover`, which put devices together by their names.",
    "# Check each room, and set its target. `harness house identify DEVICE CHANNEL` clicks a relay, to show which it is.",
    ...HINTS,
    "broker:",
    ...Object.entries(broker).flatMap(([key, value]) => (value === undefined ? [] : `  ${key}: ${scalar(value)}`)),
    "state_dir: ./state",
    `timezone: ${scalar(timezone)} # This computer's. Schedules follow it.`,
    ...(boiler
      ? ["boiler: # Taken for the boiler by its name.", relayLine("  ", boiler)]
      : ["# If a relay calls the boiler for heat, move its line here.", "# boiler:"]),
    "zones:",
    ...rooms.flatMap(roomLines),
    ...section(
      "Relays with no sensor yet. For each that heats a room, remove the # and give it a sensor.",
      unfinished.flatMap(roomLines),
    ),
    ...section("Sensors in no room yet. Move each line under a room's sensors.", spareSensors.map(sensorLine)),
    ...section("Windows in no room yet. Move each line under a room's windows.", spareWindows.map(windowLine)),
    ...section(
      "Heard, but of no use as they are.",
      unusable.map(({ address, reason }) => `  ${commentText(`${address}: ${reason}`)}`),
    ),
  ];
  return `${lines.join("\n")}\n`;
}

export function readingOf({ celsius, asleep }: FoundSensor): string {
  if (celsius !== undefined) return `${celsius} °C`;
  return asleep ? "asleep" : "no reading";
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", `## ${title}`, ...lines.map((line) => `# ${line}`)];
}

function roomLines({ name, relay, sensors, windows, guessed }: DraftRoom): string[] {
  return [
    `  - name: ${scalar(name)}`,
    `    target: ${FIRST_TARGET}`,
    relayLine("    ", relay),
    `    sensors:${guessed ? " # A guess: this sensor and this relay were the only ones left." : ""}`,
    ...sensors.map(sensorLine),
    ...(windows.length > 0 ? ["    windows:", ...windows.map(windowLine)] : []),
  ];
}

function relayLine(indent: string, { relay, device, on }: FoundRelay): string {
  return `${indent}relay: ${inline(relay)}${comment(device.name, device.model, on ? "on" : "off")}`;
}

function sensorLine(found: FoundSensor): string {
  return `      - ${inline(found.sensor)}${comment(found.name, readingOf(found), isInFloor(found.name) ? "in a floor?" : undefined)}`;
}

function windowLine(window: object): string {
  return `      - ${inline(window)}`;
}

function inline(mapping: object): string {
  const pairs = Object.entries(mapping).map(([key, value]) => `${key}: ${scalar(value)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** The project's writer quotes all that could end a value, inside braces too, and never breaks a line. */
function scalar(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(scalar).join(", ")}]`;
  return configText([value]).slice("- ".length, -1);
}

function comment(...parts: readonly (string | undefined)[]): string {
  return ` # ${commentText(parts.filter(Boolean).join(", "))}`;
}

function commentText(text: string): string {
  return oneLine(printable(text), 400);
}
