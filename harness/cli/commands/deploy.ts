import { deploy, settleAndReconcile } from "../../deploy/deploy.ts";
import { peekJournal } from "../../deploy/machine/journal.ts";
import { findMachine } from "../../deploy/machine/machine.ts";
import { loginOf } from "../../house-config/settings.ts";
import { alertSettingsOf } from "../../watch/settings.ts";
import type { CliResult } from "../command.ts";
import type { Context } from "../context.ts";
import { admitBuild, houseEngine, prepareDeploy } from "../house-access.ts";
import { deployResult, planResult, planText } from "../views/deploy.ts";

interface Input {
  readonly build: string;
  readonly apply?: boolean;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  const { admitted, houseFile } = await admitBuild(context, "deploy", input.build);
  const { house: settings } = await context.config();
  const target = { action: "deploy", admitted, houseFile, login: loginOf(settings, process.env) } as const;
  const engine = await houseEngine(context, { start: input.apply });
  if (!input.apply) return planResult({ target, settings, journal: await peekJournal(await findMachine(engine)) });

  const { house, deps } = await prepareDeploy(context, engine);
  const { before, journal } = await settleAndReconcile(house, context.builds);
  const { current } = journal;
  const wasThisDeploy = current && current.id === before.pending?.id && current.approval === admitted.digest;
  if (wasThisDeploy) return deployResult({ outcome: "deployed", release: current });
  // A first deploy has no stored secrets to fall back on, so a missing one is refused before the install.
  if (!current) alertSettingsOf(settings, process.env);
  context.say(`${planText({ target, settings, journal })}\n`);
  return deployResult(await deploy(house, journal, target, deps), context.signal.aborted);
}
