import { refuse } from "../../deploy/approval/gate.ts";
import { giveApproval } from "../../deploy/approval/give.ts";
import { rolesDigest } from "../../deploy/approval/relay-roles.ts";
import { approvalRequest } from "../approval-request.ts";
import { type CliResult, EXIT } from "../command.ts";
import { saysYes } from "../consent.ts";
import type { Context } from "../context.ts";
import { approvalJson, approvalText } from "../views/approval.ts";
import { lines, paragraphs } from "../views/layout.ts";

interface Input {
  readonly build: string;
  readonly digest?: string;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  const request = await approvalRequest(context, input.build);
  const { admitted, houseFile, formerHouse, warnings, asksOfRelays } = request;
  const { ledger, digest } = admitted;

  if (input.digest === undefined && !process.stdin.isTTY) {
    const advice = `! Nothing is approved, as there is no terminal to ask at. To approve what is shown:\n  harness approve ${ledger.id} --digest ${digest}`;
    return { exitCode: EXIT.no, json: approvalJson(request, false), text: paragraphs(approvalText(request), advice) };
  }
  if (input.digest === undefined) {
    context.say(`${approvalText(request)}\n`);
    const question = `${asksOfRelays ? "Is every relay what it is taken for? " : ""}Let this switch the relays of your house?`;
    if (!(await saysYes(question, context.signal)))
      await refuse(ledger, { action: "approve", reasons: ["The answer was not yes."] });
  } else if (input.digest !== digest) {
    const reason = `--digest is not the digest of what would now be approved. \`harness approve ${ledger.id}\` shows that.`;
    await refuse(ledger, { action: "approve", reasons: [reason] });
  }

  const by = input.digest === undefined ? "prompt" : "digest";
  await giveApproval(admitted, houseFile, {
    scope: formerHouse ? "config" : "build",
    by,
    relays: rolesDigest(houseFile.config),
  });
  const text = `✓ ${ledger.id} is approved for this house config. Next: harness deploy ${ledger.id}`;
  // At the prompt, the warnings have been shown already.
  const unseen = input.digest === undefined ? [] : warnings;
  return { exitCode: EXIT.yes, json: approvalJson(request, true), text: lines(...unseen, text) };
}
