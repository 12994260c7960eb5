import { admit, refuse } from "../../deploy/approval/gate.ts";
import { giveApproval } from "../../deploy/approval/give.ts";
import { deploy, settleAndReconcile } from "../../deploy/deploy.ts";
import { houseOf } from "../../deploy/machine/journal.ts";
import { admitNewTargets } from "../../deploy/new-targets.ts";
import { loginFor } from "../../deploy/switch.ts";
import { Refusal } from "../../errors.ts";
import { loadHouse } from "../../house-config/house-file.ts";
import { loginOf } from "../../house-config/settings.ts";
import type { CliResult } from "../command.ts";
import { saysYes } from "../consent.ts";
import type { Context } from "../context.ts";
import { deployed, requireController } from "../deployed-house.ts";
import { houseEngine, prepareDeploy } from "../house-access.ts";
import { alertWarnings } from "../views/approval.ts";
import { appliedResult, newTargetsText, unaskedResult, unchangedResult } from "../views/new-targets.ts";

export async function run(context: Context, input: { readonly digest?: string }): Promise<CliResult> {
  const { builds, signal } = context;
  const { house: settings } = await context.config();
  const [houseFile, givenLogin] = [loadHouse(settings), loginOf(settings, process.env)];
  const { machine, release: running } = await deployed(context);
  if (houseFile.digest === houseOf(running).digest) return unchangedResult(running);
  // A deploy would start a controller that someone has taken out on purpose.
  await requireController(machine);

  const shown = await admitNewTargets(builds, running, houseFile);
  const { ledger, digest } = shown;
  const change = { running, houseFile, digest, warnings: alertWarnings(settings) };
  const no = (reason: string): Promise<never> => refuse(ledger, { action: "approve", reasons: [reason] });
  if (input.digest === undefined) {
    if (!process.stdin.isTTY) return unaskedResult(change);
    context.say(`${newTargetsText(change)}\n`);
    if (!(await saysYes("Heat the house to these targets?", signal))) await no("The answer was not yes.");
  } else if (input.digest !== digest) {
    await no("--digest is not the digest of what would now be applied. `harness house apply` shows that.");
  }

  const { house, deps } = await prepareDeploy(context, await houseEngine(context));
  const { journal } = await settleAndReconcile(house, builds);
  if (journal.current?.id !== running.id) {
    throw new Refusal("✗ Another release has taken over the house meanwhile. Run `harness house apply` again.");
  }
  await giveApproval(shown, houseFile, { scope: "config", by: input.digest === undefined ? "prompt" : "digest" });
  const admitted = await admit("deploy", builds, ledger, houseFile);
  const login = givenLogin ?? (await loginFor(house, running));
  const target = { action: "deploy", admitted, houseFile, login, image: running.image } as const;
  return appliedResult(change, await deploy(house, journal, target, deps), signal.aborted);
}
