import type { Duplex } from "node:stream";
import { z } from "zod";
import { BuildFault, EnvironmentFault } from "../errors.ts";
import type { Snapshot } from "../ledger/folder.ts";
import { LEFT_OUT_REASONS, MAX_LISTED_PATHS } from "../ledger/left-out.ts";
import type { Tree } from "../ledger/tree.ts";
import { setAwakeTimeout } from "../suspension.ts";
import { BoundedOutput } from "./bounded-output.ts";
import type {
  CoreTimes,
  CpuUse,
  ExecOptions,
  ExecResult,
  Exit,
  Lateness,
  Listener,
  Sandbox,
  SandboxKind,
  SandboxProcess,
  SpawnOptions,
} from "./sandbox.ts";
import { SharedCores } from "./shared-cores.ts";
import { decodeTree, encode, encodeTree } from "./tunnel/protocol.ts";
import type { Tunnel } from "./tunnel/tunnel.ts";

const DEFAULT_OUTPUT_BYTES = 64 * 1024;

const KILLED_EXIT_CODE = 137;

const answers = {
  exit: z.object({ exitCode: z.int() }),
  leftOut: z
    .array(
      z.object({
        reason: z.enum(LEFT_OUT_REASONS),
        paths: z.array(z.string().max(4096)).max(MAX_LISTED_PATHS),
        count: z.int(),
      }),
    )
    .max(LEFT_OUT_REASONS.length),
  port: z.object({ port: z.int() }),
  connection: z.object({ connection: z.int() }),
  ms: z.number(),
  cpuUse: z.object({ elapsedMs: z.number(), ranMs: z.number(), waitedMs: z.number() }),
  cores: z.object({ idleMs: z.number(), totalMs: z.number() }),
  lateness: z.object({ timerMs: z.number() }),
};

interface Parts extends Pick<Sandbox, "kind" | "workDir" | "scratchDir"> {
  readonly tunnel: Tunnel;
  readonly cores?: SharedCores;
  /** Removes the container or the process that runs the inner end. */
  readonly dispose: () => Promise<void>;
}

/** A sandbox as seen through its tunnel. Docker and local sandboxes differ only in where the inner end runs. */
export class TunnelledSandbox implements Sandbox {
  readonly kind: SandboxKind;
  readonly workDir: string;
  readonly scratchDir: string;
  readonly lost: AbortSignal;
  readonly #tunnel: Tunnel;
  readonly #cores: SharedCores;
  readonly #dispose: () => Promise<void>;
  #closed: Promise<void> | undefined;
  #lastId = 0;

  constructor({ kind, workDir, scratchDir, tunnel, cores = new SharedCores(), dispose }: Parts) {
    this.kind = kind;
    this.workDir = workDir;
    this.scratchDir = scratchDir;
    this.lost = tunnel.lost;
    this.#tunnel = tunnel;
    this.#cores = cores;
    this.#dispose = dispose;
  }

  spawn(command: string, { env, cwd, stdin, timeoutMs, onOutput }: SpawnOptions = {}): SandboxProcess {
    const id = ++this.#lastId;
    let onStarted = (): void => {};
    const started = new Promise<void>((resolve) => {
      onStarted = resolve;
    });
    const signal: SandboxProcess["signal"] = async (signal) => {
      // Calls can overtake each other, and a signal that arrived before its command would be lost.
      await started;
      await this.#tunnel.ask({ call: "signal", id, signal });
    };
    // The time is kept at this end, because a command whose output is not being read has to wait for the harness.
    let expired = false;
    const expire = (): void => {
      expired = true;
      signal("SIGKILL").catch(() => {});
    };
    const cancelTimeout = timeoutMs === undefined ? undefined : setAwakeTimeout(expire, timeoutMs);
    const follow = async (): Promise<Exit> => {
      const call = { call: "run", id, command, env, cwd, hasStdin: stdin !== undefined } as const;
      const input = stdin === undefined ? [] : [encode("data", stdin)];
      let exit: Buffer | undefined;
      for await (const { kind, payload } of this.#tunnel.call(call, input)) {
        if (kind === "started") onStarted();
        else if (kind === "json") exit = payload;
        else onOutput?.(kind === "stderr" ? "stderr" : "stdout", payload);
      }
      const { exitCode } = parse(answers.exit, exit);
      return { exitCode, timedOut: expired && exitCode === KILLED_EXIT_CODE };
    };
    const exited = follow().finally(onStarted).finally(cancelTimeout);
    exited.catch(() => {}); // A caller need not wait for the process, since `lost` reports the same failure.
    return { exited, signal };
  }

  async exec(command: string, options: ExecOptions = {}): Promise<ExecResult> {
    const { signal, maxOutputBytes = DEFAULT_OUTPUT_BYTES } = options;
    signal?.throwIfAborted();
    const output = { stdout: new BoundedOutput(maxOutputBytes), stderr: new BoundedOutput(maxOutputBytes) };
    const process = this.spawn(command, {
      ...options,
      onOutput: (stream, chunk) => {
        output[stream].add(chunk);
        options.onOutput?.(stream, chunk);
      },
    });
    const kill = (): void => void process.signal("SIGKILL").catch(() => {});
    signal?.addEventListener("abort", kill);
    try {
      const exit = await process.exited;
      const truncated = output.stdout.droppedBytes + output.stderr.droppedBytes > 0;
      return { ...exit, stdout: output.stdout.toString(), stderr: output.stderr.toString(), truncated };
    } finally {
      signal?.removeEventListener("abort", kill);
      signal?.throwIfAborted();
    }
  }

  async listen(onConnection: (socket: Duplex) => void, port = 0): Promise<Listener> {
    const id = ++this.#lastId;
    const events = this.#tunnel.call({ call: "listen", id, port });
    const opened = parse(answers.port, (await events.next()).value?.payload);
    const accept = async (): Promise<void> => {
      for await (const { payload } of events)
        onConnection(this.#tunnel.join(parse(answers.connection, payload).connection));
    };
    accept().catch(() => {}); // If the sandbox is lost, its port is too, and `lost` reports that.
    return {
      port: opened.port,
      close: async () => {
        if (!this.lost.aborted) await this.#tunnel.ask({ call: "unlisten", id });
      },
    };
  }

  async put(tree: Tree, folder: string = this.workDir): Promise<void> {
    await this.#tunnel.ask({ call: "put", folder }, encodeTree(tree));
  }

  async take(maxBytes?: number): Promise<Snapshot> {
    const frames = this.#tunnel.call({ call: "take", maxBytes });
    const leftOut = parse(answers.leftOut, (await frames.next()).value?.payload);
    return { tree: await decodeTree(frames), leftOut };
  }

  async writeFile(path: string, content: string | Buffer): Promise<void> {
    await this.#tunnel.ask({ call: "write", path }, [encode("data", content)]);
  }

  readFile(path: string): Promise<Buffer | undefined> {
    return this.#tunnel.ask({ call: "read", path });
  }

  async lateness(): Promise<Lateness> {
    const asked = performance.now();
    const { timerMs } = parse(answers.lateness, await this.#tunnel.ask({ call: "lateness" }));
    return { timerMs, roundTripMs: performance.now() - asked };
  }

  async cpuMs(): Promise<number> {
    return parse(answers.ms, await this.#tunnel.ask({ call: "cpu" }));
  }

  async cpuUse(): Promise<CpuUse> {
    return parse(answers.cpuUse, await this.#tunnel.ask({ call: "cpu-use" }));
  }

  async coreTimes(): Promise<CoreTimes> {
    this.lost.throwIfAborted();
    return this.#cores.times(async () => parse(answers.cores, await this.#tunnel.ask({ call: "cores" })));
  }

  async unixMs(): Promise<number> {
    return parse(answers.ms, await this.#tunnel.ask({ call: "clock" }));
  }

  async reset(): Promise<void> {
    await this.#tunnel.ask({ call: "reset" });
  }

  close(): Promise<void> {
    this.#closed ??= this.#tunnel.close(new EnvironmentFault("The sandbox has been closed.")).then(this.#dispose);
    return this.#closed;
  }
}

function parse<T>(schema: z.ZodType<T>, payload: Buffer | undefined): T {
  try {
    return schema.parse(JSON.parse(String(payload)));
  } catch {
    throw new BuildFault("The sandbox's end of the tunnel gave an answer that cannot be read.");
  }
}
