/** Turns the keys that features declare into schemas, and adds them to the sections of a house config. */
import { z } from "zod";
import { UsageError } from "../errors.ts";
import type { FeatureDeclaration, KeyDeclaration, KeyDeclarations, KeyPlace } from "../features/declaration.ts";
import { parseDuration } from "./duration.ts";
import * as value from "./values.ts";

type Shape = Readonly<Record<string, z.ZodType>>;

/** The schemas of a zone's relay and of a sensor, which have features' keys themselves. */
export interface DeviceSchemas {
  relay(): z.ZodType;
  sensor(more: Shape): z.ZodType;
}

/** A default is never a device. */
const NO_DEVICES: DeviceSchemas = { relay: z.never, sensor: () => z.never() };

/** Makes the schema of one section. Its type shows the core's keys alone. No feature may declare a `reserved` key. */
export type SectionMaker = <Core extends Shape>(
  places: readonly KeyPlace[],
  core: Core,
  reserved?: readonly string[],
) => z.ZodObject<Core>;

/** Making a section throws a `UsageError` if a feature declares a key that is taken, has an empty range or a bad default. */
export function sectionMaker(features: readonly FeatureDeclaration[], devices: DeviceSchemas): SectionMaker {
  return <Core extends Shape>(places: readonly KeyPlace[], core: Core, reserved: readonly string[] = []) => {
    const shape: Record<string, z.ZodType> = { ...core };
    const owners = new Map([...Object.keys(core), ...reserved].map((name) => [name, "the harness"]));
    const replacing: [string, readonly string[]][] = [];
    for (const feature of features) {
      for (const [name, declared] of keysAt(feature, places)) {
        const refusal = (problem: string, key = name): UsageError =>
          new UsageError(`The feature ${feature.name} declares the key ${key}, ${problem}`);
        const widened = widensCoreKey(declared) ? core[name] : undefined;
        if (owners.has(name) && !widened) throw refusal(`which ${owners.get(name)} has already. Rename the key.`);
        if (hasEmptyRange(declared)) throw refusal("whose min is above its max.");
        owners.set(name, `the feature ${feature.name}`);
        for (const [key, each] of withDefaults(name, declared)) {
          const [issue] = schemaOf(each, NO_DEVICES).safeParse(each.default).error?.issues ?? [];
          if (issue) throw refusal(`whose default ${issue.message}.`, key);
        }
        const schema = schemaOf(declared, devices);
        shape[name] = widened ? oneOrSeveral(widened, schema) : described(schema.optional(), declared);
        if (declared.replaces) replacing.push([name, declared.replaces]);
      }
    }
    return withReplacements(shape, replacing) as z.ZodObject<Core>;
  };
}

export function keysAt({ keys }: FeatureDeclaration, places: readonly KeyPlace[]): [string, KeyDeclaration][] {
  return places.flatMap((place) => Object.entries(keys[place] ?? {}));
}

/** Whether it allows a list of relays where the core has one. */
export function widensCoreKey(declared: KeyDeclaration): boolean {
  return declared.type === "list" && declared.of.type === "relay";
}

/** Whether a parsed value means the same as leaving its key out, however either of them was spelt. */
export function isDefault(declared: KeyDeclaration, given: unknown): boolean {
  if (declared.default === undefined) return false;
  const fallback = schemaOf(declared, NO_DEVICES).parse(declared.default);
  if (declared.type === "duration") return parseDuration(String(given)) === parseDuration(String(fallback));
  return JSON.stringify(given) === JSON.stringify(fallback);
}

/** Those of a key and the keys inside it that have a default, by their dotted names. */
function withDefaults(name: string, declared: KeyDeclaration): [string, KeyDeclaration][] {
  const inner = "keys" in declared ? Object.entries(declared.keys) : [];
  const found = inner.flatMap(([key, each]) => withDefaults(`${name}.${key}`, each));
  if (declared.type === "list") found.push(...withDefaults(name, declared.of));
  return declared.default === undefined ? found : [[name, declared], ...found];
}

function hasEmptyRange(declared: KeyDeclaration): boolean {
  if (declared.type === "duration") return parseDuration(declared.min) > parseDuration(declared.max);
  if ("min" in declared && declared.min > declared.max) return true;
  if (declared.type === "list") return hasEmptyRange(declared.of);
  return "keys" in declared && Object.values(declared.keys).some(hasEmptyRange);
}

/** A list of one becomes its item, which a controller without the feature accepts too. */
function oneOrSeveral(one: z.ZodType, several: z.ZodType): z.ZodType {
  return z.union([
    one,
    several.transform((list) => ((list as unknown[]).length === 1 ? (list as unknown[])[0] : list)),
  ]);
}

/** A required key that another can replace is required only where that other is missing. */
function withReplacements(shape: Shape, replacing: readonly [string, readonly string[]][]): z.ZodObject {
  const replaced = replacing.flatMap(([, names]) => names);
  const required = Object.entries(shape).filter(
    ([name, schema]) => replaced.includes(name) && !schema.safeParse(undefined).success,
  );
  const section = z.strictObject({
    ...shape,
    ...Object.fromEntries(required.map(([name, schema]) => [name, schema.optional()])),
  });
  if (replacing.length === 0) return section;
  const examine = (keys: Readonly<Record<string, unknown>>, context: z.RefinementCtx): void => {
    const given = replacing.filter(([name]) => name in keys);
    for (const [name, others] of given) {
      for (const other of others.filter((each) => each in keys)) {
        context.addIssue({ code: "custom", path: [name], message: `takes the place of ${other}. Remove one of them` });
      }
    }
    for (const [name] of required) {
      if (name in keys || given.some(([, others]) => others.includes(name))) continue;
      context.addIssue({ code: "custom", path: [name], message: "is missing" });
    }
  };
  return section.superRefine(examine, { when: ({ value }) => value?.constructor === Object });
}

function described(schema: z.ZodType, { about, default: fallback }: KeyDeclaration): z.ZodType {
  return schema.meta({ ...(about && { description: about }), ...(fallback !== undefined && { default: fallback }) });
}

function shapeOf(keys: KeyDeclarations, devices: DeviceSchemas): Shape {
  return Object.fromEntries(
    Object.entries(keys).map(([name, declared]) => {
      const schema = schemaOf(declared, devices);
      return [name, described(declared.required ? schema : schema.optional(), declared)];
    }),
  );
}

function schemaOf(declared: KeyDeclaration, devices: DeviceSchemas): z.ZodType {
  switch (declared.type) {
    case "boolean":
      return value.flag;
    case "text":
      return value.text;
    case "days":
      return value.days;
    case "path":
      return value.path;
    case "topic":
    case "input":
      return value.topic;
    case "time":
      return value.endTime;
    case "number":
      return value.number(declared.min, declared.max);
    case "whole":
      return value.whole(declared.min, declared.max);
    case "celsius":
      return value.celsius(declared.min, declared.max);
    case "duration":
      return value.duration(declared.min, declared.max);
    case "choice":
      return z.enum(declared.of, `must be ${declared.of.join(" or ")}`);
    case "list": {
      const error = `must be a list of ${declared.min} to ${declared.max}`;
      const list = z.array(schemaOf(declared.of, devices), error).min(declared.min, error).max(declared.max, error);
      return widensCoreKey(declared) ? list : value.list(list);
    }
    case "map":
      return z.strictObject(shapeOf(declared.keys, devices));
    case "sensor":
      return devices.sensor(shapeOf(declared.keys, devices));
    case "relay":
      return devices.relay();
  }
}
