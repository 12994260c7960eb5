import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { otherPids, procFile } from "./processes.ts";

const SAMPLE_MS = 500;
const WINDOW_MS = 2000;
/** Commands that had this much of the window on a core made their own queue. */
const HOG_MS = WINDOW_MS / 4;

interface ThreadTimes {
  readonly ranMs: number;
  readonly waitedMs: number;
}

/** By `PID/task/TID`. */
type Sample = ReadonlyMap<string, ThreadTimes>;

/**
 * Measures how long the commands were ready to run and got no core. The tunnel's own timer cannot show that: the tunnel
 * outranks the commands, so it can be on time while they crawl.
 */
export class RunQueue {
  #history: Sample[] = [sample()];

  constructor() {
    const note = (): void => {
      this.#history = [...this.#history.slice(-WINDOW_MS / SAMPLE_MS), sample()];
    };
    setInterval(note, SAMPLE_MS).unref();
  }

  /** That of the thread that waited most, in the last two seconds or so and since the last call. */
  async takeWaitedMs(): Promise<number> {
    const [before] = this.#history;
    const asked = sample();
    this.#history = [asked];
    return longestWaitMs(before ?? asked, await onceAllHaveRun(asked));
  }
}

export function longestWaitMs(before: Sample, now: Sample): number {
  const grown = (key: keyof ThreadTimes): number[] =>
    [...now].map(([thread, times]) => times[key] - (before.get(thread)?.[key] ?? 0));
  const ranMs = grown("ranMs").reduce((sum, ms) => sum + ms, 0);
  return ranMs > HOG_MS ? 0 : Math.max(0, ...grown("waitedMs"));
}

/** The kernel books a wait only when it ends. One that will not end counts as the whole window. */
async function onceAllHaveRun(asked: Sample): Promise<Sample> {
  const deadline = performance.now() + WINDOW_MS;
  let queued = [...asked].filter(([thread]) => isReady(thread));
  while (queued.length > 0 && performance.now() < deadline) {
    await sleep(20);
    queued = queued.filter(([thread, { ranMs }]) => isReady(thread) && timesOf(thread).ranMs === ranMs);
  }
  const now = new Map(sample());
  for (const [thread, { ranMs, waitedMs }] of queued) now.set(thread, { ranMs, waitedMs: waitedMs + WINDOW_MS });
  return now;
}

function sample(): Sample {
  return new Map(
    otherPids()
      .flatMap(threadsOf)
      .map((thread) => [thread, timesOf(thread)]),
  );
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
  const stat = procFile(thread, "stat");
  return stat[stat.lastIndexOf(")") + 2] === "R" && timesOf(thread).ranMs > 0;
}
