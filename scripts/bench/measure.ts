import { spawnSync } from "node:child_process";
import { bundled } from "../../harness/paths.ts";

const PEAK_PROBE = `data:text/javascript,import { isMainThread } from "node:worker_threads"; import { writeSync } from "node:fs";
  if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

export interface CommandMeasurement {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** The wall time of the whole process, start-up included. */
  readonly seconds: number;
  /** Processor time on all threads, which other work on the machine changes far less. */
  readonly cpuSeconds: number;
  /** The peak resident size. */
  readonly peakMB: number;
}

/** Runs the real command line once. */
export function measureHarness(args: readonly string[], env: NodeJS.ProcessEnv = {}): CommandMeasurement {
  const startedMs = performance.now();
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ["--import", PEAK_PROBE, bundled("bin/harness.js"), ...args],
    {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    },
  );
  const usage: Partial<NodeJS.ResourceUsage> = JSON.parse(output[3] || "{}");
  const { userCPUTime = 0, systemCPUTime = 0, maxRSS = 0 } = usage;
  return {
    status,
    stdout,
    stderr,
    seconds: secondsSince(startedMs),
    cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1000) / 1000,
    peakMB: Math.round((maxRSS * 1024) / 1e6),
  };
}

export function secondsSince(startedMs: number): number {
  return Math.round(performance.now() - startedMs) / 1000;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}
