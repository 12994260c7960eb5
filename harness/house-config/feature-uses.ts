/** Which features a house config uses. It uses one by setting any of its keys to something other than the default. */
import type { InputDescription } from "../../sim-devices/description.ts";
import type { FeatureDeclaration, KeyDeclaration, KeyPlace } from "../features/declaration.ts";
import { parseDuration } from "./duration.ts";
import { isDefault, keysAt, widensCoreKey } from "./feature-keys.ts";
import type { LabelledConfig } from "./schema.ts";

type Path = readonly (string | number)[];
type Keys = Record<string, unknown>;

/** One key of a feature, where a config sets it. */
export interface KeyUse {
  readonly feature: FeatureDeclaration;
  readonly declared: KeyDeclaration;
  readonly path: Path;
  readonly value: unknown;
}

interface ConfigSection {
  readonly places: readonly KeyPlace[];
  readonly path: Path;
  readonly keys: object | undefined;
}

/**
 * Lists the features' keys in a freshly parsed config. It deletes those that only repeat their default, so that a
 * controller without the feature still accepts the config.
 */
export function takeKeyUses(file: LabelledConfig, features: readonly FeatureDeclaration[]): KeyUse[] {
  const uses: KeyUse[] = [];
  for (const { places, path, keys = {} } of sectionsOf(file)) {
    for (const feature of features) {
      for (const [name, declared] of keysAt(feature, places)) {
        const value = Object.hasOwn(keys, name) ? (keys as Keys)[name] : undefined;
        if (value === undefined || (widensCoreKey(declared) && !Array.isArray(value))) continue;
        // A zone may set a setting back to its default, against the house's `defaults`.
        const overrules = places.includes("zone") && Object.hasOwn(file.defaults ?? {}, name);
        if (isDefault(declared, value) && !overrules) delete (keys as Keys)[name];
        else uses.push({ feature, declared, path: [...path, name], value });
      }
    }
  }
  return uses;
}

/** The publishers that a key's value stands for. */
export function inputsOf({ declared, value }: Pick<KeyUse, "declared" | "value">): InputDescription[] {
  if (value === undefined) return [];
  if (declared.type === "input") {
    return [{ topic: String(value), samples: declared.samples, everyMs: parseDuration(declared.every) }];
  }
  if (declared.type === "list") {
    return (value as unknown[]).flatMap((item) => inputsOf({ declared: declared.of, value: item }));
  }
  if (declared.type !== "map") return [];
  return Object.entries(declared.keys).flatMap(([name, inner]) =>
    inputsOf({ declared: inner, value: (value as Keys)[name] }),
  );
}

function* sectionsOf(file: LabelledConfig): Generator<ConfigSection> {
  const ofItsKind = (sensor: ConfigSection): ConfigSection => ({
    ...sensor,
    places: [...sensor.places, sensor.keys && "topic" in sensor.keys ? "plainSensor" : "shellySensor"],
  });
  yield { places: ["house"], path: [], keys: file };
  yield { places: ["setting"], path: ["defaults"], keys: file.defaults };
  for (const [index, zone] of file.zones.entries()) {
    const path = ["zones", index];
    const each = (places: readonly KeyPlace[], key: string, value: object | undefined): ConfigSection[] =>
      Array.isArray(value)
        ? value.map((keys, position) => ({ places, path: [...path, key, position], keys }))
        : [{ places, path: [...path, key], keys: value }];
    yield { places: ["zone", "setting"], path, keys: zone };
    yield* each(["relay"], "relay", zone.relay);
    yield* each(["sensor"], "sensors", zone.sensors).map(ofItsKind);
    yield* each(["sensor"], "floor", zone.floor).map(ofItsKind);
    yield* each(["window"], "windows", zone.windows);
  }
}
