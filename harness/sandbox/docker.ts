import { randomUUID } from "node:crypto";
import type Docker from "dockerode";
import { BuildFault } from "../errors.ts";
import { digestOf } from "../ledger/digest.ts";
import { startContainer } from "./container.ts";
import { askEngine, type Engine, PROMPT_MS, unlessMissing } from "./engine/engine.ts";
import { LABELS, sweepContainers } from "./labels.ts";
import { OpenSandboxes } from "./open-sandboxes.ts";
import type { Image, OpenOptions, Sandbox, SandboxProvider } from "./sandbox.ts";
import { bundleInnerEnd } from "./tunnel/inner-command.ts";
import type { InnerSettings } from "./tunnel/protocol.ts";
import { TunnelledSandbox } from "./tunnelled-sandbox.ts";

export const WORK_DIR = "/work";
/** `nobody`. The tunnel's inner end is root, so a graded build cannot signal it. */
export const RUNTIME_UID = 65534;
export const INSTALLED_IMAGES = "heating-harness-installed";

/** What the inner end runs on. An install may change anything else. */
const TUNNEL_FILES = /^\/(opt\/toolchain(\/|$)|etc\/ld\.so\.preload$)/;

export interface DockerProvider extends SandboxProvider {
  /** The value of the `LABELS.run` label on this provider's containers. */
  readonly runId: string;
}

export async function dockerProvider({ docker }: Engine, toolchain: Image): Promise<DockerProvider> {
  const [innerArguments, { NCPU, MemTotal }] = await Promise.all([
    bundleInnerEnd(),
    askEngine("describe itself", () => docker.info(), PROMPT_MS),
    sweepContainers(docker),
  ]);
  const runId = randomUUID();
  const sandboxes = new OpenSandboxes();
  const containers = new WeakMap<Sandbox, Docker.Container>();
  const tagOf = (key: string): string => digestOf(`${toolchain.id} ${key}`).slice(0, 40);

  async function start({ mode, image = toolchain, lifetimeMs }: OpenOptions, forget: () => void): Promise<Sandbox> {
    const inner = innerArguments(innerSettings({ mode, lifetimeMs }));
    const { container, tunnel, remove } = await startContainer(docker, { mode, image, lifetimeMs, runId, inner });
    const dispose = (): Promise<void> => remove().finally(forget);
    const sandbox = new TunnelledSandbox({ kind: "docker", workDir: WORK_DIR, scratchDir: "/tmp", tunnel, dispose });
    containers.set(sandbox, container);
    return sandbox;
  }

  async function commit(sandbox: Sandbox, key: string): Promise<Image> {
    const container = containers.get(sandbox);
    if (container === undefined) throw new Error("This sandbox belongs to another provider.");
    await sandbox.reset();
    const changes = await askEngine("list a sandbox's changes", () => container.changes());
    const touched = ((changes ?? []) as { Path: string }[]).findLast(({ Path }) => TUNNEL_FILES.test(Path));
    if (touched) throw new BuildFault(`The install changed ${touched.Path}, which belongs to the sandbox itself.`);
    const { Id } = await askEngine("keep an image", () =>
      container.commit({
        repo: INSTALLED_IMAGES,
        tag: tagOf(key),
        // An image inherits its container's labels, and what is deployed from it must never look expired.
        changes: `LABEL ${Object.values(LABELS)
          .map((label) => `${label}=""`)
          .join(" ")}`,
      }),
    );
    return { id: Id };
  }

  return {
    kind: "docker",
    runId,
    toolchain,
    capacity: { cores: NCPU, memoryBytes: MemTotal },
    open: (options) => sandboxes.open((forget) => start(options, forget)),
    commit,
    async find(key) {
      const image = docker.getImage(`${INSTALLED_IMAGES}:${tagOf(key)}`);
      const found = await askEngine("find an image", () => unlessMissing(image.inspect()), PROMPT_MS);
      return found && { id: found.Id };
    },
    async remove({ id }) {
      await askEngine("remove an image", () => unlessMissing(docker.getImage(id).remove()));
    },
    close: () => sandboxes.closeAll(),
  };
}

export function innerSettings({ mode, lifetimeMs }: OpenOptions): InnerSettings {
  return {
    workDir: WORK_DIR,
    scratchDirs: ["/tmp", "/dev/shm", "/dev/mqueue"],
    env: { HOME: mode === "runtime" ? "/tmp" : "/root", TMPDIR: "/tmp" },
    ...(mode === "runtime" ? { uid: RUNTIME_UID } : {}),
    ownsProcesses: true,
    lifetimeMs,
  };
}
