import { existsSync, readdirSync, readFileSync } from "node:fs";

export interface LiveProcess {
  readonly pid: number;
  readonly session: number;
  /** Its CPU time, including that of the children that it has waited for. */
  readonly cpuMs: number;
}

const TICK_MS = 10;

export const CAN_LIST_PROCESSES: boolean = existsSync("/proc/self/stat");

/** Lists every process but the first and this one. The list is empty where there is no `/proc`. */
export function otherPids(): number[] {
  const names = CAN_LIST_PROCESSES ? readdirSync("/proc") : [];
  return names.map(Number).filter((pid) => pid > 1 && pid !== process.pid);
}

/** Lists every other process that has not ended. */
export function liveProcesses(): LiveProcess[] {
  return otherPids().flatMap((pid) => {
    const fields = statOf(pid);
    // A process whose first thread has ended looks dead while its other threads go on.
    const dead = fields[0] === "" || (fields[0] === "Z" && fields[17] === "1");
    const cpuMs = fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * TICK_MS, 0);
    return dead ? [] : [{ pid, session: Number(fields[3]), cpuMs }];
  });
}

/**
 * Returns the fields of a process's `stat` that follow its name. The first is its state, which is empty if it has gone.
 */
export function statOf(pid: number | string): string[] {
  const stat = procFile(pid, "stat");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** Reads a file under `/proc/PID`. The text is empty if the process has gone, or is another user's. */
export function procFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** Signals a process, or a group if the number is negative, and returns whether it existed. */
export function kill(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
