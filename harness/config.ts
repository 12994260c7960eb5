import { existsSync, lstatSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { AGENT_NAMES } from "./agents/index.ts";
import { UsageError } from "./errors.ts";
import { bundledFeatures, type Feature, ownFeatures } from "./features/folders.ts";
import { networkSchema } from "./gateway/config.ts";
import { modelsSchema, pricesSchema } from "./gateway/model/config.ts";
import { type HouseSettings, houseSchema } from "./house-config/settings.ts";
import { lazy } from "./lazy.ts";
import { bundled } from "./paths.ts";
import { readYamlFile } from "./yaml-file.ts";

export const CONFIG_FILE = "harness.yaml";
/** What `house discover` writes. If it is there, it is the default of `house.config`. */
export const HOUSE_FILE = "house.yaml";

const count = z.int().min(1, "must be 1 or more");

export const runsSchema = count
  .max(1000, "must be at most 1000")
  .refine((runs) => runs !== 2, "must be 1, or 3 or more: two runs that disagree have no majority");
export const jobsSchema = count.max(256, "must be at most 256");
export const costSchema = z.number().positive("must be more than 0");

function limitsSchema(usd: number, minutes: number, turns: number) {
  return z.strictObject({
    usd: costSchema.default(usd).describe("US dollars. No call is admitted that could pass it."),
    minutes: z.number().positive("must be more than 0").max(10_080, "must be at most a week").default(minutes),
    turns: count.default(turns).describe("Model calls."),
  });
}

export const configSchema = z.strictObject({
  version: z.literal(1, "must be 1; a later version needs a newer harness").default(1).describe("This file's format."),
  spec: z.string().min(1).optional().describe("The spec's folder, relative to this file. Default: the bundled one."),
  checks: z.string().min(1).optional().describe("The checks' folder, relative to this file. Default: the bundled one."),
  agent: z.enum(AGENT_NAMES).default("native").describe("What drives the model in a session."),
  models: modelsSchema,
  prices: pricesSchema,
  network: networkSchema,
  limits: z
    .strictObject({
      build: limitsSchema(20, 360, 2000).prefault({}).describe("For a whole build, resumed parts included."),
      session: limitsSchema(10, 90, 400).prefault({}).describe("For one session, in any role but the reader's."),
    })
    .prefault({})
    .describe("Limits on cost, time and turns."),
  loop: z
    .strictObject({
      rounds: count.default(5).describe("The most reviews in a row that a build gets."),
      reviews: count.default(1).describe("Independent reviews a round. Their findings are joined."),
      kit: z.boolean().default(true).describe("Gives the agents simulated devices and a scenario player."),
      mends: z.int().min(0).max(100).default(3).describe("The most mends that `--until-accepted` makes."),
      witnessSeconds: z
        .number()
        .min(0)
        .max(3600)
        .default(120)
        .describe("How long a mend may seek and shrink the scenarios that it shows the builder."),
      parallel: count.default(2).describe("How many builds of `--count` are made side by side."),
    })
    .prefault({})
    .describe("Build, review, fix."),
  grade: z
    .strictObject({
      runs: runsSchema.default(3).describe("Runs of each check. The majority decides."),
      jobs: jobsSchema.optional().describe("Runs at once. Default: 8 for each core, at most 48."),
    })
    .prefault({})
    .describe("The hidden checks."),
  house: houseSchema,
});

/** The settings in `harness.yaml`. Here `spec`, `checks` and `house.config` are absolute paths. */
export type Config = Omit<z.output<typeof configSchema>, "house"> & {
  readonly spec: string;
  readonly checks: string;
  readonly house: HouseSettings;
  /** The bundled features, and then those in the project's `features/`. */
  readonly features: readonly Feature[];
};

/** Reads `harness.yaml` in `dir`, or gives the defaults if there is none. */
export function loadConfig(dir: string): Config {
  const file = join(dir, CONFIG_FILE);
  // A dangling link is an error and must not mean the defaults, whose limits and network may be wider.
  const has = (name: string): boolean => lstatSync(join(dir, name), { throwIfNoEntry: false }) !== undefined;
  const isThere = has(CONFIG_FILE);
  if (!isThere && existsSync(join(dir, "harness.yml"))) {
    throw new UsageError(`${join(dir, "harness.yml")} would not be read. Rename it to ${CONFIG_FILE}.`);
  }
  const config = isThere ? readYamlFile(configSchema, file) : configSchema.parse({});
  const folder = (key: "spec" | "checks"): string => {
    const path = config[key] === undefined ? bundled(key) : resolve(dir, config[key]);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
    throw new UsageError(`${file}: ${key}: there is no folder at ${path}.`);
  };
  const houseFile = config.house.config ?? (has(HOUSE_FILE) ? HOUSE_FILE : undefined);
  // These are read at their first use, so that a half-written feature cannot stop `house` or `rollback`.
  const own = lazy(() => ownFeatures(dir));
  return {
    ...config,
    spec: folder("spec"),
    checks: folder("checks"),
    house: {
      ...config.house,
      config: houseFile && resolve(dir, houseFile),
      get ownFeatures() {
        return own().map(({ declaration }) => declaration);
      },
    },
    get features() {
      return [...bundledFeatures(), ...own()];
    },
  };
}
