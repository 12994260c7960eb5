import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { BuildFault, messageOf } from "../../../errors.ts";
import { encode, encodeJson, type InnerSettings, type RunCall } from "../protocol.ts";
import { relay } from "./output.ts";
import { CAN_LIST_PROCESSES, kill, type LiveProcess, liveProcesses, procFile } from "./processes.ts";

/**
 * Returns the bash script that runs one command.
 * - The command comes on descriptor 3, since an argument is limited to 128 KiB.
 * - Node's pipes are sockets, which `> /dev/stdout` cannot open; `cat` puts real pipes in between.
 * - With a trap on TERM, the shell waits for its program and reports that program's exit code.
 * - The end mark tells where the command's output stops when a background child keeps the pipes open.
 */
const wrapper = (endMark: string): string =>
  [
    `IFS= read -r -d '' harness_command <&3`,
    "exec 3<&-",
    `exec > >(trap '' TERM; exec cat) 2> >(trap '' TERM; exec cat >&2)`,
    "trap : TERM",
    `trap '{ set +x; } 2>/dev/null; printf ${endMark}; printf ${endMark} >&2' EXIT`,
    'eval "$harness_command"',
  ].join("; ");

/** How long to wait for the rest of the output when the shell ended without printing the end mark. */
const DRAIN_MS = 2000;
const KILL_ALL_MS = 10_000;

interface Command {
  /** This is also the id of the command's process group and of its session. */
  readonly pid: number;
  signalled: boolean;
}

export class CommandRunner {
  readonly #settings: InnerSettings;
  readonly #commands = new Map<number, Command>();
  /** Every command has this in its environment, so that its descendants can be told from the host's other processes. */
  readonly #tag = randomUUID();

  constructor(settings: InnerSettings) {
    this.#settings = settings;
  }

  async run(call: RunCall, stdin: Promise<Buffer | undefined>, reply: Writable): Promise<void> {
    const { uid, workDir, env } = this.#settings;
    const endMark = `\x1e${randomUUID()}`;
    const child = spawn("bash", ["-c", wrapper(endMark), "bash"], {
      cwd: call.cwd ?? workDir,
      env: { ...process.env, ...env, ...call.env, HARNESS_SANDBOX: this.#tag },
      stdio: [call.hasStdin ? "pipe" : "ignore", "pipe", "pipe", "pipe"],
      detached: true,
      ...(uid === undefined ? {} : { uid, gid: uid }),
    });
    if (child.pid === undefined) {
      const [error] = await once(child, "error");
      throw new BuildFault(
        `A command could not start, because the sandbox is at its limit of processes or has no bash: ${messageOf(error)}`,
      );
    }
    const command: Command = { pid: child.pid, signalled: false };
    this.#commands.set(call.id, command);
    if (this.#settings.ownsProcesses) lowerPriority(child.pid);
    reply.write(encode("started", ""));

    const [input, stdout, stderr, script] = child.stdio as [Writable | null, Readable, Readable, Writable, unknown];
    script.on("error", () => {}).end(call.command);
    void stdin.then(
      (bytes) => input?.on("error", () => {}).end(bytes),
      () => input?.destroy(),
    );
    const mark = Buffer.from(endMark);
    const output = Promise.allSettled([relay(stdout, "data", reply, mark), relay(stderr, "stderr", reply, mark)]);

    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    while (command.signalled && isAlive(command.pid)) await sleep(10);
    await Promise.race([output, sleep(DRAIN_MS)]);
    // The command is forgotten once its group is empty, because its id may then be given to another process.
    if (!kill(-command.pid, 0)) this.#commands.delete(call.id);
    reply.write(encodeJson({ exitCode: code ?? 128 + constants.signals[signal] }));
  }

  signal(id: number, signal: "SIGTERM" | "SIGKILL"): void {
    const command = this.#commands.get(id);
    if (command === undefined) return;
    command.signalled = true;
    kill(-command.pid, signal);
    // `timeout` and job control move programs to other groups of the same session.
    if (signal === "SIGKILL") void killEvery(({ session }) => session === command.pid);
  }

  async killAll(): Promise<void> {
    if (!CAN_LIST_PROCESSES) for (const { pid } of this.#commands.values()) kill(-pid, "SIGKILL");
    const isOurs = this.#ownership();
    this.#commands.clear();
    if (!(await killEvery(isOurs))) throw new Error("Processes in the sandbox outlived SIGKILL.");
  }

  cpuMs(): number {
    return liveProcesses()
      .filter(this.#ownership())
      .reduce((sum, { cpuMs }) => sum + cpuMs, 0);
  }

  #ownership(): (process: LiveProcess) => boolean {
    const sessions = new Set([...this.#commands.values()].map(({ pid }) => pid));
    return ({ pid, session }) =>
      this.#settings.ownsProcesses || sessions.has(session) || procFile(pid, "environ").includes(this.#tag);
  }
}

async function killEvery(chosen: (process: LiveProcess) => boolean): Promise<boolean> {
  for (const deadline = performance.now() + KILL_ALL_MS; performance.now() < deadline; await sleep(2)) {
    const remaining = liveProcesses().filter(chosen);
    if (remaining.length === 0) return true;
    for (const { pid } of remaining) kill(pid, "SIGKILL");
  }
  return false;
}

function isAlive(pid: number): boolean {
  return CAN_LIST_PROCESSES ? liveProcesses().some(({ session }) => session === pid) : kill(-pid, 0);
}

/** Makes the kernel slow down or kill a command before the tunnel, when CPU time or memory runs short. */
function lowerPriority(pid: number): void {
  try {
    setPriority(pid, 10);
    writeFileSync(`/proc/${pid}/oom_score_adj`, "1000");
  } catch {
    // The shell has already ended, and its exit code will be reported.
  }
}
