/** Keeps the good results of calibrations, one file each, named by the digest of all that decided the result. */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Check } from "../../checking/check.ts";
import { codeOf, messageOf } from "../../errors.ts";
import type { Suite } from "../../grade/suite.ts";
import { jsonAs } from "../../json.ts";
import type { Builds } from "../../ledger/builds.ts";
import { digestOf } from "../../ledger/digest.ts";
import type { Digest } from "../../ledger/events.ts";
import type { SandboxProvider } from "../../sandbox/sandbox.ts";
import { COMES_ONLINE } from "../build-checker.ts";
import type { CheckResult, ResultKind } from "../check-result.ts";
import { digestEachCheck } from "./check-digests.ts";
import { digestHarness } from "./harness-digest.ts";

/** About eight full calibrations of the bundled checks. The oldest results beyond that are removed. */
const MOST_RESULTS = 10_000;

type BuildRole = "reference" | "variant" | "control" | "mutant";

interface GoodResult {
  readonly kinds: readonly ResultKind[];
  readonly needsVote: boolean;
}

const ONE_PASS: GoodResult = { kinds: ["pass"], needsVote: false };

/** The results that a calibration hopes for. Any other is played again, so that no mishap is ever remembered. */
const GOOD: Record<BuildRole, GoodResult> = {
  reference: { kinds: ["pass"], needsVote: true },
  variant: ONE_PASS,
  control: { kinds: ["catch", "other-failure"], needsVote: false },
  mutant: { kinds: ["catch"], needsVote: true },
};

function goodFor(role: BuildRole, check: Check): GoodResult {
  const needsOnePass = check === COMES_ONLINE || (role === "reference" && check.scenario !== undefined);
  return needsOnePass ? ONE_PASS : GOOD[role];
}

const keptSchema = z.object({
  result: z.enum(["pass", "catch", "other-failure"]),
  reason: z.string().optional(),
  isModelled: z.boolean(),
});

export interface StoredBuild {
  readonly role: BuildRole;
  /** Whatever decides what gets installed and run, as JSON. */
  readonly identity: unknown;
  /** Whether the spec model judges its runs. A pass under the model also holds without it, but not the reverse. */
  readonly isModelled: boolean;
}

/** The store's view of one build. */
export interface KeptResults {
  /** Returns the results that are kept of these checks. */
  recall(checks: readonly Check[]): CheckResult[];
  /** Keeps the result if it is good and settled. Otherwise it removes what is kept of that check. */
  offer(check: Check, result: CheckResult, isVoted: boolean): void;
}

interface StoreOptions {
  readonly builds: Builds;
  /** Whether to disregard what earlier calibrations kept. What is played again replaces it. */
  readonly fresh: boolean;
  readonly suite: Pick<Suite, "checksFolder" | "checks" | "corpus">;
  readonly provider: Pick<SandboxProvider, "kind" | "toolchain">;
}

/** It is only a cache: a file that is missing, damaged or cannot be written costs a run and nothing else. */
export class ResultStore {
  /** Why results could not be kept, if they could not. */
  fault: string | undefined;
  readonly #options: StoreOptions;
  readonly #folder: string;
  readonly #harness: Digest;
  readonly #checks: ReadonlyMap<Check, Digest>;
  readonly #written = new Set<string>();
  readonly #reused = new Set<string>();

  static async open(options: StoreOptions): Promise<ResultStore> {
    const [harness, checks] = await Promise.all([digestHarness(), digestEachCheck(options.suite)]);
    const store = new ResultStore(options, harness, checks.set(COMES_ONLINE, harness));
    await store.#prepareFolder().catch((error: unknown) => store.#noteFault(error));
    return store;
  }

  private constructor(options: StoreOptions, harness: Digest, checks: ReadonlyMap<Check, Digest>) {
    this.#options = options;
    this.#harness = harness;
    this.#checks = checks;
    this.#folder = join(options.builds.folder, ".calibration");
  }

  /** How many results of checks came from earlier calibrations. */
  get reused(): number {
    return this.#reused.size;
  }

  of({ role, identity, isModelled }: StoredBuild): KeptResults {
    const { fresh, provider } = this.#options;
    const context = JSON.stringify([this.#harness, provider.kind, provider.toolchain.id, role, identity]);
    const fileOf = (check: Check): string | undefined =>
      this.#checks.has(check) ? join(this.#folder, digestOf(context + this.#checks.get(check))) : undefined;

    const recall = (check: Check): CheckResult[] => {
      const file = fileOf(check);
      if (!file) return [];
      const isNew = this.#written.has(file);
      const kept = fresh && !isNew ? undefined : read(file);
      if (!kept || !goodFor(role, check).kinds.includes(kept.result) || (isModelled && !kept.isModelled)) {
        // It is removed before it is played again, so that it cannot outlive a run that contradicts it.
        this.#remove(file);
        return [];
      }
      if (!isNew && check !== COMES_ONLINE) this.#reused.add(file);
      return [{ check: check.id, result: kept.result, reason: kept.reason }];
    };
    return {
      recall: (checks) => checks.flatMap(recall),
      offer: (check, { result, reason }, isVoted) => {
        const [file, { kinds, needsVote }] = [fileOf(check), goodFor(role, check)];
        if (!file) return;
        if (!kinds.includes(result) || (needsVote && !isVoted)) return this.#remove(file);
        this.#written.add(file);
        this.#change(() => writeFileSync(file, JSON.stringify({ result, reason, isModelled })));
      },
    };
  }

  async #prepareFolder(): Promise<void> {
    const folder = this.#folder;
    await this.#options.builds.makeFolder();
    mkdirSync(folder, { recursive: true });
    const files = readdirSync(folder).map((name) => join(folder, name));
    const dated = files.map((file) => ({ file, atMs: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
    for (const { file } of dated.sort((a, b) => b.atMs - a.atMs).slice(MOST_RESULTS)) rmSync(file, { force: true });
  }

  #remove(file: string): void {
    this.#change(() => rmSync(file, { force: true, recursive: true }));
  }

  #change(change: () => void): void {
    try {
      change();
    } catch (error) {
      this.#noteFault(error);
    }
  }

  #noteFault(error: unknown): void {
    if (codeOf(error) === undefined) throw error;
    this.fault ??= messageOf(error);
  }
}

function read(file: string): z.infer<typeof keptSchema> | undefined {
  try {
    return jsonAs(keptSchema, readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}
