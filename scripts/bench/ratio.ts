/** A grade's time against that of version 0.1.0. The grades take turns, so that a slow spell of the machine hits them all. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { bundled } from "../../harness/paths.ts";
import { gradeReference } from "./grades.ts";
import { median, secondsSince } from "./measure.ts";

const FIRST_RELEASE = "3b3d77f";
const ROUNDS = 3;

export function benchRatio(dir: string): object {
  const root = join(dir, FIRST_RELEASE);
  execFileSync("git", ["clone", "--quiet", "--no-checkout", bundled(), root]);
  execFileSync("git", ["checkout", "--quiet", FIRST_RELEASE], { cwd: root });
  const gradeFirstRelease = (...flags: string[]): number => {
    const startedMs = performance.now();
    const command = ["bin/harness.js", "grade", "checks/reference", "--dir", `${root}-records`, ...flags];
    execFileSync(process.execPath, command, { cwd: root, stdio: "pipe" });
    return secondsSince(startedMs);
  };
  gradeFirstRelease("--only", "B1.AC1", "--runs", "1");
  const rounds = Array.from({ length: ROUNDS }, () => ({
    firstRelease: gradeFirstRelease(),
    core: gradeReference(dir, "--features", "none"),
    withTrips: gradeReference(dir),
  }));
  const ratioOf = (grade: "core" | "withTrips"): number =>
    median(rounds.map((round) => round[grade].seconds)) / median(rounds.map(({ firstRelease }) => firstRelease));
  return { rounds, ratios: { core: ratioOf("core"), withTrips: ratioOf("withTrips") } };
}
