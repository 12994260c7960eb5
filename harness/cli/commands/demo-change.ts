/** `demo --change`: the whole road of a change, with the scripted model, in a project of its own. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { serveScriptedModel } from "../../agents/scripted.ts";
import type { ServiceProfile } from "../../agents/scripted-profiles.ts";
import { recordsOf } from "../../change/budget.ts";
import { summariseChange } from "../../change/summary.ts";
import { HOUSE_FILE } from "../../config.ts";
import { billText, compareBill } from "../../demo/bill.ts";
import { changeScript, PRICE_WISH, priceFiles } from "../../demo/change-script.ts";
import { withRejection } from "../../demo/rejection.ts";
import { textOf } from "../../demo/script.ts";
import { writeFolder } from "../../ledger/folder.ts";
import { treeOf } from "../../ledger/tree.ts";
import { shellQuote } from "../../text.ts";
import { resultOf } from "../change/result.ts";
import { type Person, travel } from "../change/road.ts";
import { Workshop } from "../change/workshop.ts";
import { type CliResult, EXIT } from "../command.ts";
import { Context } from "../context.ts";
import { draftText } from "../views/draft.ts";
import { lines, paragraphs } from "../views/layout.ts";
import { begin } from "./change.ts";

/** The whole soak takes a quarter of an hour, so the demo simulates only the start of one dear evening. */
const EVENING = { days: 0.1, start: "2025-01-17T16:30" };

export async function demoChange(outer: Context, agent: Agent, profile: ServiceProfile): Promise<CliResult> {
  await outer.engine();
  const context = new Context({ ...outer, dir: newFolder(outer.dir) });
  outer.onClose(() => context.close());
  const { say, dir, builds } = context;
  writeFolder(dir, treeOf({ [HOUSE_FILE]: textOf(priceFiles(), HOUSE_FILE) }));
  const model = await serveScriptedModel(withRejection(changeScript()), profile);
  outer.onClose(() => model.close());
  const each = model.access;
  const access = { author: each, checker: each, builder: each, reviewer: each, fixer: each };
  const defaults = await context.config();
  // The scripted mend reads no witness, so no time goes into shrinking one.
  const config = { ...defaults, loop: { ...defaults.loop, witnessSeconds: 0 } };
  const workshop = new Workshop(context, { config, capUsd: config.limits.build.usd, soak: EVENING, agent, access });

  say(`The model in this demo is scripted, so nothing is spent. The sandboxes, the checks and the soak are real.`);
  say(`The demo's project is ${dir}. Its owner types:\n  harness change "${PRICE_WISH}"\n`);
  const ledger = await begin(workshop, PRICE_WISH);
  const ask: Person["ask"] = async (state, draft) => {
    say(`\n${draftText(state, draft)}\n\nHere you would agree, answer or edit. The demo agrees.`);
    return state.objection === undefined ? { agrees: "prompt" } : undefined;
  };
  const result = await resultOf(context, ledger, await travel(workshop, ledger, { ask }));
  outer.signal.throwIfAborted();

  const change = await summariseChange(builds, ledger);
  const bill = compareBill((await recordsOf(builds, ledger)).flat(), model.bill());
  const states = change.builds.map(({ state }) => state).join();
  const isLowered = change.differences.length > 0 && change.differences.every((room) => room.hoursTargetLower > 0);
  const wentAsScripted = change.build !== null && states === "rejected,accepted" && isLowered && bill.equal;
  const verdict = wentAsScripted
    ? lines(
        "✓ The first build was rejected and its mend accepted, and the simulated house lowered its targets while the price was high.",
        "  The demo soaks one evening, where an approval needs three days. To go on to a real approval:",
        `  cd ${shellQuote(dir)} && harness soak ${change.build} && harness approve ${change.build}`,
      )
    : `✗ The demo did not go as scripted. See: harness show ${ledger.id} --dir ${shellQuote(dir)}`;
  return {
    exitCode: wentAsScripted ? EXIT.yes : result.exitCode === EXIT.noAnswer ? EXIT.noAnswer : EXIT.no,
    json: { ...(result.json as object), dir, bill },
    text: `\n${paragraphs(result.text, billText(bill, profile.service), verdict)}`,
  };
}

/** A change edits its project's house config, so the demo never works in a folder that is already there. */
function newFolder(parent: string): string {
  for (let number = 1; ; number++) {
    const folder = join(parent, number === 1 ? "demo-change" : `demo-change-${number}`);
    if (!existsSync(folder)) return folder;
  }
}
