/** Sorts mechanical mutants into those that the spec model can tell from the original, and those that it cannot. */
import type { Check } from "../../checking/check.ts";
import { fileIn } from "../../ledger/tree.ts";
import type { Scenario } from "../../scenario/format.ts";
import type { MechanicalMutant } from "./mutants.ts";
import { VirtualThread } from "./virtual-thread.ts";
import type { VirtualResult } from "./virtual-worker.ts";

/** `check` is the first scenario that shows the fault. */
type Fault = Extract<VirtualResult, { kind: "faulty" }> & { readonly check: Check };

export type SiftResult =
  | Fault
  /** `differsIn` names a scenario in which it acts unlike the original, though within what the model allows. */
  | { readonly kind: "equivalent"; readonly differsIn: string | undefined }
  | { readonly kind: "invalid"; readonly reason: string };

export interface SiftedMutant {
  readonly mutant: MechanicalMutant;
  readonly result: SiftResult;
}

export interface SiftOptions {
  /** The scenarios, in the order in which they are tried. */
  readonly checks: readonly Check[];
  /** The sifting ends when it has found this many faulty mutants. */
  readonly wanted: number;
  readonly threads: number;
  readonly signal: AbortSignal;
  readonly onSifted?: (sifted: SiftedMutant) => void;
  /** Gets each scenario that is skipped because the original fails it, every time that it is skipped. */
  readonly onUnfair?: (check: Check) => void;
}

/** Sifts the shortest beginning of `mutants` that holds enough faulty ones, and returns it in the same order. */
export async function siftMutants(mutants: readonly MechanicalMutant[], options: SiftOptions): Promise<SiftedMutant[]> {
  const sifted: SiftedMutant[] = [];
  const originals = new Map<Scenario, Promise<VirtualResult>>();
  const waiting = mutants.entries();
  const failed = new AbortController();
  const signal = AbortSignal.any([options.signal, failed.signal]);
  // A mutant holds a place in the sample while it is sifted, so that the result does not depend on the threads' speed.
  let places = options.wanted;

  async function sift({ file, tree }: MechanicalMutant, thread: VirtualThread): Promise<SiftResult> {
    const files = { [file]: String(fileIn(tree, file)) };
    let differsIn: string | undefined;
    for (const check of options.checks) {
      const { scenario } = check;
      if (!scenario) continue;
      const playing = originals.get(scenario) ?? thread.play({ scenario }, signal);
      originals.set(scenario, playing);
      const original = await playing;
      // A scenario that the original fails proves nothing of a mutant.
      if (original.kind !== "recorded") {
        options.onUnfair?.(check);
        continue;
      }
      const result = await thread.play({ scenario, mutant: { files, original } }, signal);
      if (result.kind === "invalid") return result;
      if (result.kind === "faulty") return { ...result, check };
      if (result.kind === "allowed") differsIn ??= check.id;
    }
    return { kind: "equivalent", differsIn };
  }

  async function work(thread: VirtualThread): Promise<void> {
    while (places > 0) {
      const [index, mutant] = waiting.next().value ?? [];
      if (index === undefined || !mutant) return;
      places -= 1;
      const result = await sift(mutant, thread);
      if (result.kind !== "faulty") places += 1;
      sifted[index] = { mutant, result };
      options.onSifted?.({ mutant, result });
    }
  }

  const threads = Array.from({ length: options.threads }, () => new VirtualThread());
  await Promise.all(threads.map((thread) => work(thread).catch((error: unknown) => failed.abort(error))));
  await Promise.all(threads.map((thread) => thread.close()));
  signal.throwIfAborted();
  return sifted;
}
