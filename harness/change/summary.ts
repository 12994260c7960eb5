/** What a change was about, what it cost and what came of it, by the records alone. */
import type { Builds } from "../ledger/builds.ts";
import type { ChangeOutline } from "../ledger/change-events.ts";
import { type ChangeStage, changeStateOf, stageOf } from "../ledger/changes.ts";
import { callsOf, creationOf, eventsOf } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { spendUsd } from "../ledger/sessions.ts";
import { sum } from "../lists.ts";
import { differencesIn, type RoomDifference } from "../soak/differences.ts";
import { type State, standingOf } from "../standing/standing.ts";
import { readingsOf } from "./budget.ts";
import { buildsOf, changesLeadingTo } from "./records.ts";

export interface ChangeSummary {
  readonly id: string;
  readonly stage: ChangeStage;
  readonly wish: string;
  readonly answers: readonly string[];
  readonly outline: ChangeOutline | null;
  readonly proof: {
    readonly checks: number;
    readonly mutants: number;
    readonly failedBefore: readonly string[];
  } | null;
  /** The build from before the change, and the one that it ended with. */
  readonly base: string;
  readonly build: string | null;
  readonly builds: readonly { readonly id: string; readonly state: State; readonly costUsd: number }[];
  readonly scripted: boolean;
  /** What the author, the checker, the reader and all of the builds really spent. */
  readonly costUsd: number;
  readonly estimated: boolean;
  /** How each room fared in the soak, against the build from before. */
  readonly differences: readonly RoomDifference[];
}

export async function summariseChange(builds: Builds, change: Ledger): Promise<ChangeSummary> {
  const entries = await change.entries();
  const state = changeStateOf(entries);
  const { id, wish, answers, base, draft, proof, finished } = state;
  const made = await buildsOf(builds, id);
  const records = [entries, ...made.map((build) => build.entries), await readingsOf(builds, change)];
  return {
    id,
    stage: stageOf(state),
    wish,
    answers,
    outline: draft?.outline ?? null,
    proof: proof ? { checks: proof.checks, mutants: proof.mutants, failedBefore: proof.failedBefore } : null,
    base,
    build: finished?.build ?? null,
    builds: made.map(({ ledger: { id }, entries }) => ({
      id,
      state: standingOf({ id, entries }).state,
      costUsd: spendUsd(entries),
    })),
    scripted: creationOf(entries).scripted,
    costUsd: sum(records, spendUsd),
    estimated: records.some((each) => callsOf(each).some(({ estimated, scripted }) => estimated && !scripted)),
    differences: finished ? await differencesOf(builds, finished.build, creationOf(entries).at, finished.at) : [],
  };
}

/** The last change that ended with this build, unless that was before `approvedAt`. */
export async function unapprovedChange(
  builds: Builds,
  build: string,
  approvedAt = "",
): Promise<ChangeSummary | undefined> {
  const last = (await changesLeadingTo(builds, build)).at(-1);
  const finishedAt = last && changeStateOf(last.entries).finished?.at;
  return last && finishedAt && finishedAt > approvedAt ? summariseChange(builds, last.ledger) : undefined;
}

/** Another change may have soaked the same build, so only a soak from this change's time counts. */
async function differencesOf(builds: Builds, build: string, from: string, until: string): Promise<RoomDifference[]> {
  const ledger = builds.open(build);
  const { entries } = await ledger.inspect();
  const { series } =
    eventsOf(entries, "soak.finished").findLast(({ at, compared }) => compared && at >= from && at <= until) ?? {};
  return series === undefined ? [] : differencesIn(await ledger.blobs.json(series));
}
