import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { folderWith } from "../test/support/folders.ts";
import { publishedSchemas } from "./cli/schemas.ts";
import { configSchema, loadConfig } from "./config.ts";
import { UsageError } from "./errors.ts";
import { bundled } from "./paths.ts";
import { parseYaml } from "./yaml-file.ts";

const load = (content) => loadConfig(folderWith({ "harness.yaml": content, "ma spéc/a.md": "" }));
const CLEAN = "# Chauffage, été\nspec: ma spéc\nlimits:\n  build:\n    usd: 2.5\n";

describe("harness.yaml", () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      "a BOM and CRLF": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
      "UTF-16": Buffer.from(`\uFEFF${CLEAN}`, "utf16le"),
      "big-endian UTF-16": Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16(),
      "a replacement character in a comment": `# \uFFFD\n${CLEAN}`,
      "empty sections within sections": `${CLEAN}  session:\nprices:\nmodels:\n  default:\n  fixer:\n`,
      "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
      "a section with everything in it commented out": `${CLEAN}models:\n  # default: {}\n`,
    }),
  )("is read with %s", (_, content) => {
    expect(load(content)).toMatchObject({
      spec: expect.stringMatching(/\/ma spéc$/),
      limits: { build: { usd: 2.5, turns: 2000 } },
    });
  });

  it("is not taken for missing when it is a link to nothing", () => {
    const dir = folderWith();
    symlinkSync("moved.yaml", join(dir, "harness.yaml"));
    expect(() => loadConfig(dir)).toThrow(UsageError);
  });

  it("means the defaults when it is empty or missing", () => {
    expect(load("# nothing\n")).toEqual(loadConfig(folderWith()));
  });

  it.each([
    [{}, undefined],
    [{ "house.yaml": "" }, "house.yaml"],
    [{ "house.yaml": "", "harness.yaml": "house: { alertAfter: 10m }" }, "house.yaml"],
    [{ "house.yaml": "", "harness.yaml": "house: { config: cottage.yaml }" }, "cottage.yaml"],
  ])("finds the house config among %j", (files, name) => {
    const dir = folderWith(files);
    expect(loadConfig(dir).house.config).toBe(name && join(dir, name));
  });

  it.each([
    ["limits:\n  build:\n    usdd: 3\n", 'line 3: limits.build.usdd: unknown key. Did you mean "usd"?'],
    ["Agent: native\n", 'line 1: Agent: unknown key. Did you mean "agent"?'],
    ["\nlimits: { build: { usd: $5 } }\n", 'line 2: limits.build.usd: must be a number, not "$5"'],
    ["limits: { build: { usd: } }\n", "limits.build.usd: has no value, and must be a number"],
    ["grade:\n  runs: 2\n", "line 2: grade.runs: must be 1, or 3 or more"],
    ["network:\n  allow:\n    - host: a.org\n    - port: 80\n", "line 4: network.allow[1].host: is missing"],
    ["agent: native\nagent: native\n", "line 2: Map keys must be unique"],
    ["loop:\n\trounds: 3\n", "line 2: Tabs are not allowed"],
    ["agent:\u00A0native\nloop: {}\n", /line 1: .*The line reads: agent:<U\+00A0>native/],
    ["```yaml\nagent: native\n```\n", /line 1: .*The line reads: ```yaml/],
    [Buffer.from(CLEAN, "utf16le"), "line 1: this is not valid UTF-8"],
    ["agent: Native\n", 'agent: must be native or claude-code, not "Native"'],
    ["version: 2\n", "needs a newer harness"],
    ["checks: nowhere\n", "checks: there is no folder"],
    [Buffer.from(CLEAN, "latin1"), "line 1: this is not valid UTF-8"],
  ])("names what is wrong (%#)", (content, message) => expect(() => load(content)).toThrow(message));

  it("reports every problem at once", () => {
    expect(() => load("agnet: x\nloop: { rounds: 0 }\n")).toThrow(
      /line 2: loop.rounds.*\n.*line 1: agnet|line 1: agnet.*\n.*line 2: loop.rounds/,
    );
  });

  it("gives a config or a usage error for any text", () => {
    const piece = fc.oneof(
      fc.constantFrom("loop:", "\n", "  ", "rounds: ", "&a ", "*a", "[", "]", "{", "}", "<<: ", "!!binary ", ".nan"),
      fc.string(),
    );
    const holds = (pieces) => {
      try {
        return parseYaml(configSchema, pieces.join(""), "f").version === 1;
      } catch (error) {
        return error instanceof UsageError;
      }
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 12 }), holds), { seed: 3, numRuns: 500 });
    expect(holds(["loop: &a [*a]"])).toBe(true);
  });

  it("gives the house's settings while a feature is half written, and names that feature to whoever needs it", () => {
    const config = loadConfig(folderWith({ "features/cap/feature.yaml": "version: 1\n" }));
    expect(config.house.healthSeconds).toBe(90);
    expect(() => config.features).toThrow(/cap.feature\.yaml/);
    expect(() => config.house.ownFeatures).toThrow(UsageError);
  });

  it("has a template whose commented values are the defaults", () => {
    const template = readFileSync(bundled("harness/cli/harness.template.yaml"), "utf8");
    const uncommented = template.replace(/^# (?=(?!spec|checks)[a-z]+:| {2})/gm, "");
    expect(parseYaml(configSchema, uncommented, "template").house.engine).toBe("ssh://pi@heating.local");
    const { models, ...rest } = parseYaml(configSchema, uncommented.replace(/.*# for example\n/g, ""), "template");
    expect(configSchema.parse({})).toMatchObject({ ...rest, models: { default: { model: models.default.model } } });
  });
});

it.each(Object.entries(publishedSchemas()))("%s is up to date (`npm run schemas` writes it)", (name, text) => {
  expect(readFileSync(join(bundled("schemas"), name), "utf8")).toBe(text);
});
