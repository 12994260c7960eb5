import { relaysOf, sensorKey } from "../../sim-devices/description.ts";
import { digestOf } from "../ledger/digest.ts";
import type { Digest } from "../ledger/events.ts";
import type { HouseFile } from "./house-file.ts";
import type { HouseConfig } from "./resolve.ts";

/**
 * A digest of all that a soak proves about a house: its zones' names, devices and topics, and every setting.
 * It leaves out targets, schedules, labels, the broker's address and the state folder, and how the file is written.
 * A new key of the config is covered unless it is left out here.
 */
export function wiringDigest({ config }: Pick<HouseFile, "config">): Digest {
  const { broker, stateDir, zones, features, trips, ownKeys, inputs, ...rest } = config;
  return digestOf(
    orderless({
      ...rest,
      // A house without features has the digest that its stored soaks have.
      trips: features.includes("trips") ? trips : undefined,
      ownKeys: ownKeys.length > 0 ? ownKeys.map((key) => ownKeyText(key, config)) : undefined,
      keepaliveMs: broker.keepaliveMs,
      zones: zones.map(({ label, target, awayTarget, schedule, ...zone }) => zone),
    }),
  );
}

/** Says what differs between two configs besides targets, schedules, labels and how the file is written, if anything. */
export function changeBeyondTargets(before: HouseFile, after: HouseFile): "wiring" | "broker" | undefined {
  if (wiringDigest(before) !== wiringDigest(after)) return "wiring";
  return before.config.broker.url === after.config.broker.url && before.ca === after.ca ? undefined : "broker";
}

/** The digest ignores the order of lists, so a key's room and device go by their names, and not by their positions. */
function ownKeyText({ feature, path, value }: HouseConfig["ownKeys"][number], { zones }: HouseConfig): string {
  const [, index, part, position] = path;
  const zone = typeof index === "number" ? zones[index] : undefined;
  const names: Record<string, readonly string[] | undefined> = {
    sensors: zone?.sensors.map(sensorKey),
    windows: zone?.windows.map(({ topic, field }) => `${topic}#${field}`),
    relay: zone && relaysOf(zone).map(({ shelly, channel }) => `${shelly}:${channel}`),
  };
  const device = typeof position === "number" ? names[String(part)]?.[position] : undefined;
  return JSON.stringify([feature, zone?.name, device, path.filter((step) => typeof step === "string"), value]);
}

/** The same text for values that differ only in the order of keys or of a list. A sensor's `path` keeps its order. */
function orderless(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(orderless).sort()}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{${entries.map(([key, each]) => `${key}:${key === "path" ? JSON.stringify(each) : orderless(each)}`).sort()}}`;
}
