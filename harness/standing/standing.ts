/** Whether a source may run, by the records alone. Every command that says so asks `standingOf`, which does no I/O. */
import { approvalDigest } from "../ledger/binding.ts";
import type { FeatureId } from "../ledger/events.ts";
import { namesOf } from "../ledger/features.ts";
import type { GradeRecord, Verdict } from "../ledger/grade-record.ts";
import { creationOf, currentTree, type EntryOf, eventsOf } from "../ledger/history.ts";
import { type LoopState, loopStateOf } from "../ledger/state.ts";
import { type Decision, decideApproval, decideDeploy, type PresentChecks, type TargetHouse } from "./approval.ts";
import { type BuildRecord, type Evidence, evidenceIn, isBlocker, weigh } from "./evidence.ts";
import { areSameChecks, featuresOption, requiredFeatures } from "./features.ts";
import { bestGrades } from "./grades.ts";

/** How far a build has come. `deployed` is what its record says; `harness house` asks the machine itself. */
export type State =
  | LoopState
  | Verdict
  | "unsafe"
  | "soak-failed"
  | "soaked"
  | "approved"
  | "deployed"
  | "rolled-back"
  | "retired"
  | "calibration"
  | "change";

/** What lies outside the build's own record. A caller that only describes a build may leave any of it out. */
export interface Surroundings {
  /** The evidence in every readable record, since the same source may have several. */
  readonly evidence?: readonly Evidence[];
  /** The ids of the records that cannot be read. */
  readonly damaged?: readonly string[];
  readonly house?: TargetHouse | undefined;
  readonly checks?: PresentChecks | undefined;
  /** Whether this user gave an approval. By default, every approval is taken to be theirs. */
  readonly isSealed?: (approval: EntryOf<"approval.given">) => boolean;
}

export interface Standing {
  readonly state: State;
  /** The features that are required of the source. All that follows is said of these. */
  readonly features: readonly string[];
  /** The grade that gives the source its verdict. */
  readonly grade: GradeRecord | undefined;
  /** The checks that accept the source have also rejected it. */
  readonly regraded: boolean;
  /** All that any record says for or against the source, oldest first, with what was set aside. */
  readonly evidence: readonly Evidence[];
  /** The evidence that bars the source. */
  readonly blockers: readonly Evidence[];
  /** The user's own approvals of the source, for whichever house config, oldest first. */
  readonly approvals: readonly EntryOf<"approval.given">[];
  readonly approve: Decision;
  readonly deploy: Decision;
}

export function standingOf(record: BuildRecord, surroundings: Surroundings = {}): Standing {
  const { id, entries } = record;
  const { damaged = [], house, checks, isSealed = () => true } = surroundings;
  const tree = currentTree(entries);
  const elsewhere = surroundings.evidence?.filter(({ build }) => build !== id) ?? [];
  const accepted = elsewhere.filter((each) => each.tree === tree && each.kind === "accepted" && !each.setAside);
  const acceptedFor = accepted.flatMap((each) => namesOf(each.features));
  const required = requiredFeatures(entries, house && (house.features ?? []), acceptedFor);
  const features = namesOf(required);
  const evidence = weigh([...evidenceIn(record), ...elsewhere], tree, features);
  const blockers = evidence.filter(isBlocker);
  const grades = bestGrades(entries, tree, undefined, features);
  const approvals = eventsOf(entries, "approval.given").filter(
    (given) => given.binding.tree === tree && given.digest === approvalDigest(given.binding) && isSealed(given),
  );
  const facts = {
    features,
    grade: grades.at(-1),
    regraded: isRegraded(grades, blockers),
    evidence,
    blockers,
    approvals,
  };

  let approve: Decision;
  let deploy: Decision;
  if (tree === undefined) {
    approve = deploy = { ok: false, reasons: [noSourceReason(record)] };
  } else if (blockers.length > 0) {
    approve = deploy = { ok: false, reasons: barredReasons(id, blockers, checks, required) };
  } else {
    const candidate = { ...record, tree, features: required, evidence, approvals, house, checks };
    approve = decideApproval(candidate);
    deploy = decideDeploy(candidate, approve);
  }
  // Another record's damage stops every build for now, but says nothing of how far this one has come.
  const state = stateOf(record, { ...facts, approve, deploy });
  if (damaged.length > 0 && blockers.length === 0) approve = deploy = { ok: false, reasons: damaged.map(damageReason) };
  return { ...facts, state, approve, deploy };
}

function isRegraded(grades: readonly GradeRecord[], blockers: readonly Evidence[]): boolean {
  const last = grades.at(-1);
  if (last?.verdict !== "accepted") return false;
  // `explore` plays scenarios that the grade did not, so its rejection does not contradict the grade.
  const rejections = [
    ...grades.filter(({ verdict }) => verdict === "rejected"),
    ...blockers.filter(({ explored }) => !explored),
  ];
  return rejections.some((rejection) => areSameChecks(rejection, last));
}

function stateOf({ entries }: BuildRecord, { grade, blockers, approve, deploy }: Omit<Standing, "state">): State {
  const { origin } = creationOf(entries);
  if (origin.kind === "calibration" || origin.kind === "change") return origin.kind;
  const deploys = eventsOf(entries, "deploy.finished");
  const releases = deploys.filter(({ outcome }) => outcome === "deployed").map(({ release }) => release);
  const retired = eventsOf(entries, "deploy.retired").map(({ release }) => release);
  // A blocker does not take a running controller out of the house.
  if (releases.some((release) => !retired.includes(release))) return "deployed";
  for (const kind of ["rejected", "soak-failed", "unsafe"] as const) {
    if (blockers.some((blocker) => blocker.kind === kind)) return kind;
  }
  if (deploy.ok && deploys.at(-1)?.outcome === "rolled-back") return "rolled-back";
  if (deploy.ok) return releases.length > 0 ? "retired" : "approved";
  if (approve.ok) return "soaked";
  return grade?.verdict ?? (origin.kind === "folder" ? "built" : loopStateOf(entries));
}

function barredReasons(
  id: string,
  blockers: readonly Evidence[],
  checks: PresentChecks | undefined,
  required: readonly FeatureId[],
): string[] {
  const texts = [...new Set(blockers.map(({ text }) => text))];
  if (blockers.every(({ features }) => features?.length)) {
    texts.push("It fails only in features, and is barred only where those are required of it.");
  }
  const option = featuresOption(required);
  const mendable = blockers.filter(({ isMendable }) => isMendable).map(({ build }) => build);
  const from = mendable.includes(id) ? id : mendable[0];
  const build = from === undefined ? `${id} --note FILE\`, with the failure in that file` : `${from} --mend\``;
  const change = `Change the source: \`harness build --from ${build}, or edit the copy that \`harness show ${id} --source DIR\` writes.`;
  const [first] = blockers;
  if (first && blockers.every(({ mayBeOfReference }) => mayBeOfReference)) {
    const again = `If a feature of yours or its reference.yaml is at fault, correct that and soak again: \`harness soak ${first.build}\`.`;
    return [...texts, `${again} Otherwise no soak can clear this. ${change}`];
  }
  if (blockers.some(({ kind }) => kind !== "rejected")) return [...texts, `No grade or soak can clear this. ${change}`];
  if (
    checks === undefined ||
    blockers.some((each) => areSameChecks(each, { ...checks, checksDigest: checks.digest }))
  ) {
    return [...texts, `Regrading with the same checks cannot clear this. ${change}`];
  }
  const steps = `${checks.calibrated ? "" : "`harness calibrate` first, then "}\`harness grade ${id}${option}\``;
  return [...texts, `The checks have changed since, so a new grade can clear this: ${steps}.`];
}

function noSourceReason({ id, entries }: BuildRecord): string {
  if (creationOf(entries).origin.kind === "change") return `It is a change. \`harness show ${id}\` names its builds.`;
  return loopStateOf(entries) === "broken" || creationOf(entries).origin.kind === "calibration"
    ? "It has no source. `harness build` makes a new build."
    : `It has no source yet. \`harness build --resume ${id}\` continues it.`;
}

function damageReason(id: string): string {
  return `The record of ${id} is damaged, and could hide a rejection. \`harness verify\` names the damage. Restore the record from a backup, or move it out of builds/ if you know that it holds nothing against this source.`;
}
