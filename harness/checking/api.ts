/** What a check file may import, as `heating-harness/checks`. docs/checks.md describes it. */

export { parseObject } from "../judge/wire.ts";
export { EARLY_MS, REACTION_MS } from "../testbed/bounds.ts";
export { between, describe, including, Matcher, matches, without, type ZoneState } from "../testbed/match.ts";
export { check } from "./check.ts";
export type { CheckConfig as HouseConfig, ConfigChanges } from "./config.ts";
export type { Moment } from "./scene/expectations.ts";
export type { Relay } from "./scene/relay.ts";
export type { Scene } from "./scene/scene.ts";
export type { Sensor, Zone } from "./scene/zone.ts";
export { renderTemplate } from "./template.ts";
