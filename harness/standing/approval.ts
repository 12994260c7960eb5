/** What a source that nothing bars still needs: a grade and a soak to be approved, and an approval to be deployed. */
import { approvalDigest, recipeDigest } from "../ledger/binding.ts";
import type { Digest, FeatureId } from "../ledger/events.ts";
import { madeFeatures, namesOf, projected } from "../ledger/features.ts";
import type { GradedFeature, GradeRecord } from "../ledger/grade-record.ts";
import { type EntryOf, eventsOf } from "../ledger/history.ts";
import type { Binding, SoakFinished } from "../ledger/house-events.ts";
import { hasRedaction, type Recipe, recipeSchema } from "../recipe/recipe.ts";
import { oneLine, plural } from "../text.ts";
import type { BuildRecord, Evidence } from "./evidence.ts";
import { areSameChecks, featureFlaws, featuresOption, OF_EVERY_BUILD, ungradableText } from "./features.ts";
import { failedToInstall, MIN_RUNS, shortfallsOf } from "./grades.ts";

const WHOLE_SOAK_DAYS = 3;

/** The house that a build is to run in. */
export interface TargetHouse {
  /** The digest of the house config. */
  readonly digest: Digest;
  readonly wiring: Digest;
  /** The digests of earlier configs with the same wiring. A soak by version 0.1.0 names only its config. */
  readonly earlierConfigs: readonly Digest[];
  /** The features that it uses. If an own one has no digest here, a grade for any version of it will do. */
  readonly features?: readonly FeatureId[];
}

/** The checks that `harness grade` would use now. */
export interface PresentChecks {
  readonly digest: Digest;
  readonly calibrated: boolean;
  readonly features?: readonly GradedFeature[];
  /** The spec model does not apply to the project, so they can judge no feature. */
  readonly isCoreOnly?: boolean;
}

/** A source, with all that is known of it. Without a `house`, a soak or an approval for any house will do. */
export interface Candidate extends BuildRecord {
  readonly tree: Digest;
  /** What it has to be accepted for. */
  readonly features: readonly FeatureId[];
  readonly evidence: readonly Evidence[];
  /** The user's own approvals of this source, oldest first. */
  readonly approvals: readonly EntryOf<"approval.given">[];
  readonly house?: TargetHouse | undefined;
  readonly checks?: PresentChecks | undefined;
}

/** What an approval rests on. */
export interface ApprovalBasis {
  readonly digest: Digest;
  readonly binding: Binding;
  readonly recipe: Recipe;
  readonly grade: EntryOf<"grade.finished">;
  readonly soak: EntryOf<"soak.finished">;
}

/** The reasons of a refusal end with the step to take next. */
export type Decision =
  ({ readonly ok: true } & ApprovalBasis) | { readonly ok: false; readonly reasons: readonly string[] };

export function decideApproval(candidate: Candidate): Decision {
  const { id, entries, tree, house } = candidate;
  const grades = eventsOf(entries, "grade.finished").filter(({ grade }) => grade.tree === tree);
  const grade = grades.findLast((entry) => gradeFlaws(entry.grade, candidate).length === 0);
  const soaks = eventsOf(entries, "soak.finished").filter((soak) => soak.tree === tree);
  const soak = soaks.findLast((entry) => soakFlaws(entry, grade?.grade, candidate).length === 0);
  if (grade && soak) return basisOf(grade, soak, house?.digest ?? soak.house);

  if (!grade && candidate.checks?.isCoreOnly && candidate.features.length > 0) {
    return { ok: false, reasons: [ungradableText(namesOf(candidate.features))] };
  }
  const reasons = grade ? [] : [gradeAdvice(grades.at(-1)?.grade, candidate)];
  if (soak === undefined) {
    const last = soaks.at(-1);
    const problem = last
      ? `Its last soak ${soakFlaws(last, grade?.grade, candidate).join(", and ")}.`
      : "It has no soak.";
    reasons.push(`${problem} It needs a whole, passed one of this house: \`harness soak ${id}\`.`);
  }
  return { ok: false, reasons };
}

/** An approval holds for the grade and the soak that it binds, even where a new approval would need more of them. */
export function decideDeploy(candidate: Candidate, approvable: Decision): Decision {
  const { id, entries, evidence, approvals, house } = candidate;
  const refusal = (problem: string): Decision => ({
    ok: false,
    reasons: approvable.ok
      ? [`${problem} Run \`harness approve ${id}\`.`]
      : [problem, ...approvable.reasons, `Then run \`harness approve ${id}\`.`],
  });
  const approval = approvals.findLast(({ binding }) => house === undefined || binding.house === house.digest);
  if (approval === undefined) {
    const isSameWiring = approvable.ok && approvals.some(({ binding }) => binding.soak === approvable.binding.soak);
    const shortWay = " New targets or schedules for the running build need only `harness house apply`.";
    return refusal(`${whyUnapproved(candidate)}${isSameWiring ? shortWay : ""}`);
  }
  if (evidence.some(({ overturned, at }) => overturned && at > approval.at)) {
    return refusal("Since its approval it has been rejected, and then accepted by other checks.");
  }
  const grade = eventsOf(entries, "grade.finished").find(({ hash }) => hash === approval.binding.grade);
  const soak = eventsOf(entries, "soak.finished").find(({ hash }) => hash === approval.binding.soak);
  const [lack] = grade ? featureFlaws(grade.grade, house?.features ?? []) : [];
  if (lack) return refusal(`The grade that was approved ${lack}.`);
  const basis = grade && soak && basisOf(grade, soak, approval.binding.house);
  // A deploy runs every command but Test.
  if (basis && hasRedaction({ ...basis.recipe, test: "" })) {
    return refusal("A password was blanked from the commands that were approved, so they cannot be run.");
  }
  if (basis?.digest === approval.digest) return basis;
  return refusal("Its approval does not match its source, recipe, grade and soak.");
}

function basisOf(grade: ApprovalBasis["grade"], soak: ApprovalBasis["soak"], house: Digest): Decision & ApprovalBasis {
  const recipe = recipeSchema.parse(grade.grade.recipe);
  const binding = { tree: grade.grade.tree, recipe: recipeDigest(recipe), grade: grade.hash, soak: soak.hash, house };
  return { ok: true, digest: approvalDigest(binding), binding, recipe, grade, soak };
}

function gradeFlaws(whole: GradeRecord, { evidence, features }: Candidate): string[] {
  const grade = projected(whole, namesOf(features));
  const isAccepted = grade.verdict === "accepted";
  const isRegraded = evidence.some((each) => each.overturned && areSameChecks(each, grade));
  return [
    !isAccepted &&
      (failedToInstall(grade) ? `failed to install (${oneLine(grade.reason, 200)})` : `is ${grade.verdict}`),
    ...shortfallsOf(grade),
    ...featureFlaws(grade, features),
    isAccepted && isRegraded && "was by checks that have also rejected it",
    isAccepted && !recipeSchema.safeParse(grade.recipe).success && "has no commands",
    hasRedaction(grade.recipe) && "is stored with a password blanked from its commands",
  ].filter((flaw) => flaw !== false);
}

function gradeAdvice(whole: GradeRecord | undefined, candidate: Candidate): string {
  const { id, checks, features } = candidate;
  const last = whole && projected(whole, namesOf(features));
  const problem = last ? `Its last grade ${gradeFlaws(last, candidate).join(", and ")}.` : "It has no grade.";
  const grade = `\`harness grade ${id}${featuresOption(features)}${last && last.runsPerCheck < MIN_RUNS ? ` --runs ${MIN_RUNS}` : ""}\``;
  const isCalibrated = checks?.calibrated ?? last?.calibrated ?? true;
  const steps = isCalibrated ? grade : `\`harness calibrate\` first, then ${grade}`;
  const uncovered = last?.uncovered.length ? ` No check covers ${last.uncovered.join(", ")}: add one beforehand.` : "";
  const mend = last?.verdict === "rejected" ? " If that rejects it too, the source has to change." : "";
  return `${problem} It needs a full, accepted one: ${steps}.${uncovered}${mend}${buildAdvice(last, candidate)}`;
}

/** A grade cannot give a source a feature that it lacks. */
function buildAdvice(last: GradeRecord | undefined, { id, entries, features }: Candidate): string {
  const made = madeFeatures(entries);
  const lacking = namesOf(features).filter((name) => !(made ?? namesOf(last?.features)).includes(name));
  if (lacking.length === 0 || (!made && !last)) return "";
  const doubt = made
    ? `It was not built for ${lacking.join(", ")}, so expect to need`
    : "If the source lacks a feature, it needs";
  return ` ${doubt} a new build: \`harness build --from ${id}${featuresOption(features)}\`.`;
}

function soakFlaws(soak: SoakFinished, grade: GradeRecord | undefined, { house, features }: Candidate): string[] {
  // The wiring shows a house's own features, but not those that a later grade has made required.
  const untried = namesOf(features).filter((name) => OF_EVERY_BUILD.includes(name) && !soak.features?.includes(name));
  const hasOtherCommands = grade ? recipeDigest(soak.recipe) !== recipeDigest(grade.recipe) : hasRedaction(soak.recipe);
  return [
    soak.outcome !== "passed" && (soak.outcome === "failed" ? "failed by accident" : "is undecided"),
    soak.sandbox !== "docker" && "ran outside Docker",
    hasOtherCommands && "ran other commands than were graded",
    soak.days < WHOLE_SOAK_DAYS && `simulated ${plural(soak.days, "day")} of the ${WHOLE_SOAK_DAYS} that are needed`,
    untried.length > 0 && `was without ${untried.join(", ")}`,
    house !== undefined && houseFlaw(soak, house),
  ].filter((flaw) => flaw !== false);
}

function houseFlaw(soak: SoakFinished, { digest, wiring, earlierConfigs }: TargetHouse): string | false {
  if (soak.house === digest || soak.wiring === wiring || earlierConfigs.includes(soak.house)) return false;
  return soak.wiring
    ? "was of a house with other wiring"
    : "was of another house config, whose wiring is not on record";
}

function whyUnapproved({ entries, tree, approvals }: Candidate): string {
  if (approvals.length > 0) return "The house config has changed since its approval.";
  const last = eventsOf(entries, "approval.given").at(-1);
  if (last === undefined) return "This source has not been approved.";
  if (last.binding.tree !== tree) return "Its source has changed since its approval.";
  return "The approval in its record was not given by this user on this machine.";
}
