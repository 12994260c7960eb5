import { BuildFault, EnvironmentFault } from "../errors.ts";
import type { Gateway } from "../gateway/gateway.ts";
import type { RequestJudged } from "../ledger/events.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import type { ExecResult, Image, SandboxProvider } from "../sandbox/sandbox.ts";
import { lastLines } from "../text.ts";
import { DocsFault } from "./plain-reader.ts";
import { type Recipe, scriptFor } from "./recipe.ts";

const INSTALL_MS = 20 * 60_000;
const COMMIT_MS = 10 * 60_000;

export interface InstallOptions {
  readonly provider: SandboxProvider;
  /** Not called if the image is already there. */
  readonly gateway: () => Promise<Gateway>;
  readonly record: (event: RequestJudged) => void;
  readonly signal: AbortSignal;
}

/**
 * The build, installed as root through the gateway. Images are kept by the digest of the source and the command.
 * Throws a `BuildFault` if the install fails, unless a registry failed it, which is an `EnvironmentFault`.
 */
export async function installBuild(tree: Tree, recipe: Recipe, options: InstallOptions): Promise<Image> {
  const { provider, record, signal } = options;
  const key = JSON.stringify([treeDigest(tree), recipe.install]);
  const installed = await provider.find(key);
  if (installed) return installed;

  const gateway = await options.gateway();
  const sandbox = await provider.open({ mode: "workshop", lifetimeMs: INSTALL_MS + COMMIT_MS });
  try {
    await sandbox.put(tree);
    const network = await gateway.attach(sandbox, { source: "install", record });
    const result = await sandbox
      .exec(`exec 2>&1\n${scriptFor(recipe.install)}`, { env: network.env, timeoutMs: INSTALL_MS, signal })
      .finally(() => network.close());
    if (result.exitCode !== 0) throw installFailure(result, network.faults());
    return await provider.commit(sandbox, key);
  } finally {
    await sandbox.close();
  }
}

export function installFailure({ exitCode, timedOut, stdout }: ExecResult, registryFaults: readonly string[]): Error {
  if (registryFaults.length > 0) {
    return new EnvironmentFault(
      `The install failed while a registry was failing: ${registryFaults[0]}. Try again later.`,
    );
  }
  const output = stdout.trim() === "" ? "" : `\n${lastLines(stdout, 30)}`;
  if (timedOut) return new BuildFault(`The install took more than ${INSTALL_MS / 60_000} minutes.${output}`);
  if (exitCode === 126 || exitCode === 127)
    return new DocsFault(`The README's Install names a command that cannot be run.${output}`);
  return new BuildFault(`The install ended with exit code ${exitCode}.${output}`);
}
