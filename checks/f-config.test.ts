/** Holds the config generator to two other readers, and plays its checks on the reference's parser in this process. */
import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { compileFunction } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { readReference, readVisible } from "../harness/calibrate/mutants.ts";
import { applyEdits } from "../harness/calibrate/mutate.ts";
import { loadChecks } from "../harness/checking/load.ts";
import { houseConfigSchema } from "../harness/house-config/house-file.ts";
import { fileSchemaFor, jsonSchemaFor } from "../harness/house-config/schema.ts";
import { configText, readsAs } from "../harness/house-config/write.ts";
import { fileIn } from "../harness/ledger/tree.ts";
import { bundled } from "../harness/paths.ts";
import { seededRandom } from "../harness/testbed/random.ts";
import { conflictTrials } from "./configs/conflicts.ts";
import { invalidSectionsTrial, invalidValueTrials, unknownKeysTrial } from "./configs/invalid-values.ts";
import { missingKeyTrials } from "./configs/missing-keys.ts";
import { configOf, describeStep, pathText } from "./configs/steps.ts";
import { validConfigs } from "./configs/valid.ts";

const RUN = { broker: { url: "mqtt://127.0.0.1:1" }, state_dir: "state" };
const seedOf = (seed, label = "test") => ({ config: RUN, random: seededRandom(seed, label) });
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const trialsOf = (seed) =>
  [invalidValueTrials, invalidSectionsTrial, unknownKeysTrial, missingKeyTrials, conflictTrials].flatMap((generate) =>
    generate(seedOf(seed)),
  );

/** Returns a function that gives the lines which this source's Validate or Start prints for a config. */
async function parserOf(tree) {
  const setup = (plugin) => {
    plugin.onResolve({ filter: /\.ts$/ }, ({ path, importer }) => ({
      path: posix.join(posix.dirname(importer), path),
      namespace: "tree",
    }));
    plugin.onLoad({ filter: /./ }, ({ path }) => ({ contents: fileIn(tree, path), loader: "ts" }));
  };
  const options = { bundle: true, write: false, platform: "node", plugins: [{ name: "tree", setup }] };
  const { outputFiles } = await build({ ...options, stdin: { contents: 'export * from "./src/config/parse.ts"' } });
  const [module, process] = [{ exports: {} }, {}];
  compileFunction(outputFiles[0].text, ["module", "require", "process"])(module, () => posix, process);
  return (fields, command = "validate") => {
    process.argv = ["node", command];
    try {
      module.exports.parseConfig({ fields, folder: "/" });
      return [];
    } catch (error) {
      return error.message.split("\n");
    }
  };
}

const reference = readReference(bundled("checks"));
const problemsOf = await parserOf(reference);
const generated = (await loadChecks(bundled("checks"))).checks.filter(({ clauses }) => /^F[1-5]/.test(clauses[0]));

/** Plays checks on a parser. Returns the first failure's message, and how many processes would have been started. */
async function play(checks, parser, seed) {
  let starts = 0;
  const demand = (expected, met) => {
    if (!met) throw new RangeError(expected);
  };
  const run = (config, command) => ++starts && parser(config, command);
  const commands = {
    validateAccepts: async (config, about) => demand(about, run(config).length === 0),
    async refuses(command, config, about) {
      const lines = run(config, command);
      demand(about, lines.length > 0);
      return { printed: lines.join("\n") };
    },
  };
  const scene = { commands, expect: demand, traffic: { published: [], subscriptions: [] } };
  try {
    for (const check of checks)
      await check.play({ ...scene, ...seedOf(seed, check.id), controller: { starts: () => starts++ } });
    return { starts };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { failure: error.message };
  }
}

test("the reference and the harness both accept every valid config", () => {
  const configs = [
    ...seeds(100).flatMap((seed) => validConfigs(seedOf(seed)).map(({ config }) => config)),
    ...seeds(10).flatMap((seed) => [...new Set(trialsOf(seed).map(({ valid }) => valid))]),
  ];
  for (const config of configs) {
    expect([problemsOf(config), houseConfigSchema.safeParse(config).error]).toEqual([[], undefined]);
  }
});

test("each step alone is refused by the reference at its path, and refused or rewritten by the harness", () => {
  const trials = seeds(3).flatMap(trialsOf);
  const singles = trials.flatMap(({ valid, steps }) => steps.map((step) => ({ valid, step })));
  expect(singles.length).toBeGreaterThan(2000);
  for (const { valid, step } of singles) {
    const config = configOf({ valid, steps: [step] });
    const paths = [step.path, ...(step.alsoAt ?? [])].map(pathText);
    const isPlaced = problemsOf(config).some((line) => paths.some((path) => line.startsWith(path)));
    expect(isPlaced, describeStep(step)).toBe(true);
    if (!houseConfigSchema.safeParse(config).success) continue;
    // The harness reads what people type, such as "90 s". It must then hand a controller something else.
    const at = (mapping) => step.path.reduce((value, key) => value?.[key], mapping);
    expect(isDeepStrictEqual(at(fileSchemaFor([]).parse(config)), step.value), describeStep(step)).toBe(false);
  }
});

test("every key that the harness knows is given an invalid value", () => {
  const pathsIn = (schema, path) => [
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => [
      `${path}.${key}`,
      ...pathsIn(inner, `${path}.${key}`),
    ]),
    ...[schema.items ?? [], schema.anyOf ?? []].flat().flatMap((inner) => pathsIn(inner, path)),
  ];
  const known = pathsIn(jsonSchemaFor([]), "").filter((path) => path !== ".zones.label");
  const changed = trialsOf(0)
    .flatMap(({ steps }) => steps.filter(({ clause }) => clause === "F1.AC2"))
    .map(({ path }) => `.${path.filter((part) => typeof part === "string").join(".")}`);
  expect(new Set(changed)).toEqual(new Set(known));
});

test("every config reads the same in YAML 1.1 and 1.2", () => {
  const configs = [...validConfigs(seedOf(0)).map(({ config }) => config), ...trialsOf(0).map(configOf)];
  expect(configs.filter((config) => !readsAs(configText(config), config))).toEqual([]);
});

const namesOnly = (parser) => (config, command) =>
  parser(config, command).map((line) => line.replace(/^[^:]*\.|: .*/g, ""));

/** Reports only the first missing key or conflict, and then nothing else, which the spec does not forbid. */
function stopsEarly(config, command) {
  const lines = problemsOf(config, command);
  const missing = lines.find((line) => /is required/.test(line) && !/sensors\[\d\]\.shelly/.test(line));
  const values = lines.filter((line) => !/already used|twice the boiler/.test(line));
  return missing ? [missing] : values.length > 0 ? values : lines.slice(0, 1);
}

test.each([
  ["whole paths", problemsOf, 19],
  ["names alone", namesOnly(problemsOf), 24],
  ["as little as it may", stopsEarly, 24],
])("a conforming parser that prints %s passes, in few process starts", async (_, parser, mostStarts) => {
  for (const seed of seeds(20)) {
    const { failure, starts } = await play(generated, parser, seed);
    expect(failure).toBeUndefined();
    expect(starts).toBeLessThanOrEqual(mostStarts);
  }
});

const mutants = readVisible(bundled("checks")).filter(({ targets }) => generated.some(({ id }) => id === targets[0]));

test.each(mutants)("$id is caught with every seed", async ({ edits, targets }) => {
  const parser = await parserOf(applyEdits(edits, reference).tree);
  const checks = generated.filter(({ id }) => targets.includes(id));
  for (const seed of seeds(10)) expect(await play(checks, parser, seed), `seed ${seed}`).toHaveProperty("failure");
});

test("a failure gives the one step and its clause", async () => {
  const { edits } = mutants.find(({ id }) => id === "boiler-minimum-time-has-no-upper-bound");
  expect(await play(generated, await parserOf(applyEdits(edits, reference).tree), 1)).toEqual({
    failure: 'a config in which boiler.min_off is "86400001ms" (F1.AC2)',
  });
});
