import type { HouseConfig } from "../../house-config/resolve.ts";
import type { HouseProbe } from "./house-probe.ts";
import { deviceProbes, relayProbes } from "./relay-probes.ts";
import { sensorProbes, windowProbe } from "./sensor-probes.ts";
import { relaysOf, type Survey, shellysOf } from "./survey.ts";

export function probesOf(config: HouseConfig, survey: Survey): HouseProbe[] {
  return [
    ...relaysOf(config).flatMap((user) => relayProbes(user, survey)),
    ...shellysOf(config).flatMap((shelly) => deviceProbes(shelly, survey)),
    ...config.zones.flatMap(({ label, sensors, windows }) => [
      ...sensors.flatMap((sensor) => sensorProbes(label, sensor, config, survey)),
      ...windows.map((window) => windowProbe(label, window, config, survey)),
    ]),
  ];
}
