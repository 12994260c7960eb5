/** What calibration leaves in the checks' folder, so that it travels with them. */
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { codeOf, messageOf } from "../errors.ts";
import { readYamlFile } from "../yaml-file.ts";
import type { Suite } from "./suite.ts";

export const CALIBRATION_FILE = "calibration.json";
export const FIRST_SEALED_FILE = "mutants/first-sealed-score.json";

const calibrationSchema = z.looseObject({ version: z.literal(1), checksDigest: z.string() });

type Checks = Pick<Suite, "checksFolder" | "checksDigest">;

/** A sentence for the user, if a record could not be kept. */
export type Trouble = string | undefined;

/** Whether these very checks have been seen to pass the reference and to catch their mutants. */
export function isCalibrated({ checksFolder, checksDigest }: Checks): boolean {
  const file = join(checksFolder, CALIBRATION_FILE);
  return existsSync(file) && readYamlFile(calibrationSchema, file).checksDigest === checksDigest;
}

/** The record holds no time, so proving the same checks again leaves a checkout clean. */
export function recordCalibration(
  { checksFolder, checksDigest }: Checks,
  counts: { checks: number; mutants: number },
): Trouble {
  const text = jsonText({ version: 1, checksDigest, ...counts });
  return changing(join(checksFolder, CALIBRATION_FILE), "Grades will call these checks uncalibrated", (file) => {
    if (existsSync(file) && readFileSync(file, "utf8") === text) return;
    // In one step, since a grade may be reading it.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, text);
    renameSync(draft, file);
  });
}

/** The record of other checks stays: it holds again if the change is undone. */
export function withdrawCalibration({ checksFolder, checksDigest }: Checks): Trouble {
  return changing(join(checksFolder, CALIBRATION_FILE), "Grades will still call these checks calibrated", (file) => {
    if (existsSync(file) && readFileSync(file, "utf8").includes(checksDigest)) rmSync(file);
  });
}

/** Only the first score is of checks that no sealed mutant has shaped, so no later one replaces it. */
export function recordFirstSealedScore({ checksFolder, checksDigest }: Checks, score: object): Trouble {
  const text = jsonText({ version: 1, date: new Date().toISOString().slice(0, 10), checksDigest, ...score });
  return changing(join(checksFolder, FIRST_SEALED_FILE), "This first sealed score is not on record", (file) => {
    if (!existsSync(file)) writeFileSync(file, text, { flag: "wx" });
  });
}

function changing(file: string, consequence: string, change: (file: string) => void): Trouble {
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
