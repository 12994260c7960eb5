import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type Docker from "dockerode";
import { EnvironmentFault, messageOf, UsageError } from "../../errors.ts";
import { withTimeout } from "../../waiting.ts";
import type { Engine } from "./engine.ts";
import { forwardOverSsh } from "./ssh.ts";

const PING_MS = 30_000;

export interface EngineAddress {
  /** `unix://`, `tcp://` or `ssh://`, as in `DOCKER_HOST`. */
  readonly host: string;
  /** A folder with `ca.pem`, `cert.pem` and `key.pem`. */
  readonly certDir?: string | undefined;
  readonly isPrivate?: boolean;
  /** How long it has to answer. */
  readonly pingMs?: number | undefined;
}

/** Rejects with an `EnvironmentFault` unless the engine answers. */
export async function connectEngine(address: EngineAddress): Promise<Engine> {
  const { host, certDir, isPrivate = false, pingMs = PING_MS } = address;
  const forward = host.startsWith("ssh://") ? await forwardOverSsh(host) : undefined;
  const docker = await clientFor(forward ? { socketPath: forward.socketPath } : optionsFor(host, certDir));
  try {
    await withTimeout(docker.ping(), pingMs);
  } catch (error) {
    const cause = (await forward?.lastError()) || messageOf(error);
    forward?.close();
    throw new EnvironmentFault(`No Docker engine answers at ${host}: ${cause}`, { cause: error });
  }
  return { docker, host, isPrivate, close: () => forward?.close() };
}

async function clientFor(options: Docker.DockerOptions): Promise<Docker> {
  const { default: Docker } = await import("dockerode");
  // Every field is given, because dockerode fills missing ones from `DOCKER_HOST` and might then talk to another
  // engine.
  const unset = {
    host: undefined,
    port: undefined,
    socketPath: undefined,
    ca: undefined,
    cert: undefined,
    key: undefined,
  };
  return new Docker({ ...unset, protocol: "http", ...options });
}

function optionsFor(host: string, certDir: string | undefined): Docker.DockerOptions {
  if (host.startsWith("unix://")) return { socketPath: host.slice("unix://".length) };
  if (!host.startsWith("tcp://") || !URL.canParse(host)) {
    throw new UsageError(
      `"${host}" is not the address of a Docker engine. Use unix://PATH, tcp://HOST:PORT or ssh://HOST.`,
    );
  }
  const { hostname, port } = new URL(host);
  if (certDir === undefined) return { host: hostname, port: port || 2375 };
  const pem = (name: string): Buffer | undefined => {
    const file = join(certDir, `${name}.pem`);
    return existsSync(file) ? readFileSync(file) : undefined;
  };
  return { protocol: "https", host: hostname, port: port || 2376, ca: pem("ca"), cert: pem("cert"), key: pem("key") };
}
