/** The checker's session: it writes a feature's checks, and implements the feature in a copy of the reference. */
import { join } from "node:path";
import { stringify } from "yaml";
import { readReference } from "../calibrate/mutants.ts";
import { CONFIGS_FILE, MUTANTS_FILE, SPEC_FILE, specFileOf } from "../features/files.ts";
import { FEATURE_FILE, type Feature } from "../features/folders.ts";
import { hasReference, REFERENCE_FILE, referenceFileSchema, referenceWith } from "../features/reference.ts";
import { loadSuite } from "../grade/suite.ts";
import { changeStateOf } from "../ledger/changes.ts";
import { readFolder } from "../ledger/folder.ts";
import { eventsOf } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { fileIn, type Tree, treeDigest, treeOf } from "../ledger/tree.ts";
import { oneLine, plural } from "../text.ts";
import { readYamlFile } from "../yaml-file.ts";
import { CHECK_LIMITS } from "./checks.ts";
import { type DraftedFeature, textIn } from "./draft.ts";
import { handIn } from "./hand-in.ts";
import type { Project, RunningChange } from "./options.ts";
import { prompt } from "./prompts.ts";
import { type Proof, Prover } from "./proof.ts";
import { editsBetween } from "./reference-edits.ts";
import { filesIn, otherFeatures } from "./staging.ts";

/** Where in its repository the checker writes. The rest is its copy of the reference. */
const WORK_FOLDER = "feature/";
const OBJECTION_FILE = `${WORK_FOLDER}objection.txt`;
const SCENARIO_PATH = /^scenarios\/[^./][^/]*\.yaml$/;

export interface CheckerTask {
  readonly feature: DraftedFeature;
  /** The features that the changed house uses. */
  readonly features: readonly string[];
  /** The build from before the change. */
  readonly base: Ledger;
}

/** Records the proven feature, or else the checker's objection to its clauses. */
export async function writeChecks(change: RunningChange, { feature, features, base }: CheckerTask): Promise<void> {
  const { ledger, project, progress } = change;
  const { name } = feature.declaration;
  const others = otherFeatures(project.features, name);
  const beside = others.filter(({ declaration }) => declaration.everyBuild || features.includes(declaration.name));
  const after = builtOn(project, feature);
  const plain = readReference(project.checks);
  const reference = referenceWith(after, plain);
  const prover = new Prover(change, { feature, beside, base });

  const entries = await ledger.entries();
  const restarts = [changeStateOf(entries).since, eventsOf(entries, "change.objected").at(-1)];
  const { spec } = await loadSuite(project, beside);
  const ownSpec = treeOf({ [specFileOf({ ...feature, folder: "" }).file]: textIn(feature.files, SPEC_FILE) });
  const result = await handIn<Proof | { objection: string }>(
    { ...change, spec: new Map([...spec, ...ownSpec]) },
    {
      role: "checker",
      afterSeq: Math.max(...restarts.map((event) => event?.seq ?? 0)),
      tree: startingTree(feature, feature.amends ? referenceWith([...after, feature.amends], plain) : reference),
      prompt: (check) =>
        prompt("checker", {
          name,
          check,
          maxScenarios: String(CHECK_LIMITS.scenarios),
          maxSeconds: String(CHECK_LIMITS.seconds),
          maxMutants: String(CHECK_LIMITS.mutants),
        }),
      async examine(tree, isFinal) {
        const objection = oneLine(String(fileIn(tree, OBJECTION_FILE) ?? ""), 3000);
        return objection === "" ? prover.prove(featureFolder(feature, tree, reference, after), isFinal) : { objection };
      },
    },
  );
  if ("objection" in result) return ledger.append({ type: "change.objected", ...result });

  const { files, ...counts } = result;
  const tree = await ledger.blobs.putTree(files);
  await ledger.append({ type: "change.proven", feature: treeDigest(feature.files), tree, ...counts });
  progress.line(`${ledger.id}  Proven: ${plural(counts.checks, "check")} and ${plural(counts.mutants, "mutant")}`);
}

/** A new feature's edits come after those of all the project's own. An amended one keeps its place among them. */
function builtOn({ features }: Project, { declaration, amends }: DraftedFeature): Feature[] {
  const own = otherFeatures(features, declaration.name).filter((each) => each.declaration.isOwn && hasReference(each));
  if (!amends || !hasReference(amends)) return own;
  const { after } = readYamlFile(referenceFileSchema, join(amends.folder, REFERENCE_FILE));
  return own.filter((each) => after.includes(each.declaration.name));
}

function startingTree({ files, amends }: DraftedFeature, reference: Tree): Tree {
  const given = [
    ...(amends ? filesIn(readFolder(amends.folder), isCheckFile) : []),
    ...filesIn(files, (path) => path === FEATURE_FILE),
  ];
  return new Map([...reference, ...given.map(([path, entry]) => [`${WORK_FOLDER}${path}`, entry] as const)]);
}

/** The keys and clauses are always the agreed ones, whatever the checker did to its copy of them. */
function featureFolder({ files }: DraftedFeature, work: Tree, reference: Tree, after: readonly Feature[]): Tree {
  const written = [...work].flatMap(([path, entry]) =>
    path.startsWith(WORK_FOLDER) ? [[path.slice(WORK_FOLDER.length), entry] as const] : [],
  );
  const edits = {
    version: 1,
    ...(after.length > 0 && { after: after.map(({ declaration }) => declaration.name) }),
    edits: editsBetween(reference, work),
  };
  const editsFile = treeOf({ [REFERENCE_FILE]: stringify(edits, { lineWidth: 0 }) });
  return new Map([...filesIn(new Map(written), isCheckFile), ...files, ...editsFile]);
}

function isCheckFile(path: string): boolean {
  return path === CONFIGS_FILE || path === MUTANTS_FILE || SCENARIO_PATH.test(path);
}
