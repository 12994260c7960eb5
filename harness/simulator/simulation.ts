import type {
  Broker,
  Device,
  House,
  HouseRelay,
  HouseSensor,
  InputSource,
  ThermalModel,
} from "../../sim-devices/index.ts";
import { houseFileOf, type StoredHouse } from "../house-config/house-file.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { configText } from "../house-config/write.ts";

/** What `harness sim` serves. */
export type Simulation = { broker: Broker; house: House<HouseConfig>; thermal: ThermalModel };

/** A relay, a sensor or an input, with the device that it is part of. */
export type NamedDevice = { device: Device; relay?: HouseRelay; sensor?: HouseSensor; input?: InputSource };

/**
 * Names the house's devices for people. A room's label is its first relay, and `LABEL.relay2` its second. `LABEL.1` is
 * its first sensor, and `LABEL.floor` its floor's probe. An input goes by its topic.
 */
export function devicesByName({ rooms, boiler, inputs }: House<HouseConfig>): Map<string, NamedDevice> {
  const devices = new Map<string, NamedDevice>();
  for (const input of inputs) devices.set(input.topic, { device: input, input });
  for (const { config, relays, sensors, floor } of rooms) {
    for (const [index, relay] of relays.entries()) {
      devices.set(index === 0 ? config.label : `${config.label}.relay${index + 1}`, { device: relay.device, relay });
    }
    for (const [index, sensor] of sensors.entries()) {
      devices.set(`${config.label}.${index + 1}`, { device: sensor.device, sensor });
    }
    if (floor) devices.set(`${config.label}.floor`, { device: floor.device, sensor: floor });
  }
  if (boiler) devices.set(devices.has("boiler") ? "the.boiler" : "boiler", { device: boiler.device, relay: boiler });
  return devices;
}

/** Returns a house config as a controller needs it, with another address for the broker. */
export function withBrokerUrl(house: string | StoredHouse, url: string): string {
  const { specConfig } = houseFileOf(house, "the house config");
  return configText({ ...specConfig, broker: { ...specConfig.broker, url } });
}
