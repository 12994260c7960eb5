/** Turns a house config's text into its two understood forms. It reads no file, so the deployed watcher can use it. */
import type { z } from "zod";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { parseYaml } from "../yaml-file.ts";
import { conflictsIn, unportableIn } from "./conflicts.ts";
import { featureConflictsIn, takenInputsIn } from "./feature-conflicts.ts";
import { takeKeyUses } from "./feature-uses.ts";
import { type HouseConfig, resolveConfig } from "./resolve.ts";
import { fileSchemaFor, type SpecConfig } from "./schema.ts";
import { restoreTypedText } from "./typed-text.ts";

export interface ParsedHouse {
  /** What a controller is given. */
  readonly specConfig: SpecConfig;
  /** What the harness itself works with. */
  readonly config: HouseConfig;
}

interface ParseOptions {
  /** Also refuses what one conforming controller may accept and another may not, and an input whose topic is taken. */
  readonly portable?: boolean;
}

/** Throws a `YamlError` that names each problem with its line. */
export function parseHouse(
  text: string,
  name: string,
  features: readonly FeatureDeclaration[],
  options?: ParseOptions,
): ParsedHouse {
  return parseYaml(houseSchemaFor(features, options), text, name, (document) => restoreTypedText(document, features));
}

/** A schema that judges each key, and then, if all are valid, the rules that relate them. */
export function houseSchemaFor(
  features: readonly FeatureDeclaration[],
  { portable }: ParseOptions = {},
): z.ZodType<ParsedHouse> {
  const rules = [conflictsIn, featureConflictsIn, ...(portable ? [unportableIn, takenInputsIn] : [])];
  return fileSchemaFor(features).transform((file, context) => {
    const uses = takeKeyUses(file, features);
    const config = resolveConfig(file, uses);
    for (const rule of rules) {
      for (const conflict of rule(config, uses)) context.addIssue({ code: "custom", ...conflict });
    }
    return { config, specConfig: { ...file, zones: file.zones.map(({ label, ...zone }) => zone) } };
  });
}
