/** What a user may import as `heating-harness/sim-devices`. docs/sim-devices.md describes it. */

export * from "../../sim-devices/index.ts";
export { parseDuration } from "../house-config/duration.ts";
export { FIVE_ROOM_HOUSE } from "../house-config/five-rooms.ts";
export { houseConfigJsonSchema, houseConfigSchema, parseHouseConfig } from "../house-config/house-file.ts";
export type { HouseConfig, SensorConfig, SlotConfig, WindowConfig, ZoneConfig } from "../house-config/resolve.ts";
export type { SpecConfig as HouseConfigInput } from "../house-config/schema.ts";
export { YamlError as HouseConfigError } from "../yaml-file.ts";
export { narrate } from "./narrator.ts";
export { BadLine, Prompt } from "./prompt.ts";
export { type Simulation, withBrokerUrl } from "./simulation.ts";
