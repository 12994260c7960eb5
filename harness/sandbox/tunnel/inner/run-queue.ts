import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { CpuUse } from "../../sandbox.ts";
import { otherPids, procFile, statOf } from "./processes.ts";

const SAMPLE_MS = 2000;
const WINDOW_MS = 2000;

/** Version 1 of control groups, or else version 2. */
const USAGE = [
  { file: "/sys/fs/cgroup/cpuacct/cpuacct.usage", pattern: /(\d+)/, perMs: 1e6 },
  { file: "/sys/fs/cgroup/cpu.stat", pattern: /usage_usec (\d+)/, perMs: 1e3 },
].find(({ file }) => existsSync(file));

interface ThreadTimes {
  readonly ranMs: number;
  readonly waitedMs: number;
}

interface Sample {
  readonly atMs: number;
  /** By `PID/task/TID`. */
  readonly threads: ReadonlyMap<string, ThreadTimes>;
  /** Of all commands, those that have ended included. 0 where the container cannot see its control group. */
  readonly ranMs: number;
}

/**
 * Measures how long the commands were ready to run and got no core. The tunnel's own timer cannot show that: the tunnel
 * outranks the commands, so it can be on time while they crawl.
 */
export class RunQueue {
  #history: Sample[] = [sample()];
  readonly #sampler = setInterval(() => {
    this.#history = [...this.#history.slice(-WINDOW_MS / SAMPLE_MS), sample()];
  }, SAMPLE_MS).unref();

  /** Covers the last two to four seconds, or the time since the last call if that is less. */
  async take(): Promise<CpuUse> {
    const [before] = this.#history;
    const asked = sample();
    this.#history = [asked];
    this.#sampler.refresh();
    return cpuUseBetween(before ?? asked, await onceAllHaveRun(asked));
  }
}

export function cpuUseBetween(before: Sample, now: Sample): CpuUse {
  const grown = (key: keyof ThreadTimes): number[] =>
    [...now.threads].map(([thread, times]) => times[key] - (before.threads.get(thread)?.[key] ?? 0));
  const livingRanMs = grown("ranMs").reduce((sum, ms) => sum + ms, 0);
  return {
    elapsedMs: now.atMs - before.atMs,
    ranMs: Math.max(livingRanMs, now.ranMs - before.ranMs),
    waitedMs: Math.max(0, ...grown("waitedMs")),
  };
}

/** The kernel books a wait only when it ends. One that will not end counts as the whole window. */
async function onceAllHaveRun(asked: Sample): Promise<Sample> {
  const deadline = performance.now() + WINDOW_MS;
  let queued = [...asked.threads].filter(([thread]) => isReady(thread));
  if (queued.length === 0) return asked;
  while (queued.length > 0 && performance.now() < deadline) {
    await sleep(20);
    queued = queued.filter(([thread, { ranMs }]) => isReady(thread) && timesOf(thread).ranMs === ranMs);
  }
  const now = sample();
  const stuck = queued.map(([thread, times]) => [thread, { ...times, waitedMs: times.waitedMs + WINDOW_MS }] as const);
  return { ...now, threads: new Map([...now.threads, ...stuck]) };
}

function sample(): Sample {
  const threads = otherPids().flatMap(threadsOf);
  return {
    atMs: performance.now(),
    threads: new Map(threads.map((thread) => [thread, timesOf(thread)])),
    ranMs: commandsRanMs(),
  };
}

/** The container's processor time, without the tunnel's. */
function commandsRanMs(): number {
  if (!USAGE) return 0;
  const { user, system } = process.cpuUsage();
  return Number(USAGE.pattern.exec(readFileSync(USAGE.file, "utf8"))?.[1] ?? 0) / USAGE.perMs - (user + system) / 1000;
}

function threadsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map((tid) => `${pid}/task/${tid}`);
  } catch {
    return []; // It has just ended.
  }
}

function timesOf(thread: string): ThreadTimes {
  const [ranNs = 0, waitedNs = 0] = procFile(thread, "schedstat").split(" ").map(Number);
  return { ranMs: ranNs / 1e6, waitedMs: waitedNs / 1e6 };
}

/** False too on a kernel that keeps no such figures. */
function isReady(thread: string): boolean {
  return statOf(thread)[0] === "R" && timesOf(thread).ranMs > 0;
}
