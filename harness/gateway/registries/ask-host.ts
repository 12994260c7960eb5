import { execFile } from "node:child_process";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { codeOf, EnvironmentFault } from "../../errors.ts";
import type { Preset } from "../config.ts";
import { readIfPresent } from "../files.ts";
import { type Answers, APT_FORMAT, answersSchema, aptAnswer, GO_QUESTION, npmAnswer, pipSettings } from "./answers.ts";
import { type Credential, netrcCredentials, npmrcCredentials, npmrcSettings } from "./credentials.ts";

export interface HostSettings {
  readonly answers: Answers;
  readonly credentials: readonly Credential[];
  /** Files of extra certificate authorities that the clients were told to trust. */
  readonly caFiles: readonly string[];
}

type Env = NodeJS.ProcessEnv;

/** Asks this machine's package clients, side by side. Never cached: the answers can hold credentials. */
export async function askHost(presets: readonly Preset[], env: Env): Promise<HostSettings> {
  const questions = { npm: askNpm, pip: askPip, go: askGo, apt: askApt };
  const parts = await Promise.all(presets.flatMap((preset) => (preset === "github" ? [] : questions[preset](env))));
  const netrc = await readIfPresent(env.NETRC ?? join(env.HOME ?? homedir(), ".netrc"));
  return {
    answers: Object.assign({}, ...parts.map((part) => part.answers)),
    credentials: [...parts.flatMap((part) => part.credentials ?? []), ...netrcCredentials(netrc ?? "")],
    caFiles: parts.flatMap((part) => part.caFiles ?? []),
  };
}

/** `undefined` if the client is not installed. */
async function ask(client: string, args: readonly string[], env: Env): Promise<string | undefined> {
  try {
    // From the root folder, so that no project's own settings or toolchain file has a say.
    return (await promisify(execFile)(client, args, { env, cwd: "/", timeout: 60_000 })).stdout;
  } catch (error) {
    // A version manager's shim exits 126 or 127 when it has no version to run.
    if (["ENOENT", "126", "127"].includes(codeOf(error) ?? "")) return undefined;
    // The client's own words are left out, because they can quote a password.
    throw new EnvironmentFault(
      `Cannot ask ${client} for its mirror settings. Run \`${client} ${args.join(" ")}\` to see why, ` +
        "or take it out of network.presets in harness.yaml.",
    );
  }
}

async function askNpm(env: Env): Promise<Partial<HostSettings>> {
  const output = await ask("npm", ["config", "list", "--json", "--logs-max=0", "--no-update-notifier"], env);
  if (output === undefined) return {};
  const shown: Record<string, unknown> = JSON.parse(output);
  // npm does not print tokens, or a registry that has a password in its address, so those come from its files.
  const files = await Promise.all([shown.globalconfig, shown.userconfig].map((path) => readIfPresent(String(path))));
  const written = npmrcSettings(files.join("\n"), env);
  const printed = Object.entries(shown).filter(([, value]) => !String(value).includes("***"));
  return {
    answers: { npm: npmAnswer({ ...written, ...Object.fromEntries(printed) }) },
    credentials: npmrcCredentials(written),
    caFiles: typeof shown.cafile === "string" ? [shown.cafile] : [],
  };
}

async function askPip(env: Env): Promise<Partial<HostSettings>> {
  const output = (await ask("pip", ["config", "list"], env)) ?? (await ask("pip3", ["config", "list"], env));
  const setting = pipSettings(output ?? "");
  const extraIndexes = (setting("extra-index-url") ?? "").split(/\s|\\n/).filter(Boolean);
  const cert = setting("cert");
  return { answers: { pip: { index: setting("index-url"), extraIndexes } }, caFiles: cert ? [cert] : [] };
}

async function askGo(env: Env): Promise<Partial<HostSettings>> {
  const output = await ask("go", GO_QUESTION, { ...env, GOTOOLCHAIN: "local" });
  return output === undefined ? {} : { answers: answersSchema.parse({ go: JSON.parse(output) }) };
}

/** Only mirrors of Debian itself: this machine's other sources are nothing to a sandbox. */
async function askApt(env: Env): Promise<Partial<HostSettings>> {
  const output = await ask("apt-get", ["indextargets", "--format", APT_FORMAT, "Origin: Debian"], env);
  if (output === undefined) return {};
  const parts = await readdir("/etc/apt/auth.conf.d").catch(() => []);
  const paths = ["/etc/apt/auth.conf", ...parts.map((name) => join("/etc/apt/auth.conf.d", name))];
  const logins = await Promise.all(paths.map((path) => readIfPresent(path, ["EACCES"])));
  return { answers: { apt: aptAnswer(output) }, credentials: netrcCredentials(logins.join("\n")) };
}
