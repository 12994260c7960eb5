import { readingOf } from "../../deploy/discovery/draft.ts";
import type { FoundSensor, Inventory, Unusable } from "../../deploy/discovery/inventory.ts";
import type { DraftRoom, HousePlan } from "../../deploy/discovery/rooms.ts";
import { nameOf } from "../../judge/wire.ts";
import { plural } from "../../text.ts";
import { lines, paragraphs, table } from "./layout.ts";

/** The draft's path, and whether other commands take it for the house config. */
interface WrittenDraft {
  readonly file: string;
  readonly isInUse: boolean;
}

export function discoveredText(plan: HousePlan, unusable: readonly Unusable[], draft: WrittenDraft): string {
  const { boiler, rooms, unfinished, spareSensors, spareWindows } = plan;
  const { file, isInUse } = draft;
  const spare = [
    ...unfinished.map(({ relay }) => ["relay", nameOf(relay.relay), relay.name ?? ""]),
    ...spareSensors.map((found) => ["sensor", sensorText(found), found.name ?? ""]),
    ...spareWindows.map(({ topic }) => ["window", topic]),
  ];
  const placed = [...rooms.flatMap(roomRows), ...(boiler ? [["(the boiler)", nameOf(boiler.relay)]] : [])];
  const steps = [
    rooms.length > 0 ? "Check each room in the file, and set its target." : "Put the rooms together in the file.",
    "Mark each electric heater, normally-open valve and floor probe, as the top of the file says.",
    ...(isInUse ? [] : ["Name it as house.config in harness.yaml."]),
    "Run `harness house check`, and then `harness doctor --house --fix`.",
  ];
  return paragraphs(
    rooms.length > 0
      ? `✓ Wrote ${file}, with ${plural(rooms.length, "room")}.`
      : `! Wrote ${file}, with no room yet: the names do not tell which sensor goes with which relay.`,
    placed.length > 0 && table([["ROOM", "RELAY", "SENSORS AND WINDOWS"], ...placed], "  "),
    spare.length > 0 && `In no room yet, and commented out:\n${table(spare, "  ")}`,
    unusableText(unusable),
    lines("Next:", ...steps.map((step, index) => `  ${index + 1}. ${step}`)),
    "`harness house identify DEVICE CHANNEL` clicks a relay, to show which it is.",
  );
}

export function nothingFoundText(url: string, { unusable }: Inventory): string {
  return paragraphs(
    `✗ No relay or sensor was heard at ${url}, so nothing was written.`,
    unusableText(unusable),
    "Turn on MQTT in each Shelly's web page, with this broker, and check that the login may read every topic.",
  );
}

function roomRows({ name, relay, sensors, windows, guessed }: DraftRoom): string[][] {
  const parts = [
    ...sensors.map((found) => `${sensorText(found)}${guessed ? ", a guess" : ""}`),
    ...windows.map(({ topic }) => `${topic} (window)`),
  ];
  return parts.map((part, index) => (index === 0 ? [name, nameOf(relay.relay), part] : ["", "", part]));
}

function sensorText(found: FoundSensor): string {
  const { sensor } = found;
  if ("topic" in sensor)
    return `${sensor.topic}${sensor.path ? ` ${sensor.path.join(".")}` : ""} (${readingOf(found)})`;
  const component = "bthome" in sensor ? `bthomesensor:${sensor.bthome}` : `temperature:${sensor.channel}`;
  return `${sensor.shelly} ${component} (${readingOf(found)})`;
}

function unusableText(unusable: readonly Unusable[]): string {
  return lines(...unusable.map(({ address, reason }) => `! ${address}: ${reason}`));
}
