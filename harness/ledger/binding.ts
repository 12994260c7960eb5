import { digestOf } from "./digest.ts";
import type { Digest } from "./events.ts";
import type { Binding } from "./house-events.ts";

/** The same whatever the order of the keys. */
export function recipeDigest(recipe: Readonly<Record<string, string | undefined>> = {}): Digest {
  return digestOf(JSON.stringify(recipe, Object.keys(recipe).sort()));
}

export function approvalDigest({ tree, recipe, grade, soak, house }: Binding): Digest {
  return digestOf(JSON.stringify(["approval", 1, tree, recipe, grade, soak, house]));
}
