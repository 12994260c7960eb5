/** The three containers that stay on the house machine. Each has one fixed name, so there can never be two of it. */
import type Docker from "dockerode";
import { scriptFor } from "../../recipe/recipe.ts";
import { WORK_DIR } from "../../sandbox/docker.ts";
import { askEngine, statusCodeOf, unlessMissing } from "../../sandbox/engine/engine.ts";
import { readLog } from "../../sandbox/engine/streams.ts";
import { NODE } from "../../sandbox/image/toolchain.ts";
import { lastLines } from "../../text.ts";
import { SHUTDOWN_SECONDS } from "./inside/shutdown.ts";
import { houseOf, JOURNAL_VOLUME, type Release } from "./journal.ts";
import {
  CONFIG_PATH,
  LINK_PORT,
  LINK_SOCKET,
  RECORDING_VOLUME,
  RELEASE_LABEL,
  type ServiceRole,
  STOP_MARKER,
  UIDS,
  volumesOf,
} from "./layout.ts";
import { findContainer, PREFIX } from "./machine.ts";

const MiB = 2 ** 20;
/** The spec gives a controller 5 s after the boiler's overrun. */
const STOP_MARGIN_SECONDS = 15;

export interface Service {
  readonly id: string;
  readonly release: string | undefined;
  readonly running: boolean;
  /** True if it will stay stopped. One that is about to be restarted is neither running nor stopped. */
  readonly stopped: boolean;
  readonly restarts: number;
  readonly outOfMemory: boolean;
}

export function nameOf(role: ServiceRole): string {
  return `${PREFIX}-${role}`;
}

export async function findService(docker: Docker, role: ServiceRole): Promise<Service | undefined> {
  const found = await findContainer(docker, nameOf(role));
  if (found === undefined) return undefined;
  const { Id: id, Config, State, RestartCount: restarts } = found;
  return {
    id,
    release: Config.Labels[RELEASE_LABEL],
    running: State.Running && !State.Restarting && !State.Paused,
    stopped: !State.Running,
    restarts,
    outOfMemory: State.OOMKilled,
  };
}

/** Creates and starts the role's container. Fails if one exists already. */
export function startService(docker: Docker, role: ServiceRole, release: Release): Promise<void> {
  return askEngine(`start the ${role}`, async () => {
    await (await docker.createContainer(describeService(role, release))).start();
  });
}

/** Stops the role's container, giving it its own stop time-out, and removes it. */
export async function removeService(docker: Docker, role: ServiceRole): Promise<void> {
  const service = await findService(docker, role);
  if (service === undefined) return;
  const container = docker.getContainer(service.id);
  await askEngine(`stop the ${role}`, async () => {
    await unlessMissing(container.stop()).catch((error: unknown) => {
      const alreadyStopped = statusCodeOf(error) === 304;
      if (!alreadyStopped) throw error;
    });
    await unlessMissing(container.remove({ force: true }));
  });
}

export async function lastOutputOf(docker: Docker, role: ServiceRole): Promise<string> {
  const log = () => unlessMissing(readLog(docker.getContainer(nameOf(role)), 20));
  return lastLines((await askEngine(`read the ${role}'s log`, log)) ?? "", 10);
}

export function stopSeconds(overrunMs = 0): number {
  return Math.ceil(overrunMs / 1000) + STOP_MARGIN_SECONDS;
}

/**
 * Describes the role's container. A release that is put back runs the programs that it was staged with, so their
 * arguments may be added to but never changed.
 */
function describeService(role: ServiceRole, release: Release): Docker.ContainerCreateOptions {
  const { files, state } = volumesOf(release.id);
  const { config, ca } = houseOf(release);
  const withLogin = ["-r", `/release/${role}/login.cjs`, `/release/${role}/main.cjs`];
  const start = scriptFor(release.recipe.start, CONFIG_PATH);
  const stopWithin = stopSeconds(config.boiler?.overrunMs);
  const { image, args, network, volumes, memoryMiB } = {
    controller: {
      image: release.image,
      args: [...withLogin, `${LINK_PORT}`, LINK_SOCKET, start, `${stopWithin}`, STOP_MARKER],
      network: "none",
      volumes: [`${files}:/release:ro`, `${state}:/state`],
      memoryMiB: release.memoryMiB,
    },
    companion: {
      image: release.tools,
      args: ["/release/companion/main.cjs", LINK_SOCKET, JSON.stringify({ url: config.broker.url, ca })],
      network: "host",
      // The journal is mounted only so that `docker volume prune` spares it.
      volumes: [`${files}:/release`, `${JOURNAL_VOLUME}:/journal:ro`],
      memoryMiB: 128,
    },
    watcher: {
      image: release.tools,
      args: [...withLogin, "/release/watcher/settings.json"],
      network: "host",
      volumes: [`${files}:/release:ro`, `${RECORDING_VOLUME}:/recording`, `${JOURNAL_VOLUME}:/journal:ro`],
      memoryMiB: 256,
    },
  }[role];
  return {
    name: nameOf(role),
    Image: image,
    Entrypoint: [NODE, ...args],
    Cmd: [],
    User: `${UIDS[role]}:${UIDS[role]}`,
    WorkingDir: WORK_DIR,
    Env: ["HOME=/tmp", "TMPDIR=/tmp"],
    Labels: { [RELEASE_LABEL]: release.id },
    StopTimeout: role === "controller" ? stopWithin : SHUTDOWN_SECONDS,
    HostConfig: {
      Init: true,
      RestartPolicy: { Name: "unless-stopped" },
      NetworkMode: network,
      Binds: volumes,
      ReadonlyRootfs: true,
      Tmpfs: { "/tmp": "rw,exec,nosuid,nodev,size=128m,nr_inodes=65536,mode=1777" },
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      Memory: memoryMiB * MiB,
      MemorySwap: memoryMiB * MiB,
      PidsLimit: 512,
      Ulimits: [
        { Name: "core", Soft: 0, Hard: 0 },
        ...(role === "controller" ? [{ Name: "fsize", Soft: 128 * MiB, Hard: 128 * MiB }] : []),
      ],
      LogConfig: { Type: "json-file", Config: { "max-size": "5m", "max-file": "3" } },
    },
  };
}
