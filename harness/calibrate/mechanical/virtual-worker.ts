/** The thread in which mutants of the bundled reference play scenarios in virtual time. `VirtualThread` starts it. */
import { isDeepStrictEqual } from "node:util";
import { parentPort } from "node:worker_threads";
import { messageOf } from "../../errors.ts";
import { treeOf } from "../../ledger/tree.ts";
import type { Scenario } from "../../scenario/format.ts";
import { bundledReference, type Core, loadCore } from "../virtual/core.ts";
import { playVirtually } from "../virtual/play.ts";
import { answersTo, type CoreCall, recording } from "./core-calls.ts";

/** The original's run of a scenario: the calls to its core as JSON, and a digest of its answers. */
interface OriginalRun {
  readonly kind: "recorded";
  readonly calls: string;
  readonly answers: string;
}

export interface VirtualRequest {
  readonly scenario: Scenario;
  /** Without a mutant, the original plays, and is recorded. `files` has the texts of the files that differ. */
  readonly mutant?: { readonly files: Record<string, string>; readonly original: OriginalRun };
}

export type VirtualResult =
  | OriginalRun
  /** The mutant does just what the original does, or else something that the spec model allows as well. */
  | { readonly kind: "same" | "allowed" }
  | { readonly kind: "faulty"; readonly reason: string; readonly clauses: readonly string[] }
  | { readonly kind: "invalid"; readonly reason: string };

const reference = bundledReference();
const originalCore = loadCore(reference);
let latest = { files: {}, core: originalCore };

async function play({ scenario, mutant }: VirtualRequest): Promise<VirtualResult> {
  if (!mutant) {
    const calls: CoreCall[] = [];
    const result = await judge(scenario, recording(originalCore, calls));
    if (result.kind !== "allowed") return result;
    return { kind: "recorded", calls: JSON.stringify(calls), answers: answersTo(calls, originalCore) };
  }
  const { files } = mutant;
  if (!isDeepStrictEqual(files, latest.files)) {
    latest = { files, core: loadCore(new Map([...reference, ...treeOf(files)])) };
  }
  return answersAlike(latest.core, mutant) ? { kind: "same" } : judge(scenario, latest.core);
}

function answersAlike(core: Core, { files, original }: NonNullable<VirtualRequest["mutant"]>): boolean {
  const calls: CoreCall[] = JSON.parse(original.calls);
  const isOfParser = Object.keys(files).every((file) => file.startsWith("src/config/"));
  const configsOf = (reader: Core): unknown[] =>
    calls.flatMap((call) => (call[0] === "parseConfig" ? reader.parseConfig(call[1]) : []));
  try {
    if (isOfParser && isDeepStrictEqual(configsOf(core), configsOf(originalCore))) return true;
    return answersTo(calls, core) === original.answers;
  } catch {
    // The mutant's own run may not lead to the call that threw.
    return false;
  }
}

async function judge(scenario: Scenario, core: Core): Promise<VirtualResult> {
  const { violation } = await playVirtually(scenario, { core });
  if (!violation) return { kind: "allowed" };
  const { clauses, subject, allowed, seen } = violation;
  return { kind: "faulty", clauses, reason: `By ${clauses.join(", ")}, for ${subject}: ${allowed}; seen: ${seen}` };
}

function resultOfError(error: unknown): VirtualResult {
  const isFromEsbuild = error instanceof Error && "errors" in error && "warnings" in error;
  return isFromEsbuild
    ? { kind: "invalid", reason: "It does not compile." }
    : { kind: "faulty", clauses: [], reason: `It throws: ${messageOf(error)}` };
}

parentPort?.on("message", async (request: VirtualRequest) => {
  parentPort?.postMessage(await play(request).catch(resultOfError));
});
parentPort?.postMessage("ready");
