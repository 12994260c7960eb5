import { checkModel } from "../../agents/check-model.ts";
import { examineHouse } from "../../deploy/diagnostics/examine.ts";
import type { HouseProbe } from "../../deploy/diagnostics/house-probe.ts";
import { EnvironmentFault, UsageError } from "../../errors.ts";
import { isCalibrated } from "../../grade/calibrated.ts";
import { loadSuite, type Suite } from "../../grade/suite.ts";
import type { ProbeResult } from "../../ledger/events.ts";
import { probeIsolation } from "../../loop/isolation.ts";
import { toolchainTag } from "../../sandbox/image/toolchain.ts";
import { plural } from "../../text.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { DeviceFixer } from "../device-fixer.ts";
import { durationFlag } from "../duration-flag.ts";
import { concealed } from "../loop-options.ts";
import { indented, paragraphs } from "../views/layout.ts";

interface Input {
  readonly house?: boolean;
  readonly listen?: string;
  readonly fix?: boolean;
  readonly digest?: string;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  if (!input.house && (input.fix || input.listen !== undefined))
    throw new UsageError(`${input.fix ? "--fix" : "--listen"} goes only with --house.`);
  if (!input.fix && input.digest !== undefined) throw new UsageError("--digest goes only with --house --fix.");
  const listenMs = input.listen === undefined ? undefined : durationFlag("--listen", input.listen, ["2s", "1h"]);
  const config = await context.config();
  const suite = await loadSuite(config);
  const engine = await probe("engine", () => describeEngine(context));
  const image = engine.ok ? [await probe("image", () => context.docker.provider().then(toolchainTag))] : [];
  // A house can run the bundled reference, which takes no model.
  const key = input.house ? [] : [await probe("key", () => describeModels(context))];
  const setup = [engine, ...image, ...key, coverage(suite), calibration(suite)];
  const preflight = image[0]?.ok ? await runPreflight(context, suite) : [];
  const fixer = input.fix ? new DeviceFixer(context, input.digest) : undefined;
  const options = { listenMs, signal: context.signal, mend: fixer?.mend };
  const house = input.house ? await examineHouse(config.house, process.env, context.say, options) : [];

  const sections = { "Set-up": setup, "Isolation, tried from inside a sandbox": preflight, "The house": house };
  const failures: HouseProbe[] = Object.values(sections).flatMap((probes) => probes.filter((each) => !each.ok));
  const ok = failures.length === 0;
  const hasAnswer = image[0]?.ok && failures.some(({ undecided }) => !undecided);
  const text = paragraphs(
    ...Object.entries(sections).map(
      ([title, probes]) => probes.length > 0 && [title, ...probes.map(probeText)].join("\n"),
    ),
    fixer ? fixer.text() : failures.some(({ fix }) => fix) && "`harness doctor --house --fix` can change the settings.",
    conclusion(failures),
  );
  const exitCode = ok ? EXIT.yes : hasAnswer ? EXIT.no : EXIT.noAnswer;
  return { exitCode, json: { ok, setup, preflight, ...(input.house ? { house } : {}), fix: fixer?.json() }, text };
}

function conclusion(failures: readonly HouseProbe[]): string {
  if (failures.length === 0) return "✓ Ready.";
  if (failures.every(({ undecided }) => undecided))
    return "? Nothing is wrong, but what is marked could not be checked.";
  return "✗ Not ready. Mend what is marked, and run this again.";
}

/** Runs one probe. A failure's detail is the error's message, because the harness's own errors name their fix. */
async function probe(name: string, describe: () => Promise<string>): Promise<ProbeResult> {
  try {
    return { probe: name, ok: true, detail: await describe() };
  } catch (error) {
    if (error instanceof UsageError || error instanceof EnvironmentFault)
      return { probe: name, ok: false, detail: error.message };
    throw error;
  }
}

async function describeEngine(context: Context): Promise<string> {
  const { docker, host } = await context.engine();
  const { ServerVersion, OSType, Architecture, MemoryLimit, PidsLimit } = await docker.info();
  if (OSType !== "linux")
    throw new EnvironmentFault(`The engine at ${host} runs ${OSType} containers. Switch it to Linux containers.`);
  if (!MemoryLimit || !PidsLimit) {
    const fix =
      "On a Raspberry Pi, add cgroup_enable=memory to the kernel's command line; for rootless Docker, delegate cgroups";
    throw new EnvironmentFault(`The engine at ${host} cannot limit memory and processes. ${fix}.`);
  }
  return `Docker ${ServerVersion} on ${Architecture}, at ${host}`;
}

/** Calls each model once. Roles that have the same settings share a call. */
async function describeModels(context: Context): Promise<string> {
  const { models } = await context.config();
  const all = [
    models.author && (await context.access("author")),
    models.checker && (await context.access("checker")),
    await context.access("builder"),
    await context.access("reviewer"),
    await context.access("fixer"),
    await context.reader(),
  ].filter((access) => access !== undefined);
  const lines: string[] = [];
  for (const access of new Map(all.map((each) => [JSON.stringify(each), each])).values()) {
    const { model, endpoint, keyEnv, scripted } = access;
    const spent = await checkModel(access, context.signal);
    const cost = scripted ? "scripted, nothing spent" : `it cost ${spent}`;
    lines.push(`${model} at ${endpoint} answered a call with ${keyEnv ?? "no key"} (${cost})`);
  }
  return lines.join("\n");
}

function coverage({ clauses, checks, uncovered }: Suite): ProbeResult {
  const detail =
    uncovered.length > 0
      ? `No check covers ${uncovered.join(", ")}. Add one for each, or make the clause a SHOULD.`
      : `${plural(checks.length, "check")} cover every MUST of ${plural(clauses.length, "clause")}`;
  return { probe: "checks", ok: uncovered.length === 0, detail };
}

function calibration(suite: Suite): ProbeResult {
  const ok = isCalibrated(suite);
  return {
    probe: "calibration",
    ok,
    detail: ok ? "these checks are calibrated" : "These checks are not calibrated. Run `harness calibrate`.",
  };
}

async function runPreflight(context: Context, suite: Suite): Promise<ProbeResult[]> {
  const [provider, gateway] = await Promise.all([context.docker.provider(), context.docker.gateway()]);
  return probeIsolation({ provider, gateway, image: provider.toolchain, concealed: concealed(context, suite) });
}

function probeText({ probe, ok, undecided, detail }: HouseProbe): string {
  return `  ${ok ? "✓" : undecided ? "?" : "✗"} ${indented(detail ? `${probe}: ${detail}` : probe, "    ").trimStart()}`;
}
