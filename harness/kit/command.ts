import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { kill, liveProcesses } from "../sandbox/tunnel/inner/processes.ts";

/** How long the last of the output may take once the shell has ended. */
const DRAIN_MS = 200;

/** One of the controller's commands, run as the spec says: under bash, in a process group of its own. */
export class RunningCommand {
  /** Set when `ended` settles. */
  exitCode: number | undefined;
  /** After a signal, it settles only when the whole group has ended. */
  readonly ended: Promise<number>;
  wasSignalled = false;
  readonly #pid: number;

  constructor(script: string, env: NodeJS.ProcessEnv, onLine: (line: string) => void) {
    // With the trap, the shell waits for its program. `cat` gives real pipes, which `> /dev/stdout` can open.
    const wrapped = `exec > >(trap '' TERM; exec cat) 2>&1; trap : TERM\n${script}`;
    const shell = spawn("bash", ["-c", wrapped], { env, stdio: ["ignore", "pipe", "ignore"], detached: true });
    if (shell.pid === undefined) throw new Error("bash could not be started.");
    const pid = shell.pid;
    this.#pid = pid;
    // Its input ends when the kit does, even by SIGKILL, so that no controller is left behind.
    const reaper = spawn("bash", ["-c", `read -r; kill -KILL -- -${pid}`], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
    });
    const drained = once(createInterface({ input: shell.stdout }).on("line", onLine), "close");
    this.ended = once(shell, "exit").then(async ([code, signal]) => {
      while (this.wasSignalled && liveProcesses().some(({ session }) => session === pid)) await sleep(20);
      await Promise.race([drained, sleep(DRAIN_MS)]);
      reaper.stdin.end();
      this.exitCode = (code as number | null) ?? 128 + constants.signals[signal as NodeJS.Signals];
      return this.exitCode;
    });
  }

  signal(signal: "SIGTERM" | "SIGKILL"): void {
    if (this.exitCode !== undefined) return;
    this.wasSignalled = true;
    kill(-this.#pid, signal);
    if (signal === "SIGTERM") return;
    // `timeout` and job control move programs to other groups of the same session.
    for (const { pid, session } of liveProcesses()) if (session === this.#pid) kill(pid, signal);
  }
}
