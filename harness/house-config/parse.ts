/** Turns a house config's text into its two understood forms. It reads no file, so the deployed watcher can use it. */
import { type Document, isScalar, visit } from "yaml";
import type { z } from "zod";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { parseYaml } from "../yaml-file.ts";
import { conflictsIn, unportableIn } from "./conflicts.ts";
import { featureConflictsIn } from "./feature-conflicts.ts";
import { takeKeyUses } from "./feature-uses.ts";
import { type HouseConfig, resolveConfig } from "./resolve.ts";
import { fileSchemaFor, type SpecConfig } from "./schema.ts";

export interface ParsedHouse {
  /** What a controller is given. */
  readonly specConfig: SpecConfig;
  /** What the harness itself works with. */
  readonly config: HouseConfig;
}

interface ParseOptions {
  /** Also refuses what one conforming controller may accept and another may not. */
  readonly portable?: boolean;
}

/** Throws a `YamlError` that names each problem with its line. */
export function parseHouse(
  text: string,
  name: string,
  features: readonly FeatureDeclaration[],
  options?: ParseOptions,
): ParsedHouse {
  return parseYaml(houseSchemaFor(features, options), text, name, restoreTypedText);
}

/** A schema that judges each key, and then, if all are valid, the rules that relate them. */
export function houseSchemaFor(
  features: readonly FeatureDeclaration[],
  { portable }: ParseOptions = {},
): z.ZodType<ParsedHouse> {
  const rules = [conflictsIn, featureConflictsIn, ...(portable ? [unportableIn] : [])];
  return fileSchemaFor(features).transform((file, context) => {
    const config = resolveConfig(file, takeKeyUses(file, features));
    for (const rule of rules) for (const conflict of rule(config)) context.addIssue({ code: "custom", ...conflict });
    return { config, specConfig: { ...file, zones: file.zones.map(({ label, ...zone }) => zone) } };
  });
}

/** The keys whose values are text even if they look like a number, as in `name: 007` and `from: 7.30`. */
const TEXT_KEYS: readonly unknown[] = ["name", "label", "shelly", "topic", "field", "seen_field", "from", "to"];

/** Changes each unquoted value to what its writer meant, where YAML's own reading would silently differ. */
function restoreTypedText(document: Document): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && TEXT_KEYS.includes(key.value) && isScalar(value) && value.type === "PLAIN") {
        if (value.value !== null) value.value = value.source;
      }
    },
    // YAML takes curly quotes and no-break spaces for part of the value, which then matches no topic or payload.
    Scalar(key, scalar) {
      if (key === "key" || scalar.type !== "PLAIN" || typeof scalar.value !== "string") return;
      scalar.value = scalar.value.trim().replace(/^[“„‘‚]([^“”‘’]*)[”“’‘]$/, "$1");
    },
  });
}
