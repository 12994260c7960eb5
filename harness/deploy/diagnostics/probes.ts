import { thermometersOf } from "../../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig } from "../../house-config/resolve.ts";
import type { HouseProbe } from "./house-probe.ts";
import { inputProbe, windowProbe } from "./publisher-probes.ts";
import { deviceProbes, relayProbes } from "./relay-probes.ts";
import { sensorProbes } from "./sensor-probes.ts";
import { relaysInUse, type Survey, shellysOf } from "./survey.ts";

export function probesOf(config: HouseConfig, survey: Survey): HouseProbe[] {
  return [
    ...relaysInUse(config).flatMap((user) => relayProbes(user, survey)),
    ...shellysOf(config).flatMap((shelly) => deviceProbes(shelly, survey)),
    ...config.zones.flatMap((zone) => [
      ...thermometersOf<SensorConfig>(zone).flatMap((sensor) => sensorProbes(zone, sensor, config, survey)),
      ...zone.windows.map((window) => windowProbe(zone.label, window, config, survey)),
    ]),
    ...[...new Set(config.inputs.map(({ topic }) => topic))].map((topic) => inputProbe(topic, config, survey)),
  ];
}
