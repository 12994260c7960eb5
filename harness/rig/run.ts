import type { RunRecord } from "../ledger/grade-record.ts";
import type { Tree } from "../ledger/tree.ts";
import type { Recipe } from "../recipe/recipe.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Check } from "./check.ts";
import type { Timeline } from "./timeline.ts";

/** Bounds how many start-ups, which are heavy on the CPU, happen at once across runs. */
export type Gate = <T>(work: () => Promise<T>) => Promise<T>;

export interface RunOptions {
  /** A fresh or reset `runtime` sandbox with the build installed. */
  readonly sandbox: Sandbox;
  readonly recipe: Recipe;
  readonly tree: Tree;
  readonly seed: number;
  readonly gate: Gate;
  readonly signal: AbortSignal;
}

export type Run = Omit<RunRecord, "timeline"> & { readonly timeline: Timeline; readonly starved: boolean };

export async function runCheck(_check: Check, _options: RunOptions): Promise<Run> {
  throw new Error("The rig cannot play checks yet.");
}
