import { createInterface } from "node:readline/promises";
import { refuse, type StoredHouse } from "../../deploy/approval/gate.ts";
import { sealFor } from "../../deploy/approval/seal.ts";
import { harnessStamp } from "../../ledger/stamp.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { admitBuild } from "../house-access.ts";
import { type ApprovalRequest, alertWarnings, approvalJson, approvalText } from "../views/approval.ts";
import { lines, paragraphs } from "../views/layout.ts";

interface Input {
  readonly build: string;
  readonly digest?: string;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  const { admitted, houseFile, checks } = await admitBuild(context, "approve", input.build);
  const { ledger, digest, binding } = admitted;
  const last = admitted.standing.approvals.at(-1);
  const onlyConfig = last && last.binding.house !== binding.house && last.binding.recipe === binding.recipe;
  const formerHouse = onlyConfig ? await ledger.blobs.json<StoredHouse>(last.houseFile) : undefined;
  const warnings = alertWarnings((await context.config()).house);
  const request: ApprovalRequest = { admitted, houseFile, formerHouse, checks, warnings };

  if (input.digest === undefined && !process.stdin.isTTY) {
    const advice = `! Nothing is approved, as there is no terminal to ask at. To approve what is shown:\n  harness approve ${ledger.id} --digest ${digest}`;
    return { exitCode: EXIT.no, json: approvalJson(request, false), text: paragraphs(approvalText(request), advice) };
  }
  if (input.digest === undefined) {
    context.say(`${approvalText(request)}\n`);
    const answer = await ask("Let this switch the relays of your house? Type yes: ", context.signal);
    if (answer.trim().toLowerCase() !== "yes")
      await refuse(ledger, { action: "approve", reasons: ["The answer was not yes."] });
  } else if (input.digest !== digest) {
    const reason = `--digest is not the digest of what would now be approved. \`harness approve ${ledger.id}\` shows that.`;
    await refuse(ledger, { action: "approve", reasons: [reason] });
  }

  await ledger.append({
    type: "approval.given",
    digest,
    binding,
    houseFile: await ledger.blobs.putJson({ text: houseFile.text, ca: houseFile.ca }),
    scope: formerHouse ? "config" : "build",
    by: input.digest === undefined ? "prompt" : "digest",
    harness: harnessStamp(),
    seal: sealFor(digest),
  });
  const text = `✓ ${ledger.id} is approved for this house config. Next: harness deploy ${ledger.id}`;
  // At the prompt, the warnings have been shown already.
  const unseen = input.digest === undefined ? [] : warnings;
  return { exitCode: EXIT.yes, json: approvalJson(request, true), text: lines(...unseen, text) };
}

/** Reads one line from the terminal. The end of the input counts as an empty answer. */
async function ask(question: string, signal: AbortSignal): Promise<string> {
  const terminal = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(question);
  const { value = "" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  signal.throwIfAborted();
  return value;
}
