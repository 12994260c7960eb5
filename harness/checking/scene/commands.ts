import { configText } from "../../house-config/write.ts";
import { type Json, parseObject } from "../../judge/wire.ts";
import type { Environment, ExecOptions, ExecResult } from "../../sandbox/sandbox.ts";
import { COMMAND_MS, REACTION_MS, START_MS } from "../../testbed/bounds.ts";
import { isMissingCommand } from "../../testbed/controller-process.ts";
import { describe, matches } from "../../testbed/match.ts";
import { lastLines } from "../../text.ts";
import type { SceneDeps } from "./deps.ts";

export interface CommandResult {
  readonly exitCode: number;
  readonly stdout: string;
  /** Both streams. */
  readonly printed: string;
}

/** A config as an object, as the file's text, or `null` for a file that is not there. */
export type ConfigSource = Json | string | null;

/** The specification sets no bound on a build's own tests. */
const TEST_MS = 120_000;
/** Room for a wordy report of hundreds of problems. A name that was cut off would count as not reported. */
const REPORT_BYTES = 2 ** 20;

/** The README's commands that run to an end. */
export class Commands {
  readonly #deps: SceneDeps;
  #files = 0;

  constructor(deps: SceneDeps) {
    this.#deps = deps;
  }

  /** `about` describes the config in a failure's message. */
  async validateAccepts(config: ConfigSource, about?: string): Promise<void> {
    const result = await this.#run("validate", COMMAND_MS, await this.#fileOf(config));
    const expected = about ? `Validate exits 0 for ${about}` : "Validate exits 0";
    this.#deps.expectations.expect(expected, result.exitCode === 0, summary(result));
  }

  /** Expects only a non-zero exit, and leaves it to the check to judge what is printed. */
  async refuses(command: "validate" | "start", config: ConfigSource, about: string): Promise<CommandResult> {
    const boundMs = command === "start" ? START_MS : COMMAND_MS;
    const result = await this.#run(command, boundMs, await this.#fileOf(config), {
      about,
      maxOutputBytes: REPORT_BYTES,
    });
    this.#deps.expectations.expect(`the ${command} command refuses ${about}`, result.exitCode !== 0, summary(result));
    return result;
  }

  async validateReports(config: ConfigSource, keys: readonly string[]): Promise<CommandResult> {
    return this.#refusal("Validate", await this.#run("validate", COMMAND_MS, await this.#fileOf(config)), keys);
  }

  async startReports(config: ConfigSource, keys: readonly string[], env: Environment = {}): Promise<CommandResult> {
    return this.#refusal("Start", await this.#run("start", START_MS, await this.#fileOf(config), { env }), keys);
  }

  /** Starts another controller on the running one's config. */
  async secondStartFails(): Promise<void> {
    const result = await this.#run("start", START_MS);
    this.#deps.expectations.expect("a second Start exits non-zero", result.exitCode !== 0, summary(result));
  }

  /** Status may lag a change by the reaction bound, so a document that differs is judged only when asked for after it. */
  async statusPrints(pattern: Json): Promise<Json> {
    const { testbed, expectations } = this.#deps;
    const settledMs = performance.now() + REACTION_MS + testbed.load.graceMs;
    const ask = async (): Promise<Json> => {
      const result = await this.#run("status", COMMAND_MS);
      const document = result.exitCode === 0 ? parseObject(result.stdout) : undefined;
      expectations.expect("Status exits 0 with one JSON object on stdout", document !== undefined, summary(result));
      return document ?? {};
    };
    let document = await ask();
    if (!matches(document, pattern)) {
      await testbed.sleepUntil(settledMs);
      document = await ask();
    }
    expectations.expect(`Status prints ${describe(pattern)}`, matches(document, pattern), describe(document), {
      timing: true,
    });
    return document;
  }

  /** Asks until Status answers, within the start bound. This is for a controller that cannot say when it is up. */
  async statusComesToPrint(pattern: Json): Promise<void> {
    const { testbed, expectations } = this.#deps;
    let overdue = false;
    let answered = false;
    const waiting = testbed
      .waitAllowingForLoad(() => answered, START_MS)
      .finally(() => {
        overdue = true;
      });
    waiting.catch(() => {});
    for (;;) {
      await testbed.sleepUntil(performance.now() + 500);
      const lastChance = overdue;
      const result = await this.#run("status", COMMAND_MS);
      answered = result.exitCode === 0 && matches(parseObject(result.stdout), pattern);
      if (!answered && !lastChance) continue;
      testbed.changed();
      await waiting;
      return expectations.expect(`Status prints ${describe(pattern)}`, answered, summary(result), { timing: true });
    }
  }

  /** Leaves it to the spec model to judge what Status does. */
  async runStatus(): Promise<void> {
    await this.#run("status", COMMAND_MS);
  }

  async statusFails(): Promise<void> {
    const result = await this.#run("status", COMMAND_MS);
    this.#deps.expectations.expect("Status exits non-zero", result.exitCode !== 0, summary(result));
  }

  async testsPass(): Promise<void> {
    const { expectations } = this.#deps;
    const { recipe } = this.#deps.testbed;
    expectations.expect("the README has a Test command", Boolean(recipe.test), recipe.test ?? "none", { kind: "docs" });
    const result = await this.#run("test", TEST_MS);
    expectations.expect("Test exits 0", result.exitCode === 0, summary(result), { timing: true });
  }

  /** Runs a script of the check's own in the sandbox. Its failure says nothing of the build, so it is an error. */
  async shell(script: string): Promise<string> {
    const { sandbox, stopped } = this.#deps.testbed;
    const { exitCode, stdout, stderr } = await sandbox.exec(script, { signal: stopped, timeoutMs: 30_000 });
    if (exitCode !== 0) throw new Error(`The check's own script exited ${exitCode}: ${lastLines(stderr, 3)}`);
    return stdout;
  }

  #refusal(command: string, result: CommandResult, keys: readonly string[]): CommandResult {
    const { expectations } = this.#deps;
    expectations.expect(`${command} exits non-zero`, result.exitCode !== 0, summary(result));
    const unnamed = keys.filter((key) => !result.printed.split(/\W+/).includes(key));
    const expected = keys.length > 0 ? `${command} names ${keys.join(", ")}` : `${command} prints a message`;
    const seen = unnamed.length > 0 ? `it does not name ${unnamed.join(", ")}` : summary(result);
    expectations.expect(expected, unnamed.length === 0 && result.printed.trim() !== "", seen);
    return result;
  }

  async #fileOf(config: ConfigSource): Promise<string> {
    const { expectations } = this.#deps;
    const { sandbox } = this.#deps.testbed;
    const path = `${sandbox.scratchDir}/house/other-${++this.#files}.yaml`;
    if (config === null) {
      await expectations.step(`${path} does not exist`);
      return path;
    }
    const text = typeof config === "string" ? config : configText(config);
    await expectations.step(`${path} is written`, () => sandbox.writeFile(path, text));
    for (const line of text.split("\n").filter(Boolean)) {
      expectations.recorder.add({ kind: "output", command: "file", text: line });
    }
    return path;
  }

  #run(
    command: "start" | "validate" | "status" | "test",
    boundMs: number,
    configPath = this.#deps.testbed.configPath,
    { about, ...options }: ExecOptions & { readonly about?: string } = {},
  ): Promise<CommandResult> {
    const { testbed, expectations, output, admit, specJudge } = this.#deps;
    return admit(async (release) => {
      const sinceMs = await expectations.step(`the ${command} command is run`);
      const ended: { result?: ExecResult } = {};
      testbed.runCommand(command, configPath, { ...options, onOutput: output.of(command) }).then(
        (result) => {
          ended.result = result;
          testbed.changed();
        },
        (error: unknown) => testbed.stop(error),
      );
      // A build's tests can take minutes, which no other check's start should wait out.
      if (command === "test") release();
      const met = await testbed.waitAllowingForLoad(() => ended.result !== undefined, boundMs, { onIdle: release });
      if (!met) {
        const expected = `the ${command} command ends within ${boundMs / 1000} s${about ? ` for ${about}` : ""}`;
        expectations.expect(expected, false, "it still runs", { timing: true });
      }
      const { exitCode = 0, stdout = "", stderr = "" } = ended.result ?? {};
      const result = { exitCode, stdout, printed: `${stdout}\n${stderr}` };
      if (command === "status") specJudge.note({ kind: "status", sinceMs, text: exitCode === 0 ? stdout : undefined });
      if (isMissingCommand(exitCode)) {
        expectations.expect(`the README's ${command} command exists`, false, summary(result), { kind: "docs" });
      }
      return result;
    });
  }
}

function summary({ exitCode, printed }: CommandResult): string {
  return `exit code ${exitCode}, ${printed.trim() === "" ? "nothing printed" : `after "${lastLines(printed, 4).trim()}"`}`;
}
