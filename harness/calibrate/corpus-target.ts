/** The corpus as a mutant's target. It catches the mutant if one of its scenarios fails by majority. */
import type { Check } from "../checking/check.ts";
import type { Suite } from "../grade/suite.ts";
import type { BuildChecker } from "./build-checker.ts";
import type { CheckResult } from "./check-result.ts";
import type { Mutant } from "./mutants.ts";

export const CORPUS = "corpus";

/** Whether the mutant has the corpus as a target. A check that is called `corpus` keeps its name. */
export function targetsCorpus({ targets }: Mutant, { checks }: Pick<Suite, "checks">): boolean {
  return targets.includes(CORPUS) && !checks.some(({ id }) => id === CORPUS);
}

/** Plays each scenario once, and votes on those that did not pass, one by one, until one is a catch. */
export async function searchCorpus(checker: BuildChecker, scenarios: readonly Check[]): Promise<CheckResult[]> {
  const first = await checker.once(scenarios);
  const results = first.filter(({ result }) => result === "pass");
  const having = (kinds: readonly string[]): Check[] =>
    scenarios.filter(({ id }) => first.some(({ check, result }) => check === id && kinds.includes(result)));
  for (const suspect of having(["catch"])) {
    results.push(...(await checker.byMajority([suspect])));
    if (results.at(-1)?.result === "catch") return results;
  }
  return [...results, ...(await checker.byMajority(having(["other-failure", "undecided"])))];
}

/** Sums up the results of scenarios as one result of the corpus, which names the scenario that decided it. */
export function corpusResultOf(results: readonly CheckResult[]): CheckResult {
  const [deciding] = ["catch", "undecided", "other-failure"].flatMap((kind) =>
    results.filter(({ result }) => result === kind),
  );
  return deciding ? { ...deciding, check: CORPUS, scenario: deciding.check } : { check: CORPUS, result: "pass" };
}
