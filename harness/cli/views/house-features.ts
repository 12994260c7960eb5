/** What a house config's features and their keys mean, in plain words. */
import { relaysOf, thermometersOf } from "../../../sim-devices/index.ts";
import { type HouseFile, knownFeatures } from "../../house-config/house-file.ts";
import type { SensorConfig, WindowConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { sensorName } from "../../house-config/sleep.ts";
import { roundedDuration } from "../../judge/format.ts";
import { nameOf } from "../../judge/wire.ts";
import { oneLine } from "../../text.ts";
import { lines, table } from "./layout.ts";

export function usedFeaturesText({ config, ownFeatures }: HouseFile): string {
  const rows = knownFeatures(ownFeatures)
    .filter(({ name }) => config.features.includes(name))
    .map(({ name, title, isOwn }) => [name, `${oneLine(title, 120)}${isOwn ? " (your own)" : ""}`]);
  if (rows.length === 0) return "It uses no feature, so any accepted build can run it.";
  return `It uses these features, so it needs a build that was graded for them:\n${table(rows, "  ")}`;
}

export function featureKeysText(house: HouseFile): string {
  const { zones, features, trips } = house.config;
  const pause =
    `A relay that trips stays off for ${roundedDuration(trips.pauseMs)}, and twice as long after each further trip, ` +
    `until it has not tripped for ${roundedDuration(trips.memoryMs)}.`;
  const section = (title: string, sentences: readonly string[]): string | false =>
    sentences.length > 0 && lines(title, ...sentences.map((sentence) => `  ${sentence}`));
  return lines(
    ...zones.map((zone, index) => section(zone.label, [...roomSentences(zone), ...ownKeySentences(house, index)])),
    section("The whole house", [...(features.includes("trips") ? [pause] : []), ...ownKeySentences(house)]),
  );
}

function roomSentences(zone: ZoneConfig): string[] {
  const { isDirect, floor, windows } = zone;
  const relays = relaysOf(zone);
  return [
    isDirect && "It has a heater of its own, and never calls the boiler.",
    relays.length > 1 && `Its ${relays.length} relays are switched together.`,
    ...relays.map((relay) => relay.inverted && `The valve of ${nameOf(relay)} is open while that relay is off.`),
    floor &&
      `It is not heated while its floor (${sensorName(floor)}) is above ${floor.max} °C, ` +
        `or once that probe has been silent for ${roundedDuration(floor.staleAfterMs)}.`,
    ...thermometersOf<SensorConfig>(zone).flatMap(sensorSentences),
    ...windows.flatMap(windowSentences),
  ].filter((sentence) => typeof sentence === "string");
}

function sensorSentences(sensor: SensorConfig): (string | false | undefined)[] {
  const { offset } = sensor;
  const { path, seenField } = sensor.kind === "plain" ? sensor : {};
  const name = sensorName(sensor);
  return [
    sensor.kind === "bthome" && `${name} is a Bluetooth sensor, which is read through that gateway.`,
    path && `The temperature on ${name} is at ${path.join(" → ")} in its JSON.`,
    seenField && `A reading on ${name} is as old as its ${seenField} says.`,
    offset !== undefined &&
      `${Math.abs(offset)} °C is ${offset < 0 ? "taken off" : "added to"} each reading of ${name}.`,
  ];
}

function windowSentences({ topic, delayMs, staleAfterMs }: WindowConfig): (string | false)[] {
  return [
    delayMs !== undefined && `${topic} stops the heating once it has been open for ${roundedDuration(delayMs)}.`,
    staleAfterMs !== undefined &&
      `If ${topic} is open and says nothing for ${roundedDuration(staleAfterMs)}, the heating resumes, with a fault.`,
  ];
}

/** The keys of the project's own features in one room, or without `index` those outside the rooms. */
function ownKeySentences({ config, ownFeatures = [] }: HouseFile, index?: number): string[] {
  return config.ownKeys
    .filter(({ path: [first, second] }) => (first === "zones" ? second : undefined) === index)
    .map(({ feature, path, value }) => {
      const places = Object.values(ownFeatures.find(({ name }) => name === feature)?.keys ?? {});
      const about = places.map((keys) => keys[String(path.at(-1))]?.about).find(Boolean) ?? "";
      const key = path.slice(index === undefined ? 0 : 2).join(".");
      return oneLine(`${key} is ${oneLine(JSON.stringify(value), 200)} (${feature}). ${about}`, 600);
    });
}
