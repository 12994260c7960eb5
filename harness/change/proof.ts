/** Decides whether a checker's work may judge a build. All that it wrote is read as data, or runs in a sandbox. */
import { BuildChecker } from "../calibrate/build-checker.ts";
import { BuildRunner } from "../calibrate/build-runner.ts";
import type { CalibrationOptions } from "../calibrate/calibrate.ts";
import { calibrateFeatures, recordFeatureCalibration } from "../calibrate/features.ts";
import { type CalibrationProblem, checksWith } from "../calibrate/findings.ts";
import { readFeatureMutants, readReference } from "../calibrate/mutants.ts";
import type { Check } from "../checking/check.ts";
import { EnvironmentFault } from "../errors.ts";
import type { Feature } from "../features/folders.ts";
import { hasReference, referenceWith } from "../features/reference.ts";
import type { SuiteFeature } from "../grade/feature-checks.ts";
import { defaultJobs, scenarioJobs, startUpGate } from "../grade/play.ts";
import { featureChecksOf } from "../grade/scenarios.ts";
import { loadSuite } from "../grade/suite.ts";
import { readFolder } from "../ledger/folder.ts";
import { requireTree } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import { install, recipeOf } from "../soak/install.ts";
import { plural } from "../text.ts";
import { asKnownTo, checkProblems, requireCaught, versionKnownTo } from "./checks.ts";
import type { DraftedFeature } from "./draft.ts";
import type { RunningChange } from "./options.ts";
import { otherFeatures, withStaged } from "./staging.ts";
import { reading, requireSound } from "./unsound.ts";

export interface Proof {
  /** The feature's whole folder, with the record of its calibration. */
  readonly files: Tree;
  readonly checks: number;
  readonly mutants: number;
  readonly failedBefore: readonly string[];
}

interface ProofTask {
  readonly feature: DraftedFeature;
  /** The other features that the changed house needs. */
  readonly beside: readonly Feature[];
  readonly base: Ledger;
}

export class Prover {
  readonly #change: RunningChange;
  readonly #task: ProofTask;
  /** What the checker's own check has shown, by the files' digest, so that handing them in does not play it again. */
  readonly #calibrated = new Map<string, Proof>();

  constructor(change: RunningChange, task: ProofTask) {
    this.#change = change;
    this.#task = task;
  }

  /**
   * Throws an `Unsound` unless every check passes on the patched reference and catches a mutant. If `isFinal`, that
   * reference must also pass the checks of the core and the other features, and the earlier build must fail a scenario.
   * Throws an `EnvironmentFault` if the machine gives no answer.
   */
  prove(files: Tree, isFinal: boolean): Promise<Proof> {
    const { project } = this.#change;
    const { name } = this.#task.feature.declaration;
    return withStaged(name, files, async (staged) => {
      const read = <T>(reader: () => T | Promise<T>): Promise<T> => reading(reader, staged.folder);
      const suite = await read(() => loadSuite(project, [...this.#task.beside, staged]));
      const feature = suite.features.find((each) => each.name === name) as SuiteFeature;
      const mutants = await read(() => readFeatureMutants(feature));
      const plain = readReference(project.checks);
      const patched = await read(() => referenceWith([...otherFeatures(project.features, name), staged], plain));
      requireSound(checkProblems(feature, mutants, patched, suite));

      const options = this.#options(suite, plain);
      let proof = this.#calibrated.get(treeDigest(files));
      if (proof === undefined) {
        const [calibration] = await read(() => calibrateFeatures([{ feature }], options));
        if (calibration === undefined) throw new Error(`${name} was not calibrated.`);
        requireNone(calibration.problems);
        recordFeatureCalibration(calibration);
        const counts = { checks: feature.checks.length, mutants: mutants.length };
        proof = { files: readFolder(staged.folder), ...counts, failedBefore: [] };
        this.#calibrated.set(treeDigest(files), proof);
      }
      if (!isFinal) return proof;
      // Both mostly wait, so they run together. Neither may outlive the staged folder.
      const both = [
        this.#failedBefore(feature),
        this.#requireTheRest(feature, { ...options, reference: patched }),
      ] as const;
      await Promise.allSettled(both);
      const [failedBefore] = await Promise.all(both);
      return { ...proof, failedBefore };
    });
  }

  #options(suite: CalibrationOptions["suite"], reference: Tree): CalibrationOptions {
    const { provider, gateway, progress, signal } = this.#change;
    const jobs = { jobs: defaultJobs(provider.capacity), scenarioJobs: scenarioJobs(provider.capacity) };
    return { provider, gateway: async () => gateway, suite, reference, ...jobs, progress, signal };
  }

  /** A build that refuses the new keys would fail any scenario, so it plays them in a house without those keys. */
  async #failedBefore(feature: SuiteFeature): Promise<string[]> {
    const { project, provider, gateway, reader, progress, signal } = this.#change;
    const { base } = this.#task;
    const entries = await base.entries();
    const tree = await base.blobs.tree(requireTree(entries));
    const deps = { provider: async () => provider, gateway: async () => gateway, reader: async () => reader, signal };
    const installed = await install(tree, await recipeOf(base, tree, deps), deps, (event) => base.note(event));
    const scenarios = feature.checks.filter(({ scenario }) => scenario);
    const amended = project.features.find(({ declaration }) => declaration.name === feature.name);
    const earlier = amended && versionKnownTo(entries, amended);
    const played = scenarios.map((check) => asKnownTo(check, feature.name, earlier));
    const settings = { provider, signal, jobs: scenarioJobs(provider.capacity), gate: startUpGate(provider.capacity) };
    const results = await new BuildChecker({ ...installed, tree }, settings).byMajority(played);
    const { length } = checksWith("catch", results);
    progress.line(`The build from before the change fails ${length} of ${plural(played.length, "scenario")}`);
    return requireCaught(results);
  }

  /**
   * The corpus is left out, since it takes most of a grade's time, and a check with no answer is passed over. This
   * reference never goes to the house, and the build that does has to pass them all.
   */
  async #requireTheRest({ name }: SuiteFeature, options: CalibrationOptions): Promise<void> {
    const { suite, progress } = options;
    const unplayable = suite.features.flatMap((each) => (each.name === name || !hasReference(each) ? each.name : []));
    const isPlayable = ({ features = [] }: Check): boolean => !features.some((each) => unplayable.includes(each));
    const checks = [
      ...suite.checks.filter((check) => !check.coveredByCorpus),
      ...featureChecksOf(suite).filter(isPlayable),
    ];
    const results = await new BuildRunner(options).reference(checks, "screen");
    const passed = checksWith("pass", results).length;
    progress.line(
      `The patched reference passes ${passed} of ${plural(checks.length, "check")} of the core and the other features`,
    );
    requireSound(
      results.map(
        ({ check, result, reason }) =>
          result !== "pass" &&
          result !== "undecided" &&
          `Your reference fails ${check}, a check of the core or of another feature. ${reason}`,
      ),
    );
  }
}

/** A result that the machine could not give is never held against the checker. */
function requireNone(problems: readonly CalibrationProblem[]): void {
  requireSound(problems.map(({ kind, text }) => kind === "failed" && text));
  if (problems.length > 0) throw new EnvironmentFault(problems.map(({ text }) => text).join("\n"));
}
