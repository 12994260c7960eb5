/** The files that a calibration writes. They lie in the folder of the checks or the feature, so that a copy keeps them. */
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { codeOf, messageOf } from "../errors.ts";
import type { FeatureId } from "../ledger/events.ts";
import type { GradedFeature } from "../ledger/grade-record.ts";
import { readYamlFile } from "../yaml-file.ts";
import type { Suite } from "./suite.ts";

export const CALIBRATION_FILE = "calibration.json";
export const FIRST_SEALED_FILE = "mutants/first-sealed-score.json";

const calibrationSchema = z.looseObject({ version: z.literal(1), checksDigest: z.string() });

type Checks = Pick<Suite, "checksFolder" | "checksDigest">;

/** A warning for the user if the file could not be changed, or else `undefined`. */
type WriteWarning = string | undefined;

/** Whether these very checks have been seen to pass the reference and to catch their mutants. */
export function isCalibrated({ checksFolder, checksDigest }: Checks): boolean {
  const file = join(checksFolder, CALIBRATION_FILE);
  return existsSync(file) && readYamlFile(calibrationSchema, file).checksDigest === checksDigest;
}

/** A feature as a grade by its present checks records it. */
export function gradedFeature(feature: FeatureId & Checks & { readonly uncovered?: readonly string[] }): GradedFeature {
  const { name, digest, checksDigest, uncovered = [] } = feature;
  return { name, digest, checksDigest, calibrated: isCalibrated(feature), ...(uncovered.length > 0 && { uncovered }) };
}

/** Records that the checks are proven. The file holds no date, so proving them again leaves a checkout clean. */
export function recordCalibration(
  { checksFolder, checksDigest }: Checks,
  counts: { checks: number; mutants: number },
): WriteWarning {
  const text = jsonText({ version: 1, checksDigest, ...counts });
  return changeFile(join(checksFolder, CALIBRATION_FILE), "Grades will call these checks uncalibrated", (file) => {
    if (existsSync(file) && readFileSync(file, "utf8") === text) return;
    // The file is replaced in one step, because a grade may be reading it.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, text);
    renameSync(draft, file);
  });
}

/** Removes the record if it is of these checks. A record of other checks stays, to hold again if a change is undone. */
export function withdrawCalibration({ checksFolder, checksDigest }: Checks): WriteWarning {
  return changeFile(join(checksFolder, CALIBRATION_FILE), "Grades will still call these checks calibrated", (file) => {
    if (existsSync(file) && readFileSync(file, "utf8").includes(checksDigest)) rmSync(file);
  });
}

/** Records the score unless one is on record. Later scores are of checks that sealed mutants may have shaped. */
export function recordFirstSealedScore({ checksFolder, checksDigest }: Checks, score: object): WriteWarning {
  const text = jsonText({ version: 1, date: new Date().toISOString().slice(0, 10), checksDigest, ...score });
  return changeFile(join(checksFolder, FIRST_SEALED_FILE), "This first sealed score is not on record", (file) => {
    if (!existsSync(file)) writeFileSync(file, text, { flag: "wx" });
  });
}

function changeFile(file: string, consequence: string, change: (file: string) => void): WriteWarning {
  try {
    change(file);
    return undefined;
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    const cause = /^(EACCES|EPERM|EROFS)$/.test(codeOf(error) ?? "") ? "its folder is read-only" : messageOf(error);
    const advice = "Copy the checks to a folder of your own, and name it under `checks` in harness.yaml.";
    return `${consequence}, since ${file} cannot be changed: ${cause}. ${advice}`;
  }
}

function jsonText(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
