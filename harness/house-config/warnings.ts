/** What is valid by the spec, and yet most likely a mistake. */
import { thermometersOf } from "../../sim-devices/description.ts";
import type { HouseConfig, SensorConfig } from "./resolve.ts";
import { addressOf, knownSleep, roleOf, staleProblem, TASMOTA_TOPIC, ZIGBEE_TOPIC } from "./sleep.ts";

const FIRST_BTHOME_ID = 200;
/** Zigbee2MQTT can be set to send each attribute as a bare value, one level below its device. */
const ZIGBEE_ATTRIBUTE = /^zigbee2mqtt\/.+\/[^/]*temp[^/]*$/;

/** Returns a sentence for each thermometer that would never be read, or whose `stale_after` does not suit it. */
export function houseWarnings({ zones }: HouseConfig): string[] {
  return zones.flatMap((zone) =>
    thermometersOf(zone).flatMap((sensor) =>
      [readingProblem(sensor), staleProblem(zone, sensor)]
        .filter((problem) => problem !== undefined)
        .map((problem) => `${zone.label}: ${roleOf(zone, sensor)} ${addressOf(sensor)}: ${problem}`),
    ),
  );
}

/** Says why the sensor would never give a temperature, if its keys alone tell that. */
export function readingProblem(sensor: SensorConfig): string | undefined {
  if (sensor.kind === "bthome") return undefined;
  if (sensor.kind === "shelly") {
    const { shelly, channel } = sensor;
    if (channel >= FIRST_BTHOME_ID)
      return `No temperature comes on channel ${channel}. For a BLU sensor, write bthome: ${channel} in its place.`;
    return channel !== 0 && knownSleep(shelly) ? "An H&T has its thermometer on channel 0." : undefined;
  }
  const { topic, field, path } = sensor;
  const key = String(path?.length === 1 ? path[0] : (field ?? ""));
  const steps = key.split(/[.[\]]/).filter(Boolean);
  if (steps.length > 1)
    return `"${key}" is read as one key, so nested JSON gives no temperature. For that, write path: [${steps.join(", ")}].`;
  if (path) return undefined;
  if (TASMOTA_TOPIC.test(topic))
    return "Tasmota sends nested JSON, which gives no temperature without a path, such as path: [DS18B20, Temperature].";
  if (field !== undefined) return undefined;
  if (ZIGBEE_TOPIC.test(topic) && !ZIGBEE_ATTRIBUTE.test(topic))
    return "Zigbee2MQTT sends JSON, which gives no temperature without a field. Add field: temperature.";
  return /\/status\/temperature:\d+$/.test(topic)
    ? "A Shelly sends JSON, which gives no temperature without a field. Add field: tC."
    : undefined;
}
