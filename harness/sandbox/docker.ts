import { randomUUID } from "node:crypto";
import type Docker from "dockerode";
import { BuildFault, messageOf } from "../errors.ts";
import { digestOf } from "../ledger/digest.ts";
import { startContainer } from "./container.ts";
import { askEngine, type Engine, findImage, QUICK_REQUEST_MS, unlessMissing } from "./engine/engine.ts";
import { LABELS, sweepContainers } from "./labels.ts";
import { OpenSandboxes } from "./open-sandboxes.ts";
import type { Image, OpenOptions, Sandbox, SandboxProvider } from "./sandbox.ts";
import { SharedCores } from "./shared-cores.ts";
import { bundleInnerEnd } from "./tunnel/inner-command.ts";
import type { InnerSettings } from "./tunnel/protocol.ts";
import { TunnelledSandbox } from "./tunnelled-sandbox.ts";

export const WORK_DIR = "/work";
/** The user `nobody`. The tunnel's inner end runs as root, so a graded build cannot signal it. */
export const RUNTIME_UID = 65534;
export const INSTALLED_IMAGES = "heating-harness-installed";

/** The files that the tunnel's inner end runs on. An install may change any others. */
const TUNNEL_FILES = /^\/(opt\/toolchain(\/|$)|etc\/ld\.so\.preload$)/;
/** A change inside these folders cannot keep a sandbox from starting. */
const OWN_FOLDERS = /^\/(work|tmp|root)(\/|$)/;
const FOLDERS_ARE_KEPT = "[[ -d /work && ! -L /work && -d /tmp && ! -L /tmp ]]";
const TRIAL_MS = 10 * 60_000;

export interface DockerProvider extends SandboxProvider {
  /** The value of the `LABELS.run` label on this provider's containers. */
  readonly runId: string;
}

export async function dockerProvider({ docker }: Engine, toolchain: Image): Promise<DockerProvider> {
  const [innerArguments, { NCPU, MemTotal, BuildahVersion }] = await Promise.all([
    bundleInnerEnd(),
    askEngine("describe itself", () => docker.info(), QUICK_REQUEST_MS),
    sweepContainers(docker),
  ]);
  const isPodman = BuildahVersion !== undefined;
  const runId = randomUUID();
  const sandboxes = new OpenSandboxes();
  const cores = new SharedCores();
  const containers = new WeakMap<Sandbox, Docker.Container>();
  const tagOf = (key: string): string => digestOf(`${toolchain.id} ${key}`).slice(0, 40);

  async function start({ mode, image = toolchain, lifetimeMs }: OpenOptions, forget: () => void): Promise<Sandbox> {
    const inner = innerArguments(innerSettings({ mode, lifetimeMs }));
    const running = await startContainer(docker, { mode, image, lifetimeMs, runId, isPodman, inner });
    const { container, tunnel } = running;
    const dispose = (): Promise<void> => running.remove().finally(forget);
    const sandbox = new TunnelledSandbox({
      kind: "docker",
      workDir: WORK_DIR,
      scratchDir: "/tmp",
      tunnel,
      cores,
      dispose,
    });
    containers.set(sandbox, container);
    return sandbox;
  }

  async function commit(sandbox: Sandbox, key: string): Promise<Image> {
    const container = containers.get(sandbox);
    if (container === undefined) throw new Error("This sandbox belongs to another provider.");
    const keptFolders = (await sandbox.exec(FOLDERS_ARE_KEPT, { cwd: "/" })).exitCode === 0;
    await sandbox.reset();
    const changes = await askEngine("list a sandbox's changes", () => container.changes());
    const paths = ((changes ?? []) as { Path: string }[]).map(({ Path }) => Path);
    const touched = paths.findLast((path) => TUNNEL_FILES.test(path));
    if (touched) throw new BuildFault(`The install changed ${touched}, which belongs to the sandbox itself.`);
    // An image inherits its container's labels, and what is deployed from it must never look expired.
    const blankLabels = Object.values(LABELS).map((label) => `LABEL ${label}=`);
    const committed = await askEngine("keep an image", () => container.commit({ changes: blankLabels }));
    // Podman's answer to a commit lacks the "sha256:" that its other answers have.
    const { Id } = await askEngine("find an image", () => docker.getImage(committed.Id).inspect());
    const image = { id: Id };
    if (!keptFolders || !paths.every((path) => OWN_FOLDERS.test(path))) await requireStartable(image);
    // The image is tagged last, so that `find` never returns one that has not been tried.
    await askEngine("name an image", () => docker.getImage(Id).tag({ repo: INSTALLED_IMAGES, tag: tagOf(key) }));
    return image;
  }

  /**
   * Removes the image and throws if no sandbox starts from it. If the toolchain does start, that is the build's fault;
   * keeping the image would leave every grade undecided.
   */
  async function requireStartable(image: Image): Promise<void> {
    if ((await failureToStart(image)) === undefined) return;
    const engineFault = await failureToStart(toolchain);
    // The image is tried again, because its first failure may have been a passing fault of the engine.
    const fault = engineFault ?? (await failureToStart(image));
    if (fault === undefined) return;
    await remove(image);
    throw engineFault ?? new BuildFault(`The install left a system in which no sandbox starts. ${messageOf(fault)}`);
  }

  function failureToStart(image: Image): Promise<unknown> {
    return open({ mode: "runtime", image, lifetimeMs: TRIAL_MS })
      .then((sandbox) => sandbox.reset().finally(() => sandbox.close()))
      .catch((error: unknown) => error);
  }

  function open(options: OpenOptions): Promise<Sandbox> {
    return sandboxes.open((forget) => start(options, forget));
  }

  async function remove({ id }: Image): Promise<void> {
    await askEngine("remove an image", () => unlessMissing(docker.getImage(id).remove()));
  }

  return {
    kind: "docker",
    runId,
    toolchain,
    capacity: { cores: NCPU, memoryBytes: MemTotal },
    open,
    commit,
    find: (key) => findImage(docker, `${INSTALLED_IMAGES}:${tagOf(key)}`, QUICK_REQUEST_MS),
    remove,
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
