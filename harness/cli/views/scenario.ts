import { shellQuote } from "../../text.ts";
import type { SavedScenario } from "../scenarios.ts";
import { checkText } from "./grade.ts";
import { lines } from "./layout.ts";

/** A failed scenario as a short story: what happened, what was wrong with the answer, and how to see it again. */
export function failedScenarioText(build: string, saved: SavedScenario): string {
  return lines(
    checkText(saved.check),
    `    The timeline: harness show ${build} ${saved.check.id}`,
    `    ${repeatText(build, saved)}`,
  );
}

export function repeatText(build: string, { file }: SavedScenario): string {
  return `To repeat it: harness play ${build} ${shellQuote(file)}`;
}
