/** Changes each unquoted value of a house config to what its writer meant, where YAML's own reading would silently differ. */
import { type Document, isPair, isScalar, isSeq, visit } from "yaml";
import type { FeatureDeclaration, KeyDeclaration, KeyPlace } from "../features/declaration.ts";

/** The core's keys whose values are text even if they look like a number, as in `name: 007` and `from: 7.30`. */
const TEXT_KEYS = ["name", "label", "shelly", "topic", "field", "from", "to"];
const TEXT_TYPES: readonly KeyDeclaration["type"][] = ["text", "topic", "input", "time", "choice"];

/** The keys that each place lies under. */
const PARENTS: Readonly<Record<KeyPlace, readonly string[]>> = {
  house: [""],
  setting: ["defaults", "zones"],
  zone: ["zones"],
  relay: ["relay"],
  window: ["windows"],
  sensor: ["sensors", "floor"],
  plainSensor: ["sensors", "floor"],
  shellySensor: ["sensors", "floor"],
};

export function restoreTypedText(document: Document, features: readonly FeatureDeclaration[]): void {
  const declared = features.flatMap(({ keys }) =>
    Object.entries(keys).flatMap(([place, atPlace]) =>
      PARENTS[place as KeyPlace].flatMap((parent) =>
        Object.entries(atPlace).flatMap(([name, each]) => textKeysOf(parent, name, each)),
      ),
    ),
  );
  visit(document, {
    Pair(_, { key, value }, above) {
      const parents = above.filter(isPair).map((pair) => nameOf(pair.key));
      const parent = parents.findLast((name) => name !== "<<") ?? "";
      if (!TEXT_KEYS.includes(nameOf(key)) && !declared.includes(`${parent}.${nameOf(key)}`)) return;
      for (const item of isSeq(value) ? value.items : [value]) {
        if (isScalar(item) && item.type === "PLAIN" && item.value !== null) item.value = item.source;
      }
    },
    // YAML takes curly quotes and no-break spaces for part of the value, which then matches no topic or payload.
    Scalar(key, scalar) {
      if (key === "key" || scalar.type !== "PLAIN" || typeof scalar.value !== "string") return;
      scalar.value = scalar.value.trim().replace(/^[“„‘‚]([^“”‘’]*)[”“’‘]$/, "$1");
    },
  });
}

/** Returns `PARENT.KEY` for the key if it holds text, or for each key inside it that does. */
function textKeysOf(parent: string, name: string, declared: KeyDeclaration): string[] {
  if (declared.type === "list") return textKeysOf(parent, name, declared.of);
  if ("keys" in declared)
    return Object.entries(declared.keys).flatMap(([inner, each]) => textKeysOf(name, inner, each));
  return TEXT_TYPES.includes(declared.type) ? [`${parent}.${name}`] : [];
}

function nameOf(key: unknown): string {
  return isScalar(key) ? (key.source ?? "") : "";
}
