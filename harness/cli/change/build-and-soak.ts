/** The second half of a change: an accepted build, its soak beside the earlier one, and the edit of the person's files. */
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { budgetOf, readingsOf, recordsOf } from "../../change/budget.ts";
import type { Draft } from "../../change/draft.ts";
import { draftFolder } from "../../change/draft-folder.ts";
import { changedHouse, installFeature, installHouse } from "../../change/install.ts";
import { otherFeatures, withStaged } from "../../change/staging.ts";
import type { Config } from "../../config.ts";
import { EnvironmentFault, UsageError } from "../../errors.ts";
import type { Feature } from "../../features/folders.ts";
import { foundAgainst } from "../../grade/found.ts";
import { grade } from "../../grade/grade.ts";
import { loadSuite, type Suite } from "../../grade/suite.ts";
import { type HouseFile, loadHouse } from "../../house-config/house-file.ts";
import { wiringDigest } from "../../house-config/wiring.ts";
import { changeStateOf } from "../../ledger/changes.ts";
import { digestOf, shortDigest } from "../../ledger/digest.ts";
import { gradedFeatures, isAmong, madeFeatures } from "../../ledger/features.ts";
import { creationOf, type EntryOf, eventsOf, requireTree } from "../../ledger/history.ts";
import type { SoakFinished } from "../../ledger/house-events.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { sum } from "../../lists.ts";
import { noteOn } from "../../mend/failures.ts";
import { usedUsd } from "../../mend/next-move.ts";
import type { Series } from "../../mend/series.ts";
import { readRecipe } from "../../recipe/read.ts";
import { readSummaries } from "../../report/records.ts";
import { recipeOf } from "../../soak/install.ts";
import { editedSince, referenceFor } from "../../soak/reference.ts";
import { soak } from "../../soak/soak.ts";
import type { Evidence } from "../../standing/evidence.ts";
import { gradedRecipe } from "../../standing/grades.ts";
import { standingOf } from "../../standing/standing.ts";
import { featuresToBuild } from "../features-flag.ts";
import { runSeries } from "../mending.ts";
import { sourceToBuildOn } from "../starting-point.ts";
import { gradeText } from "../views/grade.ts";
import { indented } from "../views/layout.ts";
import type { Workshop } from "./workshop.ts";

export type BuildEnding =
  | { readonly kind: "finished"; readonly build: string }
  | { readonly kind: "not-accepted"; readonly series: Series }
  /** The build is accepted, but failed a soak or broke an invariant. */
  | { readonly kind: "barred"; readonly build: string; readonly reason: string }
  /** A soak gave no answer. */
  | { readonly kind: "undecided"; readonly build: string; readonly reason: string };

interface Job {
  readonly workshop: Workshop;
  readonly change: Ledger;
  readonly base: Ledger;
  /** The project and the house as they will be once the change is done. */
  readonly config: Config;
  readonly house: HouseFile;
  readonly suite: Suite;
}

export async function buildAndSoak(workshop: Workshop, change: Ledger, draft: Draft): Promise<BuildEnding> {
  const { context, project, choices } = workshop;
  const { base: baseId, proof } = changeStateOf(await change.entries());
  const name = draft.feature?.declaration.name;
  const files = name !== undefined && proof ? await change.blobs.tree(proof.tree) : undefined;
  const base = await context.builds.find(baseId);
  const house = changedHouse(project, change.id, draft);

  async function carryOut(added: readonly Feature[]): Promise<BuildEnding> {
    const config = { ...choices.config, features: [...otherFeatures(project.features, name ?? ""), ...added] };
    const known = config.features.map(({ declaration }) => declaration.name);
    const kept = (madeFeatures(await base.entries()) ?? []).filter((each) => known.includes(each));
    const suite = await loadSuite(config, featuresToBuild(config, [...house.config.features, ...kept]));
    if (added.length > 0) requireReference(house, config, join(draftFolder(project, change.id), "spec.md"));
    const job = { workshop, change, base, config, house, suite };
    const accepted = added.length === 0 && (await baseWillDo(job)) ? base : await acceptedBuild(job);
    return "kind" in accepted ? accepted : soakBeside(job, accepted);
  }
  const ending = await (name && files ? withStaged(name, files, (feature) => carryOut([feature])) : carryOut([]));
  if (ending.kind !== "finished") return ending;

  // The person may have edited their config during the soak, so the edit is carried over once more.
  const { text } = changedHouse(project, change.id, draft);
  if (name && files) installFeature(project, change.id, name, files);
  installHouse(String(project.house.config), text);
  await change.append({ type: "change.finished", build: ending.build });
  return ending;
}

/**
 * The soak needs the reference with the edits of all the house's features. One that was installed since this change's
 * checks were proven may edit the same lines, and that has to show before a builder is paid.
 */
function requireReference(house: HouseFile, config: Config, specFile: string): void {
  try {
    referenceFor(house, config);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(
      "This change's edits of the reference do not fit those of your other features, so no build could be soaked. " +
        `${error.message}\nTo have the checks written again on top of those features, reword a sentence in ${specFile} and agree to it.`,
    );
  }
}

/** A change of settings needs no new build if the old one has the features. A grade is free, so it is tried first. */
async function baseWillDo(job: Job): Promise<boolean> {
  const { workshop, base, house, config } = job;
  const { context } = workshop;
  const needed = house.config.features;
  if ((await barOn(job, base)) !== undefined) return false;
  const entries = await base.entries();
  // A rejection for the new version of a feature would also bar a rollback to this build, so that grade is not tried.
  if (editedSince(entries, house, config.features).length > 0) return false;
  const isGraded = standingOf({ id: base.id, entries }).grade?.verdict === "accepted";
  if (isGraded && isAmong(needed, gradedFeatures(entries))) return true;
  if (!isAmong(needed, madeFeatures(entries) ?? needed)) return false;

  context.say(`\nGrading ${base.id}, which may do for the changed house as it is`);
  const made = madeFeatures(entries);
  const features = job.suite.features.filter(({ name }) => made?.includes(name) ?? true);
  const { builds, docker, progress, signal } = context;
  const digest = requireTree(entries);
  const record = await grade(await base.blobs.tree(digest), {
    ...{ ...docker, ...config.grade, ledger: base, reader: await context.reader(), progress, signal },
    suite: await loadSuite(config, features),
    found: await foundAgainst(builds, base.id, digest),
    budget: await budgetOf(builds, job.change, workshop.choices.capUsd),
  });
  context.say(indented(gradeText(base.id, record), "  "));
  if (record.verdict === "undecided") throw new EnvironmentFault(`The grade of ${base.id} gave no verdict.`);
  return record.verdict === "accepted";
}

/**
 * A dead end stops the change, and resuming it starts another series of builds. One that follows a failed soak starts from
 * that build, with the soak's reason. One that follows any other bar, or a mend which changed nothing, starts afresh.
 */
async function acceptedBuild(job: Job): Promise<Ledger | BuildEnding> {
  const { workshop, change, base, config, suite } = job;
  const { context, choices } = workshop;
  await workshop.resume(change);
  const loop = await workshop.loop(suite);
  const records = () => recordsOf(context.builds, change);
  const eventCount = async (): Promise<number> => sum(await records(), ({ length }) => length);
  const countAtStart = await eventCount();
  let next: { readonly from: Ledger; readonly note?: string; readonly after?: string } = { from: base };
  for (;;) {
    const { from, note, after } = next;
    const name = `${change.id}-${shortDigest(digestOf(JSON.stringify([suite.specDigest, loop.features, after])))}`;
    const others = (await records()).filter((entries) => creationOf(entries).series !== name);
    const start = async () => {
      context.say(`\nBuilding, from ${from.id}`);
      return { episode: change.id, from: { build: from.id, tree: await sourceToBuildOn(from, from.id), note } };
    };
    const capUsd = choices.capUsd - usedUsd([...others, await readingsOf(context.builds, change)]);
    const series = await runSeries(context, { config, suite, loop, name, start, capUsd });
    const isNews = (await eventCount()) > countAtStart;
    const last = series.builds.at(-1);
    if (last && isDeadEnd(series) && !isNews) {
      next = { from: base, after: last.id };
      continue;
    }
    if (series.ending !== "accepted" || last === undefined) return { kind: "not-accepted", series };
    const accepted = context.builds.open(last.id);
    const bar = await barOn(job, accepted);
    if (bar === undefined) return accepted;
    if (isNews) return { kind: "barred", build: last.id, reason: bar.text };
    const told = noteOn(bar);
    next = { from: told === undefined ? base : accepted, note: told, after: last.id };
  }
}

export function isDeadEnd({ ending }: Series): boolean {
  return ending === "unchanged" || ending === "no-source";
}

async function barOn({ workshop }: Job, build: Ledger): Promise<Evidence | undefined> {
  const { evidence } = await readSummaries(workshop.context.builds);
  return standingOf({ id: build.id, entries: await build.entries() }, { evidence }).blockers[0];
}

/** Schedules and targets are no part of the wiring, so only a soak since the agreement can show what the change does. */
export function soakWillDo(
  { outcome, compared, wiring, days, at }: EntryOf<"soak.finished">,
  wanted: { readonly wiring: string; readonly days: number; readonly agreedAt: string },
): boolean {
  const isOfChange = compared === true && wiring === wanted.wiring && at >= wanted.agreedAt;
  return outcome === "passed" && isOfChange && days >= wanted.days;
}

async function soakBeside(job: Job, build: Ledger): Promise<BuildEnding> {
  const { context, choices } = job.workshop;
  const agreedAt = eventsOf(await job.change.entries(), "change.agreed").at(-1)?.at ?? "";
  const wanted = { wiring: wiringDigest(job.house), days: choices.soak.days, agreedAt };
  const passed = eventsOf(await build.entries(), "soak.finished").find((each) => soakWillDo(each, wanted));
  if (!passed) context.say(`\nSoaking ${build.id} in the changed house, beside ${job.base.id} in the house as it was`);
  const { outcome, reason } = passed ?? (await newSoak(job, build));
  if (outcome === "passed") return { kind: "finished", build: build.id };
  return { kind: outcome === "failed" ? "barred" : "undecided", build: build.id, reason };
}

async function newSoak({ workshop, change, base, config, house }: Job, build: Ledger): Promise<SoakFinished> {
  const { context, choices, project } = workshop;
  const { docker, progress, signal } = context;
  const deps = { ...docker, reader: () => context.reader(), progress, signal };
  const entries = await base.entries();
  const tree = await base.blobs.tree(requireTree(entries));
  const budget = await budgetOf(context.builds, change, choices.capUsd);
  const recipe = gradedRecipe(entries)
    ? await recipeOf(base, tree, deps)
    : await readRecipe(tree, { ledger: base, reader: await context.reader(), budget, signal });
  const before = { tree, recipe, house: loadHouse(project.house), features: gradedFeatures(entries) };
  return soak(build, {
    ...deps,
    ...choices.soak,
    house: { ...house, name: "the changed house config" },
    project: config,
    isModelled: true,
    seed: randomInt(2 ** 31),
    before,
  });
}
