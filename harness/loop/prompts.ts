import type { Digest, Finding } from "../ledger/events.ts";
import { readFolder } from "../ledger/folder.ts";
import { fileIn, type Tree, treeDigest } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { decodeText } from "../text.ts";

/** Each file in `prompts/`, and the `{{blanks}}` in it. */
interface Blanks {
  system: "specDir" | "workDir";
  kit: "kitDir" | "command";
  builder: never;
  "builder-continue": never;
  note: "note";
  mender: "failures";
  "mend-blocked": "problem";
  "mend-witnesses": never;
  reviewer: "scope" | "reviewFile" | "clauseIds";
  "review-whole": never;
  "review-mend": "failures" | "beforeDir" | "changed";
  "review-sent-back": "reviewFile" | "problems";
  fixer: "findings";
  "source-sent-back": "leftOut";
}

export class Prompts {
  readonly #files: Tree = readFolder(bundled("harness/loop/prompts"));
  readonly digest: Digest = treeDigest(this.#files);

  fill<Name extends keyof Blanks>(name: Name, values: Readonly<Record<Blanks[Name], string>>): string {
    return fillPrompt(this.#files, name, values);
  }
}

/** Blanks are filled in one pass, so a value that looks like a blank stays as it is. */
export function fillPrompt(files: Tree, name: string, values: Readonly<Record<string, string>>): string {
  const file = fileIn(files, `${name}.txt`);
  if (file === undefined) throw new Error(`The prompt ${name}.txt is missing.`);
  return decodeText(file, name).replace(/\{\{(\w+)\}\}/g, (_, blank: string) => {
    const value = values[blank];
    if (value === undefined) throw new Error(`The prompt ${name}.txt has an unknown blank, ${blank}.`);
    return value;
  });
}

export function findingsText(findings: readonly Finding[]): string {
  const section = ({ title, clauses, detail }: Finding, index: number): string =>
    `## ${index + 1}. ${title}${clauses.length > 0 ? ` (${clauses.join(", ")})` : ""}\n\n${detail}`;
  return findings.map(section).join("\n\n");
}
