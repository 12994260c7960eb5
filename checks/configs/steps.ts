/** A step is one change that makes a valid config invalid. */
import type { KeyPath, Mapping } from "./keys.ts";

export interface ConfigStep {
  readonly clause: string;
  readonly path: KeyPath;
  /** `undefined` removes the key. */
  readonly value: unknown;
  /** The name that must be reported. Where the spec names none, the config need only be refused. */
  readonly key?: string;
  /** Why the value is invalid, if that depends on other keys. */
  readonly because?: string;
  /** Other paths at which a controller may place the problem. */
  readonly alsoAt?: readonly KeyPath[];
  /** The step is taken in a house without a boiler. */
  readonly withoutBoiler?: boolean;
}

/** A valid config, and steps that can all be taken in it at once. */
export interface ConfigTrial {
  readonly valid: Mapping;
  readonly steps: readonly ConfigStep[];
}

/** A step that must be reported by the name of the key that it changes. */
export function stepAt(clause: string, path: KeyPath, value: unknown): ConfigStep {
  return { clause, path, value, key: String(path.at(-1)) };
}

export function configOf({ valid, steps }: ConfigTrial): Mapping {
  const config: Mapping = JSON.parse(JSON.stringify(valid));
  for (const { path, value } of steps) {
    const parent = path.slice(0, -1).reduce((mapping, key) => mapping[key] as Mapping, config);
    if (value === undefined) delete parent[String(path.at(-1))];
    else parent[String(path.at(-1))] = value;
  }
  if (steps.some(({ withoutBoiler }) => withoutBoiler)) delete config.boiler;
  return config;
}

/** Whether neither step undoes or hides the other. */
export function areIndependent(a: ConfigStep, b: ConfigStep): boolean {
  const hides = (one: ConfigStep, other: ConfigStep): boolean =>
    one.path.every((part, index) => other.path[index] === part) ||
    (one.withoutBoiler === true && other.path[0] === "boiler");
  return !hides(a, b) && !hides(b, a);
}

export function pathText(path: KeyPath): string {
  return path.map((part, index) => (typeof part === "number" ? `[${part}]` : index ? `.${part}` : part)).join("");
}

export function describeStep({ clause, path, value, because }: ConfigStep): string {
  const text = value === undefined ? "missing" : Number.isNaN(value) ? ".nan" : JSON.stringify(value);
  return `${pathText(path)} is ${text}${because ? `, ${because}` : ""} (${clause})`;
}
