import { renderTimeline } from "../../checking/timeline/render.ts";
import type { Timeline } from "../../checking/timeline/timeline.ts";
import type { CheckRecord, RunRecord } from "../../ledger/grade-record.ts";
import { scenarioKindOf } from "../../report/scenario-checks.ts";
import { copyableFile, playCommands } from "../../report/scenario-text.ts";
import { duration } from "../../text.ts";
import { checkHeading } from "./grade.ts";
import { indented, lines, paragraphs, table } from "./layout.ts";
import { storyText } from "./story.ts";

export interface RunEvidence {
  readonly build: string;
  readonly check: CheckRecord;
  /** The grade's seed. */
  readonly seed: number;
  /** Set if the grade is of the source as this earlier round left it. */
  readonly round: number | undefined;
  /** As the spec stood at the grade. */
  readonly clauses: readonly { readonly id: string; readonly text: string }[];
  readonly timelines: readonly { readonly run: number; readonly timeline: Timeline }[];
}

export function evidenceText({ build, check, seed, round, clauses, timelines }: RunEvidence): string {
  const { scenario } = check;
  const row = (name: string, { outcome, failure, seconds, reason = "" }: RunRecord): string[] => [
    name,
    failure ? `${outcome} (${failure})` : outcome,
    duration(seconds),
    reason.split("\n")[0] ?? "",
  ];
  const runs = [
    ...check.runs.map((run, index) => row(`run ${index + 1}`, run)),
    ...check.voided.map((run) => row("void", run)),
  ];
  // No timeline of a void run is shown, so its breaches would otherwise appear nowhere.
  const voidBreaches = new Set(check.voided.flatMap(({ breaches }) => breaches));
  return paragraphs(
    `${checkHeading(check)}\n${table(runs, "  ")}`,
    [...voidBreaches].map((breach) => `  Safety, in a void run: ${breach}`).join("\n"),
    scenarioKindOf(check) === "fresh" &&
      `  This is from the grade with seed ${seed}. Another seed gives another scenario.`,
    scenario && lines("What happened", indented(storyText(scenario), "  ")),
    ...clauses.map(({ text }) => indented(text, "  ")),
    ...timelines.map(({ run, timeline }) => `Run ${run}\n${renderTimeline(timeline)}`),
    scenario &&
      lines(
        `To repeat it, save the file below as ${check.id}.yaml, outside any source folder, and run:`,
        indented(playCommands(build, check.id, round), "  "),
      ),
    scenario && copyableFile(scenario).trimEnd(),
  );
}
