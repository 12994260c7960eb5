/** What a person reads before they agree to a change. */
import { type Draft, textIn } from "../../change/draft.ts";
import { featureText, SPEC_FILE } from "../../features/files.ts";
import { FEATURE_FILE } from "../../features/folders.ts";
import type { ChangeState } from "../../ledger/changes.ts";
import { treeDigest } from "../../ledger/tree.ts";
import { configDiff, textDiff } from "./config-diff.ts";
import { indented, lines, paragraphs, quoted } from "./layout.ts";

export function draftJson(draft: Draft, folder: string): object {
  const { proposal, feature, warnings, files } = draft;
  const { version: _version, ...said } = proposal;
  return {
    ...said,
    digest: treeDigest(files),
    folder,
    clauses: (feature?.clauses ?? []).map(({ id, title, text }) => ({ id, title, text })),
    houseDiff: houseDiffOf(draft),
    warnings,
  };
}

export function draftText({ id, wish, answers }: ChangeState, draft: Draft): string {
  const { proposal, feature, warnings } = draft;
  const opening = lines(
    `${id}: you wished`,
    quoted(wish),
    ...answers.map((answer) => `and answered\n${quoted(answer)}`),
  );
  if (proposal.outcome === "refused") {
    const broken = proposal.breaks.length > 0 ? ` It would break ${proposal.breaks.join(", ")}.` : "";
    return paragraphs(
      opening,
      `✗ The wish is refused.${broken}\n${quoted(proposal.summary)}`,
      proposal.instead && `What could be done instead\n${quoted(proposal.instead)}`,
    );
  }
  const pairs = (title: string, rows: readonly (readonly [string, string])[]): string | false =>
    rows.length > 0 && lines(title, ...rows.map(([first, second]) => lines(quoted(first), quoted(second, "→ "))));
  return paragraphs(
    opening,
    `What the house will do\n${quoted(proposal.summary)}`,
    pairs(
      "For example",
      proposal.examples.map(({ given, result }) => [given, result]),
    ),
    pairs(
      "What your wish left open, and what was chosen",
      proposal.openCases.map((each) => [each.case, each.choice]),
    ),
    feature ? clausesText(feature) : "No new feature is needed: keys that exist can do this.",
    feature && keysText(feature),
    houseDiffOf(draft) !== "" && `The edit of your house config\n${barred(houseDiffOf(draft))}`,
    lines(...warnings.map((warning) => `! ${warning}`)),
  );
}

/** The whole text is shown, since the builder gets all of it and nothing else. */
function clausesText({ declaration: { name }, files, amends }: NonNullable<Draft["feature"]>): string {
  const spec = textIn(files, SPEC_FILE);
  if (!amends) return `The clauses of the new feature ${name}, which the build will be held to\n${barred(spec)}`;
  const diff = textDiff(SPEC_FILE, featureText(amends, SPEC_FILE), spec, ["now", "drafted"]);
  return `It replaces your feature ${name} and its checks. The clauses ${diff ? `change like this\n${barred(diff)}` : "stay as they are."}`;
}

function keysText({ files, amends }: NonNullable<Draft["feature"]>): string | false {
  const keys = textIn(files, FEATURE_FILE);
  const shown = amends ? textDiff(FEATURE_FILE, featureText(amends, FEATURE_FILE), keys, ["now", "drafted"]) : keys;
  return shown !== "" && `Its keys, and what the simulated house will send on each input\n${barred(shown)}`;
}

function houseDiffOf({ houseBefore, houseAfter }: Draft): string {
  return configDiff({ text: houseBefore }, { text: houseAfter }, ["now", "drafted"]);
}

/** Puts a bar before every line, so that none can pass for the harness's own output. */
function barred(text: string): string {
  return indented(text.trimEnd().replace(/^/gm, "│ "), "  ");
}

export function objectionText({ objection }: ChangeState): string | undefined {
  return objection && `✗ The checker objects to these clauses, so they have no checks yet.\n${quoted(objection)}`;
}
