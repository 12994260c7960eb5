/** A real ntfy server on loopback, from conda-forge. */
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { lock } from "proper-lockfile";
import { vi } from "vitest";
import { freePort } from "./ports.ts";

const VERSION = "2.21.0";
const PREFIX = join(tmpdir(), `heating-harness-ntfy-${VERSION}`);
const PROGRAM = join(PREFIX, "bin", "ntfy");

const run = promisify(execFile);

/** For `skipIf`. In CI a missing micromamba fails the tests. */
export const noNtfy = !existsSync(PROGRAM) && spawnSync("micromamba", ["--version"]).status !== 0 && !process.env.CI;

export interface NtfyMessage {
  readonly title?: string;
  readonly message: string;
  readonly priority?: number;
  readonly tags?: readonly string[];
}

export interface Ntfy {
  /** The address of a topic, as `house.alerts` takes it. */
  readonly url: string;
  /** Set if the server lets nobody in without it. */
  readonly token: string | undefined;
  /** All that the topic has had, oldest first. */
  messages(): Promise<NtfyMessage[]>;
  close(): Promise<void>;
}

export async function startNtfy({ needsToken = false } = {}): Promise<Ntfy> {
  await install();
  const folder = mkdtempSync(join(tmpdir(), "ntfy-"));
  const address = `127.0.0.1:${await freePort()}`;
  const config = join(folder, "server.yml");
  const access = { "auth-file": join(folder, "users.db"), "auth-default-access": "deny-all" };
  const settings = { "listen-http": address, "visitor-request-limit-exempt-hosts": "127.0.0.1" };
  writeFileSync(config, JSON.stringify({ ...settings, ...(needsToken && access) }));
  const server = spawn(PROGRAM, ["serve", "--config", config], { stdio: "ignore" });
  const exited = once(server, "exit");
  async function close(): Promise<void> {
    server.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    await vi.waitFor(async () => (await fetch(`http://${address}/v1/health`)).json(), { timeout: 60_000 });
    const token = needsToken ? await newToken(config) : undefined;
    const url = `http://${address}/heating`;
    return { url, token, messages: () => messagesAt(url, token), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function install(): Promise<void> {
  // Test files run side by side, and each may be the first.
  const release = await lock(PREFIX, { realpath: false, stale: 60_000, retries: { retries: 300, maxTimeout: 1000 } });
  try {
    if (!existsSync(PROGRAM))
      await run("micromamba", ["create", "-qy", "-p", PREFIX, "-c", "conda-forge", `ntfy=${VERSION}`]);
  } finally {
    await release();
  }
}

async function newToken(config: string): Promise<string | undefined> {
  const env = { ...process.env, NTFY_CONFIG_FILE: config, NTFY_PASSWORD: "only-for-tests" };
  await run(PROGRAM, ["user", "add", "--role=admin", "house"], { env });
  const { stdout, stderr } = await run(PROGRAM, ["token", "add", "house"], { env });
  return /tk_\w+/.exec(stdout + stderr)?.[0];
}

async function messagesAt(url: string, token: string | undefined): Promise<NtfyMessage[]> {
  const response = await fetch(`${url}/json?poll=1`, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  if (!response.ok) throw new Error(`ntfy answered a poll with status ${response.status}.`);
  const lines = (await response.text()).split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}
