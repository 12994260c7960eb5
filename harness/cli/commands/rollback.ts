import { Refusal } from "../../errors.ts";
import { admit } from "../../house/approval/gate.ts";
import { catchUp, deploy, type Target } from "../../house/deploy/deploy.ts";
import { loginFor } from "../../house/deploy/switch.ts";
import { houseOf, type Journal, peekJournal } from "../../house/machine/journal.ts";
import { findMachine } from "../../house/machine/machine.ts";
import { loginOf } from "../../house/settings.ts";
import type { Result } from "../command.ts";
import type { Context } from "../context.ts";
import { houseEngine, prepareDeploy } from "../house-access.ts";
import { endingResult, planResult, planText } from "../views/deploy.ts";

export async function run(context: Context, input: { readonly apply?: boolean }): Promise<Result> {
  const { house: settings } = await context.config();
  const engine = await houseEngine(context);
  const found = await peekJournal(await findMachine(engine));
  if (!input.apply || !(found.previous || found.pending)) {
    return planResult({ target: await wayBack(context, found), settings, journal: found });
  }

  const { house, means } = await prepareDeploy(context, engine);
  const { before, journal } = await catchUp(house, context.builds);
  const { current } = journal;
  // Finishing a rollback, or undoing a deploy, is the step back that was asked for.
  if (current && before.pending && (before.pending.action === "rollback") === (before.pending.id === current.id)) {
    return endingResult({ outcome: "deployed", release: current });
  }
  let target = await wayBack(context, journal);
  if (!target.login && current && houseOf(current).config.broker.url === target.houseFile.config.broker.url) {
    target = { ...target, login: await loginFor(house, current) };
  }
  context.say(`${planText({ target, settings, journal })}\n`);
  return endingResult(await deploy(house, journal, target, means), context.signal.aborted);
}

/** The previous release, with the house config that it ran with, if its approval still holds. */
async function wayBack({ builds, config }: Context, { previous, pending }: Journal): Promise<Target> {
  if (previous === undefined) {
    const open = pending ? " A switch is still open; `harness house` settles it." : "";
    throw new Refusal(`✗ The house has no previous version to return to.${open}`);
  }
  if (!builds.ids().includes(previous.build)) {
    throw new Refusal(`✗ The previous version is ${previous.build}, whose record is not in ${builds.folder}.`);
  }
  const houseFile = houseOf(previous);
  const admitted = await admit("rollback", builds, builds.open(previous.build), houseFile.digest);
  const login = loginOf((await config()).house, process.env);
  return { action: "rollback", admitted, houseFile, login, image: previous.image };
}
