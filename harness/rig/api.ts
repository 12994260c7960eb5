/** What a check file may import, as `heating-harness/checks`. docs/checks.md describes it. */
export { EARLY_MS, REACTION_MS } from "./bounds.ts";
export { check } from "./check.ts";
export type { ConfigChanges, HouseConfig } from "./config.ts";
export { between, describe, including, Matcher, matches, without } from "./match.ts";
export type { Relay } from "./relay.ts";
export type { Scene } from "./scene.ts";
export type { Moment } from "./stage.ts";
export { parseObject } from "./wire.ts";
export type { Sensor, Zone } from "./zone.ts";
