import type { DeployResult } from "../../deploy/deploy.ts";
import type { Release } from "../../deploy/machine/journal.ts";
import type { HouseFile } from "../../house-config/house-file.ts";
import { type CliResult, EXIT } from "../command.ts";
import { configDiff } from "./config-diff.ts";
import { deployResult } from "./deploy.ts";
import { lines, paragraphs } from "./layout.ts";

interface TargetsChange {
  readonly running: Release;
  readonly houseFile: HouseFile;
  /** The digest of the approval that a yes gives. */
  readonly digest: string;
  readonly warnings: readonly string[];
}

export function unchangedResult({ build }: Release): CliResult {
  const text = `✓ ${build} runs this house config already.`;
  return { exitCode: EXIT.yes, json: { build, applied: false, digest: null, diff: null }, text };
}

export function newTargetsText(change: TargetsChange): string {
  return paragraphs(
    `${change.running.build} goes on running the house. Its rooms and devices stay as they are.`,
    diffOf(change),
    "The controller restarts, which pauses the heating. Modes, overrides and the 72-hour count are kept.",
    lines(
      "As at any deploy, the alerts and other settings under house: in harness.yaml take effect.",
      ...change.warnings,
    ),
    `Digest  ${change.digest}`,
  );
}

export function unaskedResult(change: TargetsChange): CliResult {
  const { running, digest, warnings } = change;
  const advice = lines(
    "! Nothing is changed, as there is no terminal to ask at. To apply what is shown:",
    `  harness house apply --digest ${digest}`,
  );
  const json = { build: running.build, applied: false, digest, diff: diffOf(change), warnings };
  return { exitCode: EXIT.no, json, text: paragraphs(newTargetsText(change), advice) };
}

export function appliedResult(change: TargetsChange, result: DeployResult, interrupted: boolean): CliResult {
  const { exitCode, json, text } = deployResult(result, interrupted);
  const done = `✓ ${change.running.build} runs the new house config. \`harness rollback --apply\` undoes it.`;
  return {
    exitCode,
    json: { ...(json as object), digest: change.digest, diff: diffOf(change) },
    text: result.outcome === "deployed" ? done : text,
  };
}

function diffOf({ running, houseFile }: TargetsChange): string {
  return configDiff(running.house, houseFile, ["running", "new"]);
}
