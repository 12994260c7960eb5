/** A feature's `configs.yaml` as a check: configs that Validate must accept, and configs that it must refuse. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { CONFIGS_FILE } from "../features/files.ts";
import type { Feature } from "../features/folders.ts";
import { houseConfigSchemaWith } from "../house-config/house-file.ts";
import type { Json } from "../judge/wire.ts";
import { clause } from "../scenario/events.ts";
import { parsePart, readYamlFile } from "../yaml-file.ts";
import type { Check } from "./check.ts";
import type { Scene } from "./scene/scene.ts";

const SECONDS_PER_CONFIG = 0.4;

const keys = z.record(z.string(), z.json());

const entry = z.strictObject({
  about: z.string().min(1).max(300).describe('It completes "a config with …".'),
  clause,
  with: z.array(z.string()).optional().describe("It is tried only if the build is held to these features too."),
  house: keys.optional().describe("Top-level keys."),
  zones: z.array(keys).min(1).optional().describe("Each is laid over a plain zone. Default: one plain zone."),
});

/** A Validate that refuses everything must not pass, so at least one config has to be accepted. */
export const configsFileSchema = z.strictObject({
  version: z.literal(1),
  accepts: z.array(entry).min(1, "must list at least one config").max(30),
  refuses: z
    .array(entry.extend({ key: z.string().regex(/^\w+$/, "must be one key's name, without its path") }))
    .max(30)
    .default([]),
});

export type ConfigEntry = z.output<typeof entry>;
export type ConfigsFile = z.output<typeof configsFileSchema>;

/** The check `NAME-configs`, if the feature has such a file. Throws a `UsageError` if that is not valid. */
export function configsCheck(feature: Feature): Check | undefined {
  const file = readConfigs(feature);
  if (!file) return undefined;
  const entries = [...file.accepts, ...file.refuses];
  const { name } = feature.declaration;
  return {
    id: `${name}-configs`,
    clauses: [...new Set(entries.map((each) => each.clause))],
    features: [name],
    needs: ["validate"],
    expectedSeconds: Math.ceil(entries.length * SECONDS_PER_CONFIG),
    play: (scene) => validateEach(scene, file),
  };
}

export function readConfigs({ folder, declaration }: Feature): ConfigsFile | undefined {
  const path = join(folder, CONFIGS_FILE);
  return existsSync(path) ? readYamlFile(schemaFor(declaration), path) : undefined;
}

export function wholeConfigOf({ house, zones = [{}] }: ConfigEntry): Json {
  const plainZone = (index: number): Json => ({
    name: `room${index}`,
    target: 20,
    sensors: [{ topic: `air/${index}` }],
    relay: { shelly: "valves", channel: index },
  });
  return {
    broker: { url: "mqtt://broker.example" },
    state_dir: "state",
    ...house,
    zones: zones.map((zone, index) => ({ ...plainZone(index), ...zone })),
  };
}

/** No build is failed for refusing a config that the feature's own declaration does not allow. */
function schemaFor(declaration: FeatureDeclaration): z.ZodType<ConfigsFile> {
  const houseSchema = houseConfigSchemaWith(declaration.isOwn ? [declaration] : []);
  return configsFileSchema.superRefine(({ accepts }, context) => {
    for (const [index, accepted] of accepts.entries()) {
      for (const { path, message } of parsePart(houseSchema, wholeConfigOf(accepted)).problems) {
        const within = path[0] === "zones" ? path : ["house", ...path];
        context.addIssue({ code: "custom", path: ["accepts", index, ...within], message });
      }
    }
  });
}

async function validateEach({ commands, expect, features }: Scene, { accepts, refuses }: ConfigsFile): Promise<void> {
  const applies = (each: ConfigEntry): boolean => (each.with ?? []).every((name) => features.includes(name));
  const described = (each: ConfigEntry): string => `a config with ${each.about} (${each.clause})`;
  for (const each of accepts.filter(applies)) await commands.validateAccepts(wholeConfigOf(each), described(each));
  for (const each of refuses.filter(applies)) {
    const { printed } = await commands.refuses("validate", wholeConfigOf(each), described(each));
    const isNamed = printed.split(/\W+/).includes(each.key);
    expect(`Validate names ${each.key} for ${described(each)}`, isNamed, isNamed ? "so it does" : "it does not");
  }
}
