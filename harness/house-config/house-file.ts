/** The one reader of house configs. */
import { dirname, resolve } from "node:path";
import { type Document, isScalar, visit } from "yaml";
import { UsageError } from "../errors.ts";
import { digestOf } from "../ledger/digest.ts";
import type { Digest } from "../ledger/events.ts";
import { decodeText } from "../text.ts";
import { parseYaml, readUserFile } from "../yaml-file.ts";
import { type ConfigConflict, conflictsIn, unportableIn } from "./conflicts.ts";
import { type HouseConfig, resolveConfig } from "./resolve.ts";
import { fileSchema, type SpecConfig } from "./schema.ts";
import type { HouseSettings } from "./settings.ts";

/** A house config, as it was typed and as it was understood. */
export interface HouseFile {
  /** The file as the person wrote it, with plain line ends. A controller never gets this text. */
  readonly text: string;
  /** The certificates that `broker.ca_file` names. */
  readonly ca?: string;
  /** Covers `text` and `ca`. An approval is bound to it. */
  readonly digest: Digest;
  /** What a controller is given. */
  readonly specConfig: SpecConfig;
  /** What the harness itself works with. */
  readonly config: HouseConfig;
}

/** A schema that judges each key, and then, if all are valid, applies `rules` to the whole. */
function schemaWith(...rules: ((config: HouseConfig) => Iterable<ConfigConflict>)[]) {
  return fileSchema.transform((file, context) => {
    const config = resolveConfig(file);
    for (const rule of rules) for (const conflict of rule(config)) context.addIssue({ code: "custom", ...conflict });
    return { config, specConfig: { ...file, zones: file.zones.map(({ label, ...zone }) => zone) } };
  });
}

const VALID = schemaWith(conflictsIn);
const PORTABLE = schemaWith(conflictsIn, unportableIn);

/** Resolves a config that is already a JavaScript value. */
export const houseConfigSchema = VALID.transform(({ config }) => config);

/** Resolves a config's text. Throws a `YamlError` that names each problem with its line. */
export function parseHouseConfig(text: string): HouseConfig {
  return houseFileOf(text, "the house config").config;
}

/**
 * Reads a config that is bundled, or stored in a record or on the house machine. `name` is for error messages.
 * Unlike `readHouseFile`, it allows what a controller may refuse, because a house may be running with it.
 */
export function houseFileOf(text: string, name: string, ca?: string): HouseFile {
  return { text, ca, digest: houseDigest(text, ca), ...parseYaml(VALID, text, name, restoreTypedText) };
}

/** Reads a user's file, without its certificates. Throws a `UsageError` unless every conforming controller accepts it. */
export function readHouseFile(path: string): HouseFile {
  const text = readText(path);
  return { text, digest: houseDigest(text), ...parseYaml(PORTABLE, text, path, restoreTypedText) };
}

/** Reads the house that `harness.yaml` names, with its certificates. Throws a `UsageError` if it names none. */
export function loadHouse({ config: path }: Pick<HouseSettings, "config">): HouseFile {
  if (path === undefined) {
    throw new UsageError(
      "There is no house.yaml here, and harness.yaml names no house. `harness house discover` drafts one.",
    );
  }
  const house = readHouseFile(path);
  const { caFile } = house.config.broker;
  if (caFile === undefined) return house;
  const ca = readText(resolve(dirname(path), caFile));
  return { ...house, ca, digest: houseDigest(house.text, ca) };
}

/** Returns the hosts of the broker and the house machine, which no sandbox may reach. */
export function hostsOf({ config: path, engine }: HouseSettings): string[] {
  const broker = path === undefined ? [] : [houseFileOf(readText(path), path).config.broker.url];
  const machine = engine.startsWith("ssh://") && URL.canParse(engine) ? [engine] : [];
  return [...broker, ...machine].map((url) => new URL(url).hostname);
}

function readText(path: string): string {
  return decodeText(readUserFile(path), path);
}

function houseDigest(text: string, ca?: string): Digest {
  return digestOf(ca === undefined ? text : JSON.stringify([text, ca]));
}

/** The keys whose values are text even if they look like a number, as in `name: 007` and `from: 7.30`. */
const TEXT_KEYS: readonly unknown[] = ["name", "label", "shelly", "topic", "field", "from", "to"];

/** Changes each unquoted value to what its writer meant, where YAML's own reading would silently differ. */
function restoreTypedText(document: Document): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !isScalar(value) || value.type !== "PLAIN" || value.value === null) return;
      if (TEXT_KEYS.includes(key.value)) value.value = value.source;
      // YAML takes curly quotes and no-break spaces for part of the value, which then matches no topic or payload.
      if (typeof value.value === "string") value.value = value.value.trim().replace(/^[“„‘‚]([^“”‘’]*)[”“’‘]$/, "$1");
    },
  });
}
