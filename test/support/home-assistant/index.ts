import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { digestOf } from "../../../harness/ledger/digest.ts";
import { bundled, cacheDir } from "../../../harness/paths.ts";
import { folderWith } from "../folders.ts";

const PYTHON = "python=3.14";
const REQUIREMENTS = bundled("test/support/home-assistant/requirements.txt");
const RUN = bundled("test/support/home-assistant/run.py");

const prefix = cacheDir("home-assistant", digestOf(PYTHON + readFileSync(REQUIREMENTS, "utf8")).slice(-16));
const python = join(prefix, "bin", "python");
const installed = join(prefix, "installed");

/** For `skipIf`. In CI a missing micromamba fails the tests. */
export const noHomeAssistant =
  !existsSync(installed) && spawnSync("micromamba", ["--version"]).error !== undefined && !process.env.CI;

/** Installs Home Assistant and a Python for it in the user's cache, unless they are there. */
export async function installHomeAssistant() {
  if (existsSync(installed)) return;
  const run = promisify(execFile);
  rmSync(prefix, { recursive: true, force: true });
  await run("micromamba", ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", PYTHON, "uv"]);
  await run(join(prefix, "bin", "uv"), ["pip", "install", "--python", python, "--no-deps", "-r", REQUIREMENTS]);
  writeFileSync(installed, "");
}

/** Starts a new installation with a broker on loopback, for the length of the test. `units` is `metric` or `us_customary`. */
export async function startHomeAssistant(port, units) {
  const folder = folderWith({ "configuration.yaml": "" });
  const child = spawn(python, ["-I", RUN, folder, String(port), units], { env: { HOME: folder } });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
  });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const assistant = {
    /** The state and attributes of each, by its `unique_id`. */
    thermostats: {},
    /** Every warning, error, refused call and attempt to reach anything but the broker. */
    problems: [],
    /** Calls a service of `climate` on a thermostat, as its card does. */
    call(service, id, data) {
      const { entity_id } = assistant.thermostats[id];
      child.stdin.write(`${JSON.stringify({ service, data: { entity_id, ...data } })}\n`);
    },
  };
  const snapshots = createInterface(child.stdout).on("line", (line) => Object.assign(assistant, JSON.parse(line)));
  await Promise.race([once(snapshots, "line"), closed]);
  if (child.exitCode !== null) throw new Error(`Home Assistant did not start.\n${log}`);
  return assistant;
}
