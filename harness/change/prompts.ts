import { lazy } from "../lazy.ts";
import { readFolder } from "../ledger/folder.ts";
import { fillPrompt } from "../loop/prompts.ts";
import { bundled } from "../paths.ts";

/** Each file in `prompts/`, and the `{{blanks}}` in it. */
interface Blanks {
  author: "wish" | "check" | "takenLetters";
  "author-answers": "answers";
  "author-objection": "objection";
  checker: "name" | "check" | "maxScenarios" | "maxSeconds" | "maxMutants";
  continue: never;
  "sent-back": "problems";
}

const files = lazy(() => readFolder(bundled("harness/change/prompts")));

export function prompt<Name extends keyof Blanks>(name: Name, values: Readonly<Record<Blanks[Name], string>>): string {
  return fillPrompt(files(), name, values);
}
