import {
  BluSensor,
  type Clock,
  type Endpoint,
  House,
  type HouseSensor,
  Probe,
  Shelly,
} from "../../sim-devices/index.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { longestRelayTimerMs, safeSwitchSettings } from "../house-config/switch-settings.ts";

/** How long a real H&T takes requests after it wakes. */
const AWAKE_MS = 2000;

/**
 * Returns the house as a careful owner leaves it: each device is named after its room, and each relay has the settings
 * that `doctor --house` asks for. With `factory`, the devices are as they come out of the box.
 */
export function installedHouse(
  config: HouseConfig,
  options: { endpoint: Endpoint; clock: Clock },
  { factory = false } = {},
): House<HouseConfig> {
  const house = new House(config, options, {
    relay: {
      mqttConfigurable: true,
      sendsCounts: true,
      config: factory ? {} : safeSwitchSettings(longestRelayTimerMs(config)),
    },
    // A client's answer takes real time, however fast the clock runs.
    ht: { awakeMs: AWAKE_MS * options.clock.rate },
  });
  if (factory) return house;
  house.boiler?.channel.configure({ name: "Boiler" });
  for (const { config: zone, relays, sensors, floor } of house.rooms) {
    for (const [index, { channel, inverted }] of relays.entries()) {
      const name = relays.length > 1 ? `${zone.label} ${index + 1}` : zone.label;
      channel.configure({ name, ...safeSwitchSettings(longestRelayTimerMs(config), inverted) });
    }
    if (floor) giveName(floor, `${zone.label} floor`);
    for (const sensor of sensors) giveName(sensor, zone.label);
  }
  return house;
}

function giveName({ thermometer }: HouseSensor, name: string): void {
  if (thermometer instanceof Shelly || thermometer instanceof Probe || thermometer instanceof BluSensor) {
    thermometer.name ??= name;
  }
}
