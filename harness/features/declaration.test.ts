import { expect, it } from "vitest";
import { parseYaml, YamlError } from "../yaml-file.ts";
import { ownFileSchema } from "./declaration.ts";

const read = (keys) => parseYaml(ownFileSchema, `version: 1\ntitle: A\nkeys:\n  house: { ${keys} }`, "feature.yaml");

it.each([
  ["a: &a { type: map, keys: { b: *a } }", /^feature.yaml, line 4: \*a stands inside the value that it names/],
  ["a: { type: input, samples: [x], every: 0s }", /line 4: keys.house.a: every must be 1s or more/],
  ["a: { type: list, min: 1, max: 2, of: { type: input, samples: [x], every: 999ms } }", /a.of: every must be/],
  ["a: { type: map, keys: { b: { type: input, samples: [x], every: 1h, default: t } } }", /b: an input has no default/],
])("an own feature cannot declare %s", (keys, problem) => {
  expect(() => read(keys)).toThrow(YamlError);
  expect(() => read(keys)).toThrow(problem);
});

it("an own feature may repeat a key by an alias", () => {
  const { house } = read("a: &a { type: map, keys: { b: &a { type: input, samples: [x], every: 1s }, c: *a } }").keys;
  expect(house.a.keys.c).toEqual({ type: "input", samples: ["x"], every: "1s" });
});
