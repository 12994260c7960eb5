import type { Duplex } from "node:stream";
import type { Snapshot } from "../ledger/folder.ts";
import type { Tree } from "../ledger/tree.ts";

export type Environment = Readonly<Record<string, string>>;

/**
 * A place to run untrusted commands. Its only way out is a connection to a port opened with `listen`.
 *
 * Once a sandbox is gone, every call rejects with the reason of `lost`: a `BuildFault` when it was broken
 * from inside, an `EnvironmentFault` when it was taken away.
 */
export interface Sandbox {
  readonly kind: SandboxKind;
  /** The build's root, where commands start. */
  readonly workDir: string;
  /** The commands' `TMPDIR`, which is always writable. `reset` empties it. */
  readonly scratchDir: string;
  readonly lost: AbortSignal;

  /** Starts a bash command, of any length, in a process group of its own. */
  spawn(command: string, options?: SpawnOptions): SandboxProcess;
  /** Runs a bash command to its end. Children that it leaves in the background go on, and are not waited for. */
  exec(command: string, options?: ExecOptions): Promise<ExecResult>;
  /** Opens a port on the sandbox's own loopback (any free one by default) and hands over each connection to it. */
  listen(onConnection: (socket: Duplex) => void, port?: number): Promise<Listener>;
  /** Writes files under `folder` (default `workDir`), which is made if need be. */
  put(tree: Tree, folder?: string): Promise<void>;
  /** Reads the source in `workDir`, up to `maxBytes` (default: all that a tree holds), and lists what it leaves out. */
  take(maxBytes?: number): Promise<Snapshot>;
  /** Writes one small file, and the folders above it, as the commands' user. It starts no process. */
  writeFile(path: string, content: string | Buffer): Promise<void>;
  /** Reads one regular file of at most 1 MiB as the commands' user. Returns `undefined` if there is none. */
  readFile(path: string): Promise<Buffer | undefined>;
  /** Measures how late the sandbox has been since the last call or `reset`, which shows whether it lacked a core. */
  lateness(): Promise<Lateness>;
  /** Returns the CPU time of the commands still running and of their children, or 0 where that cannot be measured. */
  cpuMs(): Promise<number>;
  /** Covers the last two seconds, or the time since the last call if that is less. All 0 outside a Docker `runtime`. */
  cpuUse(): Promise<CpuUse>;
  /** Returns the CPU times of the whole machine that the sandbox is on, which may not be the harness's. */
  coreTimes(): Promise<CoreTimes>;
  /** Reads the system clock of the machine that the sandbox is on. */
  unixMs(): Promise<number>;
  /** Ends every command and listener and empties all scratch space, so that the next run finds no trace of the last. */
  reset(): Promise<void>;
  close(): Promise<void>;
}

export type SandboxKind = "docker" | "local";

export interface SpawnOptions {
  readonly env?: Environment;
  readonly cwd?: string;
  readonly stdin?: string | Buffer;
  /** After this long, the command's whole process group is killed. A suspension of the harness does not count. */
  readonly timeoutMs?: number;
  readonly onOutput?: (stream: "stdout" | "stderr", chunk: Buffer) => void;
}

export interface SandboxProcess {
  /** Signals the command's whole process group. */
  signal(signal: "SIGTERM" | "SIGKILL"): Promise<void>;
  /** Settles when the command's shell ends. After `signal`, it settles only once the whole group has ended. */
  readonly exited: Promise<Exit>;
}

export interface Exit {
  /** If a signal ended the command, this is 128 plus the signal's number, as in a shell. */
  readonly exitCode: number;
  readonly timedOut: boolean;
}

export interface ExecOptions extends SpawnOptions {
  /** The limit for each stream, of which the start and the end are kept. Default: 64 KiB. */
  readonly maxOutputBytes?: number;
  /** Aborting it kills the command, and `exec` rejects with its reason. */
  readonly signal?: AbortSignal;
}

export interface ExecResult extends Exit {
  readonly stdout: string;
  readonly stderr: string;
  readonly truncated: boolean;
}

export interface Listener {
  readonly port: number;
  /** Closes the port and drops its connections. */
  close(): Promise<void>;
}

export interface Lateness {
  /** The longest that a timer inside the sandbox fired late. */
  readonly timerMs: number;
  /** The time that this call took through the tunnel and back. */
  readonly roundTripMs: number;
}

/** How a sandbox's commands fared for processor time over `elapsedMs`. */
export interface CpuUse {
  readonly elapsedMs: number;
  /** Their time on a core, that of commands which have ended included. */
  readonly ranMs: number;
  /** The longest that any one of their threads was ready to run and got no core. */
  readonly waitedMs: number;
}

/** Times summed over all cores since the machine started. Only the difference between two readings is meaningful. */
export interface CoreTimes {
  readonly idleMs: number;
  readonly totalMs: number;
}

/** A filesystem that sandboxes start from: the toolchain alone, or the toolchain with a build installed. */
export interface Image {
  readonly id: string;
}

export interface OpenOptions {
  /**
   * `writable`: root, with a writable filesystem, for model sessions and installs.
   * `runtime`: unprivileged and read-only but for scratch space in memory, as in the house.
   */
  readonly mode: "writable" | "runtime";
  /** Default: the toolchain. */
  readonly image?: Image;
  /** The sandbox ends itself after this long, even if the harness has died or hangs. */
  readonly lifetimeMs: number;
}

export interface Capacity {
  readonly cores: number;
  readonly memoryBytes: number;
}

/** Opens sandboxes of one kind, and keeps their images. */
export interface SandboxProvider {
  readonly kind: SandboxKind;
  readonly toolchain: Image;
  /** The size of the machine that the sandboxes run on, which may not be the harness's. */
  readonly capacity: Capacity;
  open(options: OpenOptions): Promise<Sandbox>;
  /** Keeps a writable sandbox's filesystem as an image, which `find` then returns for `key`. */
  commit(sandbox: Sandbox, key: string): Promise<Image>;
  find(key: string): Promise<Image | undefined>;
  remove(image: Image): Promise<void>;
  /** Closes every sandbox still open. */
  close(): Promise<void>;
}
