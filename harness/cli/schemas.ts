import { z } from "zod";
import { configsFileSchema } from "../checking/configs-check.ts";
import { configSchema } from "../config.ts";
import { featureFileSchema } from "../features/declaration.ts";
import { houseConfigJsonSchema } from "../house-config/house-file.ts";
import { scenarioShape } from "../scenario/format.ts";

/** The JSON Schemas of the files that users write, by file name. */
export function publishedSchemas(): Record<string, string> {
  const text = (schema: object): string => `${JSON.stringify(schema, null, 2)}\n`;
  return {
    "harness.schema.json": text({ title: "harness.yaml", ...z.toJSONSchema(configSchema, { io: "input" }) }),
    "feature.schema.json": text({ title: "feature.yaml", ...z.toJSONSchema(featureFileSchema, { io: "input" }) }),
    "configs.schema.json": text({ title: "configs.yaml", ...z.toJSONSchema(configsFileSchema, { io: "input" }) }),
    "scenario.schema.json": text({ title: "A scenario", ...z.toJSONSchema(scenarioShape, { io: "input" }) }),
    "house.schema.json": text({ title: "A heating controller's config", ...houseConfigJsonSchema() }),
  };
}
