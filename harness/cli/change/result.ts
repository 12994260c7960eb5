/** What `harness change` prints for each way in which its road can end. */
import { join } from "node:path";
import type { Draft } from "../../change/draft.ts";
import { draftFolder } from "../../change/draft-folder.ts";
import { type ChangeSummary, summariseChange } from "../../change/summary.ts";
import { Interrupted, Refusal } from "../../errors.ts";
import { type ChangeState, changeStateOf } from "../../ledger/changes.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { treeDigest } from "../../ledger/tree.ts";
import { writeHtmlReport } from "../../report/write.ts";
import { approvalRequest } from "../approval-request.ts";
import { type CliResult, EXIT } from "../command.ts";
import { Context } from "../context.ts";
import { seriesExitCode } from "../mending.ts";
import { approvalJson, approvalText } from "../views/approval.ts";
import { changeSheetText, wholeCostText } from "../views/change.ts";
import { draftJson, draftText, objectionText } from "../views/draft.ts";
import { indented, lines, paragraphs } from "../views/layout.ts";
import { seriesEndingText, seriesJson, seriesTable } from "../views/series.ts";
import type { RoadEnding } from "./road.ts";

export async function resultOf(context: Context, ledger: Ledger, ending: RoadEnding): Promise<CliResult> {
  const change = await summariseChange(context.builds, ledger);
  const state = changeStateOf(await ledger.entries());
  const { exitCode, json, text } = await describe(context, change, state, ending);
  const cost = ending.kind !== "finished" && wholeCostText(change);
  return { exitCode, json: { ...change, ending: ending.kind, ...(json as object) }, text: paragraphs(text, cost) };
}

async function describe(
  context: Context,
  change: ChangeSummary,
  state: ChangeState,
  ending: RoadEnding,
): Promise<CliResult> {
  const resume = `harness change --resume ${change.id}`;
  switch (ending.kind) {
    case "draft": {
      const { draft, wasShown } = ending;
      const folder = draftFolder(context, change.id);
      const json = { draft: draftJson(draft, folder), objection: state.objection ?? null };
      const shown = !wasShown && paragraphs(draftText(state, draft), objectionText(state));
      return { exitCode: EXIT.no, json, text: paragraphs(shown, choicesText(draft, folder, resume)) };
    }
    case "stopped": {
      const { message } = ending.error;
      const advice = "What was paid for is kept. To go on, after raising any limit that stopped it";
      const text = lines(`? ${change.id} has stopped.`, indented(message, "  "), `  ${advice}: ${resume}`);
      const exitCode = ending.error instanceof Interrupted ? EXIT.interrupted : EXIT.noAnswer;
      return { exitCode, json: { reason: message }, text };
    }
    case "not-accepted": {
      const { series } = ending;
      const exitCode = seriesExitCode(context, series);
      const rethink = exitCode === EXIT.no && `  If the clauses are at fault, say how: ${resume} --answer "…"`;
      const text = lines(series.builds.length > 0 && seriesTable(series), seriesEndingText(series, resume), rethink);
      return { exitCode, json: { series: seriesJson(series) }, text };
    }
    case "barred": {
      const { build, reason } = ending;
      const text = lines(
        `✗ ${build} cannot go to the house. ${reason}`,
        `  To have a builder look into that: ${resume}`,
      );
      return { exitCode: EXIT.no, json: { reason }, text };
    }
    case "undecided": {
      const text = lines(`? ${ending.reason}`, `  To try again, which calls no model: ${resume}`);
      return { exitCode: EXIT.noAnswer, json: { reason: ending.reason }, text };
    }
    case "finished":
      return sheet(context, change, ending.build);
  }
}

function choicesText({ proposal, files }: Draft, folder: string, resume: string): string {
  const answer = `${resume} --answer "…"`;
  if (proposal.outcome === "refused") return `Nothing was changed. To wish for something else: ${answer}`;
  return lines(
    "! Nothing more is spent, and nothing is changed, until you agree.",
    `  To agree:   ${resume} --agree ${treeDigest(files)}`,
    `  To answer:  ${answer}`,
    `  To edit it: change the files in ${folder}, and run ${resume}`,
  );
}

async function sheet(stale: Context, change: ChangeSummary, build: string): Promise<CliResult> {
  // The project's files have just changed, and a context reads them only once.
  const context = new Context(stale);
  stale.onClose(() => context.close());
  const report = join(context.builds.folder, `${change.id}-report.html`);
  await writeHtmlReport(context.builds, change.builds.length > 0 ? change.id : undefined, report);
  const feature = change.outline?.feature?.name;
  const done = lines(
    `✓ Your house config is edited${feature ? `, and features/${feature} is written` : ""}. A change never deploys.`,
    `  The report, with the charts: ${report}`,
  );
  try {
    const request = await approvalRequest(context, build);
    const next = `  To approve what is shown: harness approve ${build} --digest ${request.admitted.digest}`;
    const text = paragraphs(approvalText({ ...request, change }), lines(done, next, `  Then: harness deploy ${build}`));
    return { exitCode: EXIT.yes, json: { report, approval: approvalJson(request, false) }, text };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const [, ...reasons] = error.message.split("\n");
    const text = paragraphs(changeSheetText(change), lines(done, `! ${build} cannot be approved yet.`, ...reasons));
    return { exitCode: EXIT.no, json: { report, approval: null, reason: reasons.join(" ").trim() }, text };
  }
}
