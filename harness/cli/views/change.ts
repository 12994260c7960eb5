import type { ChangeSummary } from "../../change/summary.ts";
import type { LedgerEntry } from "../../ledger/chain.ts";
import { costLine, costText, sessionsOf } from "../../ledger/sessions.ts";
import { differenceRows } from "../../soak/differences.ts";
import { oneLine, plural } from "../../text.ts";
import { lines, paragraphs, quoted, table } from "./layout.ts";

/** A change's part of the approval sheet. */
export function changeSheetText(change: ChangeSummary): string {
  const { id, wish, answers, outline, proof, base, differences } = change;
  const { columns, rows } = differenceRows(differences);
  const isIdle = differences.every((room) => room.hoursTargetLower + room.hoursTargetHigher === 0);
  const changesTargets = outline?.touches.includes("D1") === true;
  return paragraphs(
    lines(`Your wish (${id})`, quoted(wish), ...answers.map((answer) => `and your answer\n${quoted(answer)}`)),
    outline?.feature &&
      lines(
        `The clauses of ${outline.feature.name}`,
        ...outline.clauses.map((clause) => `  ${clause.id}  ${oneLine(clause.title, 200)}`),
        proof !== null &&
          `  A model wrote their ${plural(proof.checks, "check")}, which catch ${plural(proof.mutants, "mutant")}. The earlier build fails ${proof.failedBefore.length}.`,
      ),
    rows.length > 0 &&
      lines(
        `What the simulated house did differently from ${base}`,
        table([columns.map((column) => column.toUpperCase()), ...rows], "  "),
        changesTargets && isIdle && "! No target differed, so the soak may never have seen the change at work.",
      ),
    wholeCostText(change),
  );
}

export function wholeCostText({ scripted, costUsd, estimated }: ChangeSummary): string {
  return scripted && costUsd === 0
    ? "The change is scripted, so nothing was spent."
    : `The whole change has cost ${costText(costUsd, estimated)}.`;
}

/** What `show` prints for a change. */
export function changeText(change: ChangeSummary, entries: readonly LedgerEntry[]): string {
  const { id, stage, base, build, builds, scripted } = change;
  const facts = [["stage", stage], ["from", base], ...(build ? [["build", build]] : [])];
  const sessions = sessionsOf(entries).map((session) => `  ${costLine(session)}`);
  const rows = builds.map((each) => [
    each.id,
    each.state,
    scripted && each.costUsd === 0 ? "scripted" : costText(each.costUsd, false),
  ]);
  return paragraphs(
    `Change ${id}${scripted ? " (scripted)" : ""}\n${table(facts, "  ")}`,
    sessions.length > 0 && lines("Sessions", ...sessions),
    rows.length > 0 && lines("Builds", table(rows, "  ")),
    changeSheetText(change),
    stage !== "finished" && `Next: harness change --resume ${id}`,
  );
}
