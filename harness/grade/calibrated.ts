import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readYamlFile } from "../yaml-file.ts";
import type { Suite } from "./suite.ts";

/** In the checks' folder, so that it travels with them. `harness calibrate` writes it when it succeeds. */
export const CALIBRATION_FILE = "calibration.json";

const calibrationSchema = z.looseObject({ version: z.literal(1), checksDigest: z.string() });

/** Whether these very checks have been seen to pass the reference and to catch their mutants. */
export function isCalibrated({ checksFolder, checksDigest }: Suite): boolean {
  const file = join(checksFolder, CALIBRATION_FILE);
  return existsSync(file) && readYamlFile(calibrationSchema, file).checksDigest === checksDigest;
}
