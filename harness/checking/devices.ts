/** The devices of a check. They act only when the check tells them to, so that nothing happens behind its back. */
import type {
  DeviceSettings,
  HouseDescription,
  SensorDescription,
  WindowDescription,
} from "../../sim-devices/index.ts";
import type { SpecSensor } from "../house-config/schema.ts";
import type { CheckConfig, CheckSensor } from "./config.ts";

export const CHECK_DEVICES: DeviceSettings = {
  // There are channels to spare, so that a stray request has something to switch.
  minChannels: 4,
  relay: { metered: false, config: { initial_state: "off" } },
  // An H&T goes back to sleep at once, so that no poll can refresh its reading.
  ht: { awakeMs: 0 },
  plainSensor: { extra: { battery: 90 } },
};

export function descriptionOf({ zones, boiler }: Pick<CheckConfig, "zones" | "boiler">): HouseDescription {
  return {
    zones: zones.map(({ name, target, relay, sensors, floor, boiler, windows = [] }) => ({
      name,
      target,
      relay,
      ...(boiler === false && { isDirect: true }),
      sensors: sensors.map(describeSensor),
      ...(floor && { floor: describeSensor(floor) }),
      windows: windows.map((window) => ({ open: "open", closed: "closed", ...window }) as WindowDescription),
    })),
    boiler: boiler ?? null,
  };
}

/**
 * Every Shelly is described as polled, whatever the controller is told, because a polled probe never reports unasked.
 * No sensor has an offset, so that each sends just the value that it is given.
 */
function describeSensor(sensor: CheckSensor): SensorDescription {
  if (typeof sensor.shelly === "string") {
    if (typeof sensor.bthome === "number") return { kind: "bthome", shelly: sensor.shelly, bthome: sensor.bthome };
    return { kind: "shelly", shelly: sensor.shelly, channel: Number(sensor.channel), poll: true };
  }
  const { topic, field, path, seen_field: seenField } = sensor as Extract<SpecSensor, { topic: string }>;
  return { kind: "plain", topic, field, path, seenField };
}
