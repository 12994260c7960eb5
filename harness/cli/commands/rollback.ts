import { catchUp, deploy, type Target } from "../../house/deploy/deploy.ts";
import { loginFor } from "../../house/deploy/switch.ts";
import { wayBack } from "../../house/deploy/way-back.ts";
import { houseOf, type Journal, peekJournal } from "../../house/machine/journal.ts";
import { findMachine } from "../../house/machine/machine.ts";
import { loginOf } from "../../house/settings.ts";
import type { Result } from "../command.ts";
import type { Context } from "../context.ts";
import { houseEngine, prepareDeploy } from "../house-access.ts";
import { endingResult, planResult, planText } from "../views/deploy.ts";

export async function run(context: Context, input: { readonly apply?: boolean }): Promise<Result> {
  const { house: settings } = await context.config();
  const targetIn = async (journal: Journal): Promise<Target> => ({
    ...(await wayBack(context.builds, journal)),
    login: loginOf(settings, process.env),
  });
  const engine = await houseEngine(context);
  const found = await peekJournal(await findMachine(engine));
  if (!input.apply || !(found.previous || found.pending)) {
    return planResult({ target: await targetIn(found), settings, journal: found });
  }

  const { house, means } = await prepareDeploy(context, engine);
  const { before, journal } = await catchUp(house, context.builds);
  const { current } = journal;
  // Finishing a rollback, or undoing a deploy, is the step back that was asked for.
  if (current && before.pending && (before.pending.action === "rollback") === (before.pending.id === current.id)) {
    return endingResult({ outcome: "deployed", release: current });
  }
  let target = await targetIn(journal);
  if (!target.login && current && houseOf(current).config.broker.url === target.houseFile.config.broker.url) {
    target = { ...target, login: await loginFor(house, current) };
  }
  context.say(`${planText({ target, settings, journal })}\n`);
  return endingResult(await deploy(house, journal, target, means), context.signal.aborted);
}
