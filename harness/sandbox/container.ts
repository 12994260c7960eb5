import { hostname } from "node:os";
import { Duplex, PassThrough, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type Docker from "dockerode";
import { BuildFault, codeOf, EnvironmentFault } from "../errors.ts";
import { oneLine } from "../text.ts";
import { BoundedOutput } from "./bounded-output.ts";
import { askEngine, PROMPT_MS } from "./engine/engine.ts";
import type { Image, OpenOptions } from "./sandbox.ts";
import { INNER_BUG_EXIT_CODE } from "./tunnel/protocol.ts";
import { Tunnel } from "./tunnel/tunnel.ts";

export const LABELS = {
  run: "heating-harness.run",
  /** `host:pid` of the harness. */
  owner: "heating-harness.owner",
  /** Unix time in milliseconds. */
  expires: "heating-harness.expires",
} as const;

const NODE = "/opt/toolchain/bin/node";
const GiB = 2 ** 30;
const DISK = { bytes: 16 * GiB, everyMs: 30_000 };
const FILE_BYTES = 4 * GiB;
const REMOVE_MS = 60_000;
const TUNNEL_CAPABILITIES = ["SETUID", "SETGID", "KILL", "DAC_OVERRIDE", "FOWNER", "SYS_NICE"];

const LIMITS: Record<OpenOptions["mode"], Docker.HostConfig> = {
  workshop: {
    Memory: 4 * GiB,
    MemorySwap: 4 * GiB,
    PidsLimit: 2048,
    CapAdd: [...TUNNEL_CAPABILITIES, "CHOWN", "FSETID", "SETFCAP", "NET_BIND_SERVICE", "AUDIT_WRITE"],
  },
  runtime: {
    Memory: GiB,
    MemorySwap: GiB,
    PidsLimit: 512,
    CapAdd: TUNNEL_CAPABILITIES,
    ReadonlyRootfs: true,
    Tmpfs: { "/tmp": "rw,exec,nosuid,nodev,size=512m,nr_inodes=65536,mode=1777" },
  },
};

interface ContainerOptions extends Required<OpenOptions> {
  readonly image: Image;
  readonly runId: string;
  /** `node`'s arguments for the tunnel's inner end. */
  readonly inner: readonly string[];
}

export interface RunningContainer {
  readonly container: Docker.Container;
  readonly tunnel: Tunnel;
  remove(): Promise<void>;
}

export async function startContainer(docker: Docker, options: ContainerOptions): Promise<RunningContainer> {
  const container = await askEngine("create a sandbox", () => docker.createContainer(describe(options)), PROMPT_MS);
  let lifeline: Duplex | undefined;
  const remove = async (): Promise<void> => {
    const removal = () => container.remove({ force: true }).catch(() => container.wait({ condition: "removed" }));
    // If the engine does not answer, the end of the lifeline removes the container whenever it comes back.
    await askEngine("remove a sandbox", removal, REMOVE_MS).catch(() => {});
    lifeline?.destroy();
  };
  async function start(): Promise<RunningContainer> {
    lifeline = (await container.attach({ stream: true, stdin: true, stdout: true, hijack: true })) as Duplex;
    lifeline.on("error", () => {}).resume();
    await container.start();
    const tunnel = await openTunnel(container, options.inner);
    if (options.mode === "workshop") void limitDisk(container, tunnel);
    return { container, tunnel, remove };
  }
  try {
    return await askEngine("start a sandbox", start, PROMPT_MS);
  } catch (error) {
    await remove();
    throw error;
  }
}

/** Most storage drivers have no quota, so the harness keeps an eye on what a writable sandbox has written. */
export async function limitDisk(container: Docker.Container, tunnel: Tunnel, { bytes, everyMs } = DISK): Promise<void> {
  while (await sleep(everyMs, true, { signal: tunnel.lost, ref: false }).catch(() => false)) {
    const seen = await container.inspect({ size: true } as object).catch(() => undefined);
    if (((seen as { SizeRw?: number } | undefined)?.SizeRw ?? 0) <= bytes) continue;
    await tunnel.close(new BuildFault(`More than ${bytes / GiB} GiB were written in the sandbox.`));
  }
}

function describe({ mode, image, lifetimeMs, runId }: ContainerOptions): Docker.ContainerCreateOptions {
  // Process 1 cannot be killed from inside, and reaps orphans. It ends, and the engine removes the container, when the
  // lifetime is over or the harness's connection to its stdin closes, which happens even if the harness is killed.
  const wait = `$< = $> = 65533; $SIG{CHLD} = "IGNORE"; vec($stdin, 0, 1) = 1; select $stdin, undef, undef, ${lifetimeMs / 1000}`;
  return {
    Image: image.id,
    Entrypoint: ["/usr/bin/perl", "-e", wait],
    Cmd: [],
    User: "0",
    OpenStdin: true,
    StdinOnce: true,
    Labels: {
      [LABELS.run]: runId,
      [LABELS.owner]: `${hostname()}:${process.pid}`,
      [LABELS.expires]: String(Date.now() + lifetimeMs),
    },
    HostConfig: {
      NetworkMode: "none",
      AutoRemove: true,
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      LogConfig: { Type: "none", Config: {} },
      Ulimits: [
        { Name: "core", Soft: 0, Hard: 0 },
        { Name: "fsize", Soft: FILE_BYTES, Hard: FILE_BYTES },
      ],
      ...LIMITS[mode],
    },
  };
}

export async function openTunnel(container: Docker.Container, inner: readonly string[]): Promise<Tunnel> {
  const exec = await container.exec({
    Cmd: [NODE, "--snapshot-blob=/opt/toolchain/lib/node.snapshot", ...inner],
    WorkingDir: "/",
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
  });
  const socket = await exec.start({ hijack: true, stdin: true });
  const stdout = new PassThrough();
  const complaints = new BoundedOutput(2000);
  const stderr = new Writable({
    write(chunk: Buffer, _encoding, done) {
      complaints.add(chunk);
      done();
    },
  });
  container.modem.demuxStream(socket, stdout, stderr);
  socket.on("end", () => stdout.destroy()).on("close", () => stdout.destroy());

  return new Tunnel(Duplex.from({ readable: stdout, writable: socket }), async () => {
    const look = async () => ((await isAlive(container)) ? exec.inspect() : undefined);
    const tunnel = await askEngine("inspect a sandbox", look, REMOVE_MS).catch(() => undefined);
    if (tunnel?.Running === false) {
      const cause = `exit code ${tunnel.ExitCode} ${oneLine(complaints.toString(), 300)}`.trim();
      if (tunnel.ExitCode === INNER_BUG_EXIT_CODE)
        return new EnvironmentFault(`The sandbox's tunnel failed (${cause}).`);
      return new BuildFault(
        `The sandbox was broken from inside: it ran out of memory, or its tunnel was killed (${cause}).`,
      );
    }
    return new EnvironmentFault("The sandbox is gone: it was removed or expired, or the Docker engine was lost.");
  });
}

/** By running something in it: the engine goes on calling a container running for a while after it has died. */
async function isAlive(container: Docker.Container): Promise<boolean> {
  const probe = await container.exec({ Cmd: [NODE, "--version"], AttachStdout: true });
  return /v\d+\.\d+/.test(await text(await probe.start({})));
}

/** Removes what a harness left when it died between creating a container and starting it. */
export async function sweepContainers(docker: Docker): Promise<void> {
  const found = await askEngine("list containers", () =>
    docker.listContainers({ all: true, filters: { label: [LABELS.expires] } }),
  );
  const abandoned = found.filter(({ Labels }) => isAbandoned(Labels));
  await Promise.allSettled(abandoned.map(({ Id }) => docker.getContainer(Id).remove({ force: true })));
}

function isAbandoned(labels: Readonly<Record<string, string>>): boolean {
  const expires = labels[LABELS.expires];
  if (!expires) return false;
  if (Number(expires) < Date.now()) return true;
  const [host, pid] = (labels[LABELS.owner] ?? "").split(":");
  if (host !== hostname()) return false;
  try {
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}
