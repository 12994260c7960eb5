import { specFileOf } from "../../features/files.ts";
import type { Feature } from "../../features/folders.ts";
import { hasReference, REFERENCE_FILE } from "../../features/reference.ts";
import { isCalibrated } from "../../grade/calibrated.ts";
import { digestFeature, readClausesWith } from "../../grade/feature-checks.ts";
import { featuresOfHouse } from "../../house-config/house-file.ts";
import { readClauseFiles } from "../../spec/clauses.ts";
import { oneLine } from "../../text.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { ungradableWarnings } from "../features-flag.ts";
import { lines, paragraphs, table } from "../views/layout.ts";

interface FeatureRow {
  readonly name: string;
  readonly title: string;
  readonly own: boolean;
  readonly everyBuild: boolean;
  /** The configured house has one of its keys. */
  readonly used: boolean;
  readonly folder: string;
  readonly digest: string | null;
  readonly checksDigest: string;
  readonly hasReference: boolean;
  readonly calibrated: boolean;
  readonly keys: readonly string[];
  readonly clauses: readonly { readonly id: string; readonly level: string; readonly title: string }[];
}

export async function run(context: Context): Promise<CliResult> {
  const config = await context.config();
  const { features, house } = config;
  if (features.some(({ declaration }) => declaration.isOwn)) await readClausesWith(config.spec, features);
  const used = featuresOfHouse(house);
  const rows = await Promise.all(features.map((feature) => rowOf(feature, used)));
  const summary =
    house.config === undefined
      ? "No house is configured here."
      : `The house uses ${used.join(", ") || "no feature, only the core"}.`;
  const warnings = ungradableWarnings(config, used).map((warning) => `! ${warning}`);
  return { exitCode: EXIT.yes, json: rows, text: paragraphs(...rows.map(rowText), lines(summary, ...warnings)) };
}

async function rowOf(feature: Feature, used: readonly string[]): Promise<FeatureRow> {
  const { name, title, isOwn, everyBuild = false, keys } = feature.declaration;
  const [digested, clauses] = await Promise.all([digestFeature(feature), readClauseFiles([specFileOf(feature)])]);
  return {
    name,
    title,
    own: isOwn,
    everyBuild,
    used: used.includes(name),
    folder: feature.folder,
    digest: digested.digest ?? null,
    checksDigest: digested.checksDigest,
    hasReference: hasReference(feature),
    calibrated: isCalibrated(digested),
    keys: [...new Set(Object.values(keys).flatMap(Object.keys))],
    clauses: clauses.map(({ id, level, title }) => ({ id, level, title })),
  };
}

function rowText(row: FeatureRow): string {
  const proof = row.calibrated ? "calibrated" : "not calibrated";
  const notes = [
    row.own ? "your own" : "bundled",
    row.used && "used by the house",
    row.everyBuild && "in every new build",
    row.hasReference ? proof : `unproven, with no ${REFERENCE_FILE}`,
  ];
  return lines(
    `${row.name}: ${oneLine(row.title, 300)}`,
    `  ${notes.filter(Boolean).join("; ")}. Keys: ${row.keys.join(", ") || "none"}.`,
    table(
      row.clauses.map(({ id, level, title }) => [id, level, oneLine(title, 200)]),
      "  ",
    ),
  );
}
