/** The results of a calibration, and the pure functions that turn them into a score and a list of problems. */

import type { CheckResult, ResultKind } from "./check-result.ts";
import type { Mutant } from "./mutants.ts";

type MutantOutcome = "caught" | "survived" | "invalid" | "undecided";

export interface MutantResult {
  readonly mutant: Mutant;
  readonly results: readonly CheckResult[];
  /** Why the mutant could not be judged, if it could not. */
  readonly obstacle?: { readonly outcome: "invalid" | "undecided"; readonly reason: string } | undefined;
}

/** The results of a control or a legal variant. */
export interface BuildResults {
  readonly name: string;
  readonly results: readonly CheckResult[];
}

export interface CalibrationFindings {
  readonly reference: readonly CheckResult[];
  /** The results of the corpus's scenarios on the reference. */
  readonly corpus: readonly CheckResult[];
  readonly variants: readonly BuildResults[];
  readonly controls: readonly BuildResults[];
  readonly visible: readonly MutantResult[];
  /** The checks that must catch a mutant. That is all of them, or none if only some mutants were run. */
  readonly mustCatch: readonly string[];
}

interface Score {
  readonly total: number;
  readonly caught: number;
  readonly invalid: number;
  readonly undecided: number;
}

/** Something that keeps the checks from being proven: a result that is wrong (`failed`) or missing (`undecided`). */
export interface CalibrationProblem {
  readonly kind: "failed" | "undecided";
  readonly text: string;
}

export type CalibrationStatus = "proven" | CalibrationProblem["kind"];

/** The results that count: those of the mutant's targets, or all of them if it has no targets. */
function countedResults({ mutant: { targets }, results, obstacle }: MutantResult): CheckResult[] {
  return obstacle ? [] : results.filter(({ check }) => targets.length === 0 || targets.includes(check));
}

export function checksWith(result: ResultKind, results: readonly CheckResult[]): string[] {
  return results.flatMap((checked) => (checked.result === result ? [checked.check] : []));
}

/** Joins two results of one mutant. */
export function joinResults(first: MutantResult, second: MutantResult): MutantResult {
  return { ...first, results: [...first.results, ...second.results], obstacle: first.obstacle ?? second.obstacle };
}

export function catchersOf(mutantResult: MutantResult): string[] {
  return checksWith("catch", countedResults(mutantResult));
}

export function outcomeOf(mutantResult: MutantResult): MutantOutcome {
  if (mutantResult.obstacle) return mutantResult.obstacle.outcome;
  if (catchersOf(mutantResult).length > 0) return "caught";
  return checksWith("undecided", countedResults(mutantResult)).length > 0 ? "undecided" : "survived";
}

export function scoreOf(all: readonly MutantResult[]): Score {
  const count = (outcome: MutantOutcome): number =>
    all.filter((mutantResult) => outcomeOf(mutantResult) === outcome).length;
  return { total: all.length, caught: count("caught"), invalid: count("invalid"), undecided: count("undecided") };
}

export function problemsOf(findings: CalibrationFindings): CalibrationProblem[] {
  const { reference, corpus, variants, controls, visible } = findings;
  return [
    ...problemsOfConforming([...reference, ...corpus], "the reference"),
    ...variants.flatMap(({ name, results }) => problemsOfConforming(results, `the legal variant ${name}`)),
    ...controls.flatMap(({ name, results }) => [
      ...checksWith("pass", results).map((id) =>
        failed(`${id} passes on ${name}. Make it expect something that only a working controller does.`),
      ),
      ...undecidedIn(results, name),
    ]),
    ...visible.flatMap(problemsOfMutant),
    ...catchingNothing(findings).map((id) => failed(`${id} catches no mutant that targets it.`)),
  ];
}

/** Those of `mustCatch` that pass on the reference, and are known to catch no mutant that targets them. */
export function catchingNothing({
  reference,
  visible,
  mustCatch,
}: Pick<CalibrationFindings, "reference" | "visible" | "mustCatch">): string[] {
  const unproven = new Set(mustCatch.filter((id) => checksWith("pass", reference).includes(id)));
  for (const mutantResult of visible) {
    const unknown =
      outcomeOf(mutantResult) === "undecided"
        ? mutantResult.mutant.targets
        : checksWith("undecided", countedResults(mutantResult));
    for (const id of [...catchersOf(mutantResult), ...unknown]) unproven.delete(id);
  }
  return [...unproven];
}

function problemsOfConforming(results: readonly CheckResult[], build: string): CalibrationProblem[] {
  return results.flatMap(({ check, result, reason }) => {
    if (result === "undecided") return noAnswer(check, build, reason);
    return result === "pass" ? [] : failed(`${check} fails on ${build}. ${reason}`);
  });
}

function problemsOfMutant(mutantResult: MutantResult): CalibrationProblem[] {
  const { id, fault } = mutantResult.mutant;
  const undecided = undecidedIn(countedResults(mutantResult), `the mutant ${id}`);
  if (outcomeOf(mutantResult) !== "survived") return [...obstacleOf(mutantResult), ...undecided];
  const seen = countedResults(mutantResult).map(({ check, reason }) =>
    reason ? `${check} does not count: ${reason}` : `${check} passes.`,
  );
  return [failed(`The mutant ${id} survives. ${fault} ${seen.join(" ")}`)];
}

/** A sealed mutant is a problem only if it could not be scored. One that survives merely lowers the score. */
export function problemsOfSealed(mutantResult: MutantResult): CalibrationProblem[] {
  return ["invalid", "undecided"].includes(outcomeOf(mutantResult)) ? problemsOfMutant(mutantResult) : [];
}

export function statusOf(problems: readonly CalibrationProblem[]): CalibrationStatus {
  if (problems.some(({ kind }) => kind === "failed")) return "failed";
  return problems.length > 0 ? "undecided" : "proven";
}

function obstacleOf({ mutant: { id }, obstacle }: MutantResult): CalibrationProblem[] {
  if (!obstacle) return [];
  if (obstacle.outcome === "invalid") return [failed(`The mutant ${id} is invalid. ${obstacle.reason}`)];
  return [{ kind: "undecided", text: `The mutant ${id} could not be tried. ${obstacle.reason}` }];
}

function undecidedIn(results: readonly CheckResult[], build: string): CalibrationProblem[] {
  return results.flatMap(({ check, result, reason }) =>
    result === "undecided" ? [noAnswer(check, build, reason)] : [],
  );
}

function noAnswer(check: string, build: string, reason = ""): CalibrationProblem {
  return { kind: "undecided", text: `${check} gives no answer on ${build}. ${reason}` };
}

function failed(text: string): CalibrationProblem {
  return { kind: "failed", text };
}
