import { type DockerProvider, dockerProvider } from "../../harness/sandbox/docker.ts";
import type { Engine } from "../../harness/sandbox/engine/engine.ts";
import { findEngine } from "../../harness/sandbox/engine/find.ts";
import { ensureToolchain, toolchainTag } from "../../harness/sandbox/image/toolchain.ts";

/** Set by hand to run the other tests alone, or by the global set-up where no engine can be had, which is never in CI. */
export const noDocker: boolean = process.env.HARNESS_TEST_NO_DOCKER === "1";

export interface TestDocker {
  readonly engine: Engine;
  /** The toolchain image's name. */
  readonly image: string;
  /** Close it after the tests. */
  readonly provider: DockerProvider;
}

/** The engine and image that the global set-up made ready. Also points testcontainers at them. */
export async function dockerForTests(): Promise<TestDocker> {
  const engine = await findEngine();
  const provider = await dockerProvider(engine, await ensureToolchain(engine, console.error));
  process.env.DOCKER_HOST = engine.host;
  process.env.TESTCONTAINERS_RYUK_DISABLED = "true";
  process.env.TESTCONTAINERS_HOST_OVERRIDE = "127.0.0.1";
  return { engine, image: toolchainTag(), provider };
}
