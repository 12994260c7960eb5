/** A feature's `feature.yaml`: what it is, and the keys that it adds to the house config. It is data, and never code. */
import { z } from "zod";

/** Where in a house config a key may stand. A `setting` stands in `defaults` or in a zone, and a `relay` is a zone's. */
export const PLACES = ["house", "setting", "zone", "relay", "window", "sensor", "plainSensor", "shellySensor"] as const;
export type KeyPlace = (typeof PLACES)[number];

export type KeyDeclarations = Readonly<Record<string, KeyDeclaration>>;

export type KeyDeclaration = KeyType & {
  /** What the key means, for editors and for people. */
  readonly about?: string;
  /** Only for a key inside another. */
  readonly required?: boolean;
  /** What leaving the key out means. A house that sets the key to this does not use the feature. */
  readonly default?: string | number | boolean;
  /** The keys beside it that it takes the place of. */
  readonly replaces?: readonly string[];
};

/** A `sensor`, a `relay` and an `input` each stand for a device, which the testbed and `sim` make. */
export type KeyType =
  | { readonly type: "boolean" | "text" | "topic" | "time" | "days" | "path" | "relay" }
  | { readonly type: "number" | "whole" | "celsius"; readonly min: number; readonly max: number }
  | { readonly type: "duration"; readonly min: string; readonly max: string }
  | { readonly type: "choice"; readonly of: readonly string[] }
  | { readonly type: "list"; readonly of: KeyDeclaration; readonly min: number; readonly max: number }
  | { readonly type: "map" | "sensor"; readonly keys: KeyDeclarations }
  /** A topic on which something publishes. Its simulation sends the `samples` in turn, one `every` so long. */
  | { readonly type: "input"; readonly samples: readonly string[]; readonly every: string };

/** The core's clauses that a project's own feature may change: the target in force, and the choice of rule 5. */
const OPEN_CLAUSES = ["D1", "C1"] as const;
export type OpenClause = (typeof OPEN_CLAUSES)[number];

export const FEATURE_NAME = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;

const keyName = z.string().regex(/^[a-z][a-z0-9_]{0,39}$/, "must be lower-case letters, digits and _");
const duration = z.string().regex(/^\d+(\.\d+)?(ms|s|m|h)$/, "must be a duration such as 90s, 10m or 1.5h");
const sentence = z.string().min(1).max(300);

const common = {
  about: sentence.optional(),
  required: z.boolean().optional(),
  default: z.union([z.string(), z.number(), z.boolean()]).optional(),
  replaces: z.array(keyName).optional(),
};

const key: z.ZodType<KeyDeclaration> = z.lazy(() =>
  z.discriminatedUnion("type", [
    z.strictObject({ ...common, type: z.enum(["boolean", "text", "topic", "time", "days", "path", "relay"]) }),
    z.strictObject({ ...common, type: z.enum(["number", "whole", "celsius"]), min: z.number(), max: z.number() }),
    z.strictObject({ ...common, type: z.literal("duration"), min: duration, max: duration }),
    z.strictObject({ ...common, type: z.literal("choice"), of: z.array(z.string().min(1)).min(1) }),
    z.strictObject({ ...common, type: z.literal("list"), of: key, min: z.int().min(0), max: z.int().min(1).max(100) }),
    z.strictObject({ ...common, type: z.enum(["map", "sensor"]), keys: z.record(keyName, key) }),
    z.strictObject({
      ...common,
      type: z.literal("input"),
      samples: z.array(z.string().max(10_000)).min(1).max(100),
      every: duration,
    }),
  ]),
);

const openClause = z.enum(OPEN_CLAUSES, {
  error: ({ input }) => `a feature cannot change ${String(input)}, but only ${OPEN_CLAUSES.join(" and ")}`,
});

export const featureFileSchema = z.strictObject({
  version: z.literal(1, "must be 1; a later version needs a newer harness"),
  title: sentence.describe("What the feature is for, in a line."),
  everyBuild: z.boolean().optional().describe("Every new build is made for it, whether its house has the keys or not."),
  changes: z
    .array(openClause)
    .optional()
    .describe("What your own feature changes: D1, a room's target, which is the default; C1, whether it calls."),
  keys: z.partialRecord(z.enum(PLACES), z.record(keyName, key)).describe("The house config's new keys, by place."),
});

export const declarationSchema = featureFileSchema.extend({
  name: z.string().regex(FEATURE_NAME),
  /** The spec model knows the rules of a bundled feature. A project's own is judged by what its scenarios expect. */
  isOwn: z.boolean(),
});

/** A project's own feature adds settings and inputs. It cannot add a relay, or change what a key of the core means. */
export const ownFileSchema = featureFileSchema.omit({ everyBuild: true }).superRefine(({ keys }, context) => {
  const examine = (declared: KeyDeclaration, path: string[]): void => {
    const refuse = (message: string): void => context.addIssue({ code: "custom", path, message });
    if (declared.replaces) refuse("only a bundled feature can replace a key");
    if (declared.type === "relay") refuse("only a bundled feature can add a relay");
    if (declared.type === "sensor") refuse("only a bundled feature can add a sensor. Use an input for its topic");
    if (declared.type === "input") {
      if (declared.default !== undefined) refuse("an input has no default. Only a topic in the config is simulated");
      if (isUnderASecond(declared.every)) refuse("every must be 1s or more");
    }
    if (declared.type === "list") examine(declared.of, [...path, "of"]);
    if (declared.type !== "map") return;
    for (const [name, inner] of Object.entries(declared.keys)) examine(inner, [...path, "keys", name]);
  };
  for (const [place, declared] of Object.entries(keys)) {
    for (const [name, each] of Object.entries(declared)) examine(each, ["keys", place, name]);
  }
});

function isUnderASecond(time: string): boolean {
  const perSecond = time.endsWith("ms") ? 1000 : time.endsWith("s") ? 1 : time.endsWith("m") ? 1 / 60 : 1 / 3600;
  return Number.parseFloat(time) < perSecond;
}

/** All that reading a house config needs of a feature. It is plain JSON, so it can be stored with a house. */
export type FeatureDeclaration = z.output<typeof declarationSchema>;

export function changesOf({ changes = ["D1"] }: FeatureDeclaration): readonly OpenClause[] {
  return changes;
}
