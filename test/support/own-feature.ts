/** The example in the manual, so that the tests of a project's own feature also show that the manual is right. */
import { readFileSync } from "node:fs";
import { bundled } from "../../harness/paths.ts";

const NAMED_BLOCK = /`(features\/target-cap\/[^`]+)`[^`]*(?:`[^`]+`[^`]*)*?```\w+\n(.*?)```/gs;

/** The files of the feature `target-cap`, by their paths in a project. */
export const TARGET_CAP: Readonly<Record<string, string>> = Object.fromEntries(
  [...readFileSync(bundled("docs/features.md"), "utf8").matchAll(NAMED_BLOCK)].map(([, path, text]) => [path, text]),
);

/** A house that uses it. */
export const CAPPED_HOUSE = `
broker: { url: "mqtt://127.0.0.1:1" }
state_dir: state
zones:
  - { name: hall, target: 22, cap: 19, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0 } }
`;
