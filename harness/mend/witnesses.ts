/** Finds and shrinks the generated scenarios that a rejected source fails, within a bounded time. */
import type { Check } from "../checking/check.ts";
import type { CheckRuns } from "../grade/play.ts";
import { brokenClauses, foundCheck } from "../grade/scenarios.ts";
import type { Witness } from "../ledger/mend-brief.ts";
import { groupBy } from "../lists.ts";
import { parseScenario, type Scenario, scenarioText } from "../scenario/format.ts";
import { shrink } from "../scenario/shrink.ts";
import type { GeneratedFailure } from "./failures.ts";

/** One cause often fails many scenarios, and each witness lengthens the prompts and every later grade. */
const MOST_WITNESSES = 3;

/** The rejected source, installed. */
export interface WitnessBench {
  /** New generated scenarios, as many as can be played at once. */
  generate(): Check[];
  /** Plays each once. When the time is up it returns at once, with no results. */
  tryOnce(checks: readonly Check[]): Promise<CheckRuns[]>;
  /** Plays each as a grade does, whatever the time. */
  confirm(checks: readonly Check[]): Promise<CheckRuns[]>;
}

interface Suspect extends Pick<CheckRuns, "runs"> {
  readonly scenario: Scenario;
  /** It has failed by majority. */
  readonly isConfirmed: boolean;
}

/** The witnesses as the grade left them, for when nothing can be played. */
export function recordedWitnesses(failures: readonly GeneratedFailure[]): Witness[] {
  return oneOfEachKind(failures.map(suspectOf)).map(witnessOf);
}

/** Shrinks the known failures, or those of one batch of new scenarios if none is known. Each result fails by majority. */
export async function findWitnesses(failures: readonly GeneratedFailure[], bench: WitnessBench): Promise<Witness[]> {
  const suspects =
    failures.length > 0 ? failures.map(suspectOf) : suspectsIn(await bench.tryOnce(bench.generate()), false);
  // Every shrink ends before an error is thrown, so that none plays on in sandboxes that are being closed.
  const settled = await Promise.allSettled(oneOfEachKind(suspects).map((suspect) => shrunk(suspect, bench)));
  const found = settled.flatMap((each) => {
    if (each.status === "rejected") throw each.reason;
    return each.value ?? [];
  });
  return oneOfEachKind(found).map(witnessOf);
}

async function shrunk(suspect: Suspect, bench: WitnessBench): Promise<Suspect | undefined> {
  const clauses = brokenClauses(suspect);
  const failsAlike = (played: CheckRuns | undefined): boolean =>
    played?.outcome === "fail" && (clauses.length === 0 || brokenClauses(played).some((id) => clauses.includes(id)));
  const smaller = await shrink(suspect.scenario, async (candidates) => {
    const played = await bench.tryOnce(candidates.map(foundCheck));
    return candidates.map((_, index) => failsAlike(played[index]));
  });
  // The smallest may have failed by luck, so the next is confirmed beside it.
  const finalists = [...smaller.slice(0, 2), ...(suspect.isConfirmed ? [] : [suspect.scenario])];
  const confirmed = finalists.length > 0 ? (await bench.confirm(finalists.map(foundCheck))).filter(failsAlike) : [];
  return suspectsIn(confirmed, true)[0] ?? (suspect.isConfirmed ? suspect : undefined);
}

function suspectOf({ scenario, runs }: GeneratedFailure): Suspect {
  return { scenario: parseScenario(scenario), runs, isConfirmed: true };
}

function suspectsIn(played: readonly CheckRuns[], isConfirmed: boolean): Suspect[] {
  return played.flatMap(({ check: { scenario }, outcome, runs }) =>
    scenario && outcome === "fail" ? [{ scenario, runs, isConfirmed }] : [],
  );
}

/** The shortest of each kind. Failures that begin with the same clause are taken to have one cause. */
function oneOfEachKind(suspects: readonly Suspect[]): Suspect[] {
  const shortestFirst = suspects.toSorted((a, b) => a.scenario.events.length - b.scenario.events.length);
  return groupBy(shortestFirst, (each) => brokenClauses(each)[0] ?? each.runs.find(({ failure }) => failure)?.failure)
    .map(([, [shortest]]) => shortest)
    .slice(0, MOST_WITNESSES);
}

function witnessOf({ scenario, runs }: Suspect): Witness {
  const reason = runs.find(({ outcome }) => outcome === "fail")?.reason ?? "";
  return { scenario: scenarioText(scenario), clauses: brokenClauses({ runs }), reason };
}
