import type Docker from "dockerode";
import { UsageError } from "../../errors.ts";
import type { HouseSettings } from "../../house-config/settings.ts";
import { connectEngine } from "../../sandbox/engine/connect.ts";
import { askEngine, type Engine, findImage, type Say, unlessMissing } from "../../sandbox/engine/engine.ts";
import { ensureEngine, findEngine } from "../../sandbox/engine/find.ts";
import { findToolchain } from "../../sandbox/image/toolchain.ts";

/** Begins the name of everything that a deploy leaves on the house machine. */
export const PREFIX = "heating-house";

/** The house machine's engine, and an image on it that no build has touched. */
export interface Machine {
  readonly docker: Docker;
  readonly tools: string;
}

/** Connects to the house machine's engine. With `say`, a local engine is started if none runs. */
export async function connectHouse({ engine }: HouseSettings, say?: Say, pingMs?: number): Promise<Engine> {
  if (engine !== "local") return connectEngine({ host: engine, pingMs });
  const found = await (say ? ensureEngine(say) : findEngine());
  if (found.host.startsWith("unix://")) return found;
  found.close();
  throw new UsageError(`house.engine is local, but Docker is set to use ${found.host}. Name the house's engine there.`);
}

/** Returns the machine, or `undefined` if it has no toolchain image yet. It creates nothing there. */
export async function findMachine(engine: Engine): Promise<Machine | undefined> {
  const { docker } = engine;
  // After an upgrade of the harness, the machine has only the toolchain of its last deploy.
  const tools = (await findToolchain(engine)) ?? (await findImage(docker, `${PREFIX}-tools`));
  return tools && { docker, tools: tools.id };
}

export function findContainer(docker: Docker, name: string): Promise<Docker.ContainerInspectInfo | undefined> {
  return askEngine(`inspect ${name}`, () => unlessMissing(docker.getContainer(name).inspect()));
}

export async function hasVolume(docker: Docker, name: string): Promise<boolean> {
  return (await askEngine("find a volume", () => unlessMissing(docker.getVolume(name).inspect()))) !== undefined;
}

/** Returns the machine's time, by which its recording goes, and what its engine can do. */
export async function machineInfo(
  docker: Docker,
): Promise<{ nowMs: number; boundsMemory: boolean; isRootless: boolean }> {
  const { SystemTime, MemoryLimit, SecurityOptions } = await askEngine("describe its machine", () => docker.info());
  const isRootless = SecurityOptions?.includes("name=rootless") === true;
  return { nowMs: Date.parse(SystemTime), boundsMemory: MemoryLimit, isRootless };
}
