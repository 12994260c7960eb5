/** Reads house configs from files and records. */
import { dirname, resolve } from "node:path";
import { z } from "zod";
import { UsageError } from "../errors.ts";
import { declarationSchema, type FeatureDeclaration } from "../features/declaration.ts";
import { bundledFeatures } from "../features/folders.ts";
import { lazy } from "../lazy.ts";
import { digestOf } from "../ledger/digest.ts";
import type { Digest } from "../ledger/events.ts";
import { decodeText } from "../text.ts";
import { readUserFile } from "../yaml-file.ts";
import { houseSchemaFor, type ParsedHouse, parseHouse } from "./parse.ts";
import type { HouseConfig } from "./resolve.ts";
import { jsonSchemaFor } from "./schema.ts";
import type { HouseSettings } from "./settings.ts";

type OwnFeatures = readonly FeatureDeclaration[];

/** A house config as an approval and the house's journal store it. It can be read again without the project's folder. */
export interface StoredHouse {
  /** The file as the person wrote it, with plain line ends. A controller never gets this text. */
  readonly text: string;
  /** The certificates that `broker.ca_file` names. */
  readonly ca?: string | undefined;
  /** The project's own features that it uses, if there are any. */
  readonly ownFeatures?: OwnFeatures | undefined;
}

/** A house config, as it was typed and as it was understood. */
export interface HouseFile extends StoredHouse, ParsedHouse {
  /** Covers all that is stored. An approval is bound to it. */
  readonly digest: Digest;
}

/** The bundled features, and these. */
export function knownFeatures(own: OwnFeatures = []): FeatureDeclaration[] {
  return [...bundledFeatures().map(({ declaration }) => declaration), ...own];
}

/** Resolves a config that is already a JavaScript value, and may use these features beside the bundled ones. */
export function houseConfigSchemaWith(own: OwnFeatures): z.ZodType<HouseConfig> {
  return own.length === 0 ? houseConfigSchema : resolvingSchema(own);
}

export const houseConfigSchema: z.ZodType<HouseConfig> = z.lazy(lazy(() => resolvingSchema([])));

function resolvingSchema(own: OwnFeatures): z.ZodType<HouseConfig> {
  return houseSchemaFor(knownFeatures(own)).transform(({ config }) => config);
}

export function houseConfigJsonSchema(): z.core.JSONSchema.BaseSchema {
  return jsonSchemaFor(knownFeatures());
}

/** Resolves a config's text. Throws a `YamlError` that names each problem with its line. */
export function parseHouseConfig(text: string): HouseConfig {
  return houseFileOf(text, "the house config").config;
}

/**
 * Reads a config that is bundled, or stored in a record or on the house machine. `name` is for error messages.
 * Unlike `readHouseFile`, it allows what a controller may refuse, because a house may be running with it.
 */
export function houseFileOf(house: string | StoredHouse, name: string): HouseFile {
  const { text, ca, ownFeatures }: StoredHouse = typeof house === "string" ? { text: house } : house;
  return withDigest({ text, ca, ownFeatures }, parseHouse(text, name, knownFeatures(ownFeatures)));
}

/** Reads a user's file, without its certificates. Throws a `UsageError` unless every conforming controller accepts it. */
export function readHouseFile(path: string, ownFeatures?: OwnFeatures): HouseFile {
  const text = readText(path);
  return withDigest({ text, ownFeatures }, parseHouse(text, path, knownFeatures(ownFeatures), { portable: true }));
}

export function storedHouseOf({ text, ca, ownFeatures }: StoredHouse): StoredHouse {
  return { text, ca, ownFeatures };
}

/** Reads the house that `harness.yaml` names, with its certificates. Throws a `UsageError` if it names none. */
export function loadHouse({ config: path, ownFeatures }: Pick<HouseSettings, "config" | "ownFeatures">): HouseFile {
  if (path === undefined) {
    throw new UsageError(
      "There is no house.yaml here, and harness.yaml names no house. `harness house discover` drafts one.",
    );
  }
  const house = readHouseFile(path, ownFeatures);
  const { caFile } = house.config.broker;
  if (caFile === undefined) return house;
  const ca = readText(resolve(dirname(path), caFile));
  return withDigest({ ...house, ca }, house);
}

/** Returns the names of the features that the configured house uses, or none if there is no house. */
export function featuresOfHouse({ config: path, ownFeatures }: HouseSettings): string[] {
  return path === undefined ? [] : houseFileOf({ text: readText(path), ownFeatures }, path).config.features;
}

/** Returns the hosts of the broker and the house machine, which no sandbox may reach. */
export function hostsOf({ config: path, ownFeatures, engine }: HouseSettings): string[] {
  const broker = path === undefined ? [] : [houseFileOf({ text: readText(path), ownFeatures }, path).config.broker.url];
  const machine = engine.startsWith("ssh://") && URL.canParse(engine) ? [engine] : [];
  return [...broker, ...machine].map((url) => new URL(url).hostname);
}

function readText(path: string): string {
  return decodeText(readUserFile(path), path);
}

function withDigest({ text, ca, ownFeatures = [] }: StoredHouse, { config, specConfig }: ParsedHouse): HouseFile {
  const used = ownFeatures.filter(({ name }) => config.features.includes(name));
  // The house's journal stores declarations with their keys in the schema's order, so the digest has that order too.
  const parts = used.length > 0 ? [text, ca ?? null, used.map((each) => declarationSchema.parse(each))] : [text, ca];
  const digest = digestOf(ca === undefined && used.length === 0 ? text : JSON.stringify(parts));
  return { text, ca, ownFeatures: used.length > 0 ? used : undefined, digest, config, specConfig };
}
