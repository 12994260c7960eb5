import type { Environment } from "../../sandbox/sandbox.ts";
import { REACTION_MS, START_MS } from "../../testbed/bounds.ts";
import { clockDeadlines, unixMsAt } from "../../testbed/clocks.ts";
import { type ControllerExit, isMissingCommand } from "../../testbed/controller-process.ts";
import type { ZoneState } from "../../testbed/match.ts";
import type { SceneDeps } from "./deps.ts";
import { CheckFailure, type Moment, type When } from "./expectations.ts";
import type { StateFile } from "./state-file.ts";
import type { Zone } from "./zone.ts";

/** A simulated clock that reaches a given time shortly after the controller is online, however long that takes. */
export interface ClockPlan {
  /** An ISO 8601 time with its offset, or Unix milliseconds. */
  readonly reaches: string | number;
  readonly rate: number;
}

export interface StartOptions {
  readonly env?: Environment;
  readonly clock?: ClockPlan | undefined;
  /** Puts this start and all later ones on a clock that reads this time now, and runs at the usual rate. */
  readonly clockReads?: string;
  /** The start is not what the check tests, so a miss is reported as a build that does not start at all. */
  readonly routine?: boolean;
}

const FIRST_LEAD_MS = 1500;
const LEAD_MARGIN_MS = 200;

/** The controller as a check sees it. If it exits without having been signalled, the run fails. */
export class Controller {
  /** When the clock read what `clockReads` said. */
  clockSetMs: Moment = Number.NaN;
  readonly #zones: readonly Zone[];
  readonly #stateFile: StateFile;
  readonly #deps: SceneDeps;
  #routine = false;
  #lastingEnv: Environment = {};
  #clock: { readonly atMs: Moment; readonly virtualMs: number; readonly rate: number } | undefined;

  constructor(zones: readonly Zone[], stateFile: StateFile, deps: SceneDeps) {
    this.#zones = zones;
    this.#stateFile = stateFile;
    this.#deps = deps;
    deps.testbed.observe((event) => {
      if (event.kind === "exit") this.#onExit(event);
    });
  }

  /** Returns the moment when it said `online`. */
  starts(options: StartOptions = {}): Promise<Moment> {
    const { testbed, admit } = this.#deps;
    return admit(async (release) => {
      const { clock } = options;
      const online = await (clock ? this.#startOnClock(clock, options, release) : this.#start(options, release));
      await testbed.noteStarted();
      return online;
    });
  }

  /** Starts it where it cannot get online, and waits only for its first attempt to connect. */
  startsShutOut(env: Environment = {}): Promise<void> {
    const { testbed, expectations, admit } = this.#deps;
    return admit(async (release) => {
      const before = testbed.link.attempts;
      await this.#launch({ env });
      const met = await testbed.waitAllowingForLoad(() => testbed.link.attempts > before, START_MS, {
        onIdle: release,
      });
      expectations.expect("the controller tries to connect", met, met ? "it does" : "it does not", { timing: true });
      await testbed.noteStarted();
    });
  }

  isOnline(after: Moment, when: When): Promise<Moment> {
    const fact = {
      text: "the controller says online",
      since: () => this.#onlineAfter(after),
      seen: () => "it has not",
    };
    return this.#deps.expectations.becomes(fact, when);
  }

  /** Looks at the zones' state topics, so it starts no process. */
  async shows(states: Readonly<Record<string, ZoneState>>, when?: When): Promise<void> {
    for (const [name, fields] of Object.entries(states)) {
      const zone = this.#zones.find((each) => each.name === name);
      if (!zone) throw new RangeError(`There is no zone ${name} in this check's config.`);
      await zone.shows(fields, when);
    }
  }

  /** Returns once it is gone. */
  async isKilled(): Promise<Moment> {
    const { testbed, expectations, specJudge } = this.#deps;
    specJudge.note({ kind: "signalled", signal: "SIGKILL" });
    await expectations.step("the controller gets SIGKILL", () => testbed.signal("SIGKILL"));
    await testbed.controller.exited;
    return performance.now();
  }

  /** Returns once the signal is sent, with a moment just before that. */
  isTerminated(): Promise<Moment> {
    const { testbed, expectations, specJudge } = this.#deps;
    specJudge.note({ kind: "signalled", signal: "SIGTERM" });
    return expectations.step("the controller gets SIGTERM", () => testbed.signal("SIGTERM"));
  }

  /** Returns its exit code. */
  async ends(when: When): Promise<number | undefined> {
    const { controller } = this.#deps.testbed;
    const fact = { text: "the controller has ended", since: () => controller.exit?.atMs, seen: () => "it still runs" };
    await this.#deps.expectations.becomes(fact, when);
    return controller.exit?.exitCode;
  }

  /** The moment when its simulated clock reads this time. */
  momentOf(time: string | number): Moment {
    if (!this.#clock) throw new RangeError("The controller was not started on a simulated clock.");
    return this.#clock.atMs + (unixMsOf(time) - this.#clock.virtualMs) / this.#clock.rate;
  }

  /** What the sandbox's system clock reads at a moment. A remote engine's may differ from this machine's. */
  async unixMsAt(moment: Moment): Promise<number> {
    return (await this.#deps.testbed.sandboxClock()).unixMsAt(moment);
  }

  #onlineAfter(moment: Moment): Moment | undefined {
    return this.#deps.testbed.onlineMoments.find((atMs) => atMs >= moment);
  }

  #onExit({ exitCode, signalled }: ControllerExit): void {
    const { testbed, expectations } = this.#deps;
    expectations.recorder.add({ kind: "controller", text: `ended with exit code ${exitCode}` });
    if (signalled) return;
    const { launchedMs, lastOutput } = testbed.controller;
    const neverUp = this.#routine && this.#onlineAfter(launchedMs) === undefined;
    const kind = isMissingCommand(exitCode) ? "docs" : neverUp ? "start" : "assertion";
    const seen = `it ended with exit code ${exitCode}: ${lastOutput}`;
    testbed.stop(new CheckFailure({ expected: "the Start command keeps running", seen }, { kind }));
  }

  async #launch({ clockReads, routine = false, ...options }: StartOptions): Promise<Moment> {
    const { testbed, expectations, output, traffic, specJudge } = this.#deps;
    if (clockReads !== undefined) {
      const sandboxClock = await testbed.sandboxClock();
      this.clockSetMs = performance.now();
      const setting = { realMs: Date.now(), virtualMs: unixMsOf(clockReads), rate: 1 };
      this.#lastingEnv = { HEATING_CLOCK: sandboxClock.variableFor(setting) };
    }
    const env = { ...this.#lastingEnv, ...options.env };
    specJudge.noteStart((await this.#stateFile.read())?.toString(), env.HEATING_CLOCK);
    traffic.forgetStates();
    this.#routine = routine;
    const text = `the controller starts${env.HEATING_CLOCK ? `, on clock ${env.HEATING_CLOCK}` : ""}`;
    await expectations.step(text, () => testbed.launch({ env, onOutput: output.of("start") }));
    return testbed.controller.launchedMs;
  }

  async #start(options: StartOptions, release: () => void): Promise<Moment> {
    const { testbed, expectations } = this.#deps;
    const attempts = testbed.link.attempts;
    const launchedMs = await this.#launch(options);
    const met = await testbed.waitAllowingForLoad(() => this.#onlineAfter(launchedMs) !== undefined, START_MS, {
      // A controller that has got as far as the broker is no longer loading, so busy cores do not excuse it.
      needsCpu: () => testbed.link.attempts === attempts,
      onIdle: release,
    });
    const expected = `online on ${testbed.baseTopic}/availability within ${START_MS / 1000} s`;
    const kind = options.routine ? "start" : "assertion";
    expectations.expect(expected, met, met ? "it came" : "it did not come", { kind, timing: true });
    return this.#onlineAfter(launchedMs) ?? launchedMs;
  }

  async #startOnClock({ reaches, rate }: ClockPlan, options: StartOptions, release: () => void): Promise<Moment> {
    const { testbed, expectations } = this.#deps;
    const virtualMs = unixMsOf(reaches);
    const stateBefore = await this.#stateFile.read();
    const sandboxClock = await testbed.sandboxClock();
    for (const atMs of clockDeadlines(FIRST_LEAD_MS)) {
      const HEATING_CLOCK = sandboxClock.variableFor({ realMs: unixMsAt(atMs), virtualMs, rate });
      this.#clock = { atMs, virtualMs, rate };
      const online = await this.#start({ ...options, env: { ...options.env, HEATING_CLOCK } }, release);
      await testbed.wait(() => this.#zones.every(({ state }) => state !== undefined), online + REACTION_MS);
      if (performance.now() < atMs - LEAD_MARGIN_MS) return online;
      await expectations.step("the start took longer than the clock was set for, so it is set again");
      await this.isKilled();
      if (stateBefore) await this.#stateFile.isReplacedBy(stateBefore);
    }
    testbed.load.noteBusyCores(testbed.controller.launchedMs);
    throw new CheckFailure("Start-up times varied too much to set the clock.", { kind: "start", timing: true });
  }
}

function unixMsOf(time: string | number): number {
  const ms = typeof time === "number" ? time : /(Z|[+-]\d\d:\d\d)$/.test(time) ? Date.parse(time) : Number.NaN;
  if (Number.isNaN(ms)) throw new RangeError(`${time} is not an ISO 8601 time with an offset.`);
  return ms;
}
