/** Grades of the reference through the real command line. */
import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { digestOf, shortDigest } from "../../harness/ledger/digest.ts";
import { measureHarness } from "./measure.ts";

interface GradeJson {
  readonly verdict: string;
  readonly jobs: number;
  readonly checks: readonly { id: string; outcome: string; runs: string[]; split: boolean; voidRuns: number }[];
}

export function gradeReference(dir: string, ...flags: string[]): Record<string, unknown> & { seconds: number } {
  const { stdout, stderr, seconds, peakMB } = measureHarness(["grade", "reference", "--json", "--dir", dir, ...flags]);
  const { verdict, jobs, checks } = JSON.parse(stdout) as Partial<GradeJson>;
  if (checks === undefined) throw new Error(stderr);
  return {
    verdict,
    /** This digest is equal for grades in which every check had the same outcome. */
    outcomes: shortDigest(digestOf(JSON.stringify(checks.map(({ id, outcome }) => [id, outcome])))),
    jobs,
    runs: checks.flatMap(({ runs }) => runs).length,
    voidRuns: checks.reduce((sum, { voidRuns }) => sum + voidRuns, 0),
    split: checks.filter(({ split }) => split).map(({ id }) => id),
    seconds,
    peakMB,
  };
}

/** Does `work` while one spinning process for each core competes with it. */
export function withBusyCores<T>(work: () => T): T {
  const spin = "const parent = process.ppid; while (process.ppid === parent) for (let n = 0; n < 1e8; n++);";
  const spinners = Array.from({ length: availableParallelism() }, () =>
    spawn(process.execPath, ["-e", spin], { stdio: "ignore" }),
  );
  try {
    return work();
  } finally {
    for (const spinner of spinners) spinner.kill("SIGKILL");
  }
}
