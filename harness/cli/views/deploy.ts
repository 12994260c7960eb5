import { type DeployResult, type DeployTarget, skipsVerification } from "../../deploy/deploy.ts";
import { type HouseJournal, houseOf } from "../../deploy/machine/journal.ts";
import { stopSeconds } from "../../deploy/machine/services.ts";
import type { HouseSettings } from "../../house-config/settings.ts";
import { shortDigest } from "../../ledger/digest.ts";
import { plural } from "../../text.ts";
import { type CliResult, EXIT } from "../command.ts";
import { configDiff } from "./config-diff.ts";
import { indented, paragraphs, table } from "./layout.ts";

export interface DeployPlan {
  readonly target: DeployTarget;
  readonly settings: HouseSettings;
  readonly journal: HouseJournal;
}

export function planResult(plan: DeployPlan): CliResult {
  const { action, admitted, houseFile } = plan.target;
  const build = admitted.ledger.id;
  const command = action === "deploy" ? `harness deploy ${build}` : "harness rollback";
  const json = {
    ...{ build, action, applied: false, approval: admitted.digest, house: houseFile.digest },
    ...{ engine: plan.settings.engine, replaces: plan.journal.current?.build ?? null, steps: stepsOf(plan) },
    diff: diffOf(plan) || null,
  };
  return {
    exitCode: EXIT.yes,
    json,
    text: paragraphs(planText(plan), `Nothing was changed. To do it: ${command} --apply`),
  };
}

export function planText(plan: DeployPlan): string {
  const { target, settings, journal } = plan;
  const { zones, broker } = target.houseFile.config;
  const build = target.admitted.ledger.id;
  const diff = diffOf(plan);
  const ownRelease = diff ? "only its house config" : "its running release, with the same house config";
  const facts = [
    ["machine", settings.engine],
    ["replaces", journal.current?.build === build ? ownRelease : (journal.current?.build ?? "nothing")],
    ["approval", shortDigest(target.admitted.digest)],
    ["house", `${shortDigest(target.houseFile.digest)}: ${plural(zones.length, "room")}`],
    [
      "broker",
      `${broker.url}, ${target.login ? `as ${target.login.username}` : `with no login in ${settings.usernameEnv}`}`,
    ],
  ];
  return paragraphs(
    `${target.action === "deploy" ? "Deploy" : "Roll back to"} ${build}\n${table(facts, "  ")}`,
    diff,
    diff && target.action === "rollback" && "The house config's file on this computer is left as it is.",
    stepsOf(plan)
      .map((step, index) => `  ${index + 1}. ${step}`)
      .join("\n"),
  );
}

function diffOf({ target, journal: { current } }: DeployPlan): string {
  return current ? configDiff(current.house, target.houseFile, ["running", `after the ${target.action}`]) : "";
}

function stepsOf({ target, settings, journal }: DeployPlan): string[] {
  const { current, pending } = journal;
  const stopWithin = current && stopSeconds(houseOf(current).config.boiler?.overrunMs);
  return [
    pending && `Settle the open switch to ${pending.build}, which may change what follows.`,
    "Ask the broker and the devices, changing nothing.",
    target.image
      ? "Take the image that the machine has kept."
      : "Install the approved source there, through the gateway.",
    skipsVerification(journal, target)
      ? "Validate the house config. Only targets or schedules differ, so the 72-hour count goes on."
      : "Play the verification set there against simulated devices, and validate the house config.",
    current && `Stop ${current.build}, which switches the heating off (at most ${stopWithin} s), and copy its state.`,
    "Start the watcher, with this house config.",
    "Start the controller with no network, and a companion that gives it the broker alone.",
    `Unless it is healthy within ${settings.healthSeconds} s, ${current ? `put ${current.build} back` : "stop it"}.`,
  ].filter((step) => step !== undefined);
}

export function deployResult(result: DeployResult, interrupted = false): CliResult {
  const { build, id, image, action, approval } = result.release;
  const json = { build, action, applied: true, outcome: result.outcome, release: id, image, approval };
  switch (result.outcome) {
    case "deployed":
      return { exitCode: EXIT.yes, json, text: `✓ ${build} runs the house. \`harness house\` shows the rooms.` };
    case "unknown": {
      const text = [
        `? It is unknown whether ${build} runs the house.`,
        indented(result.reason, "  "),
        "At most one controller runs, and perhaps none. Run `harness house` as soon as the machine answers: it settles this.",
      ].join("\n");
      return { exitCode: EXIT.noAnswer, json: { ...json, reason: result.reason }, text };
    }
    case "rolled-back": {
      const { reason, restored } = result;
      const back = restored && { build: restored.release.build, healthy: restored.problem === undefined };
      const now = !restored
        ? "! Nothing ran before it, so no controller runs now."
        : restored.problem === undefined
          ? `✓ ${restored.release.build} is back, and healthy.`
          : `! ${restored.release.build} was put back, but has not been seen healthy. ${restored.problem}`;
      const text = `✗ ${build} was rolled back. ${reason}\n${now}`;
      return {
        exitCode: interrupted ? EXIT.interrupted : EXIT.no,
        json: { ...json, reason, restored: back ?? null },
        text,
      };
    }
  }
}
