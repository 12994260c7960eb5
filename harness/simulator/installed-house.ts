import { type Clock, type Endpoint, House, Probe, Shelly } from "../../sim-devices/index.ts";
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
    relay: { mqttConfigurable: true, config: factory ? {} : safeSwitchSettings(longestRelayTimerMs(config)) },
    // A client's answer takes real time, however fast the clock runs.
    ht: { awakeMs: AWAKE_MS * options.clock.rate },
  });
  if (factory) return house;
  house.boiler?.channel.configure({ name: "Boiler" });
  for (const { config: zone, relay, sensors } of house.rooms) {
    relay.channel.configure({ name: zone.label });
    for (const { thermometer } of sensors) {
      if (thermometer instanceof Shelly || thermometer instanceof Probe) thermometer.name ??= zone.label;
    }
  }
  return house;
}
