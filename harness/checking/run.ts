import { Clock } from "../../sim-devices/index.ts";
import { configText } from "../house-config/write.ts";
import type { RunRecord } from "../ledger/grade-record.ts";
import type { Tree } from "../ledger/tree.ts";
import type { Recipe } from "../recipe/recipe.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Scenario } from "../scenario/format.ts";
import { GRACE_MS } from "../testbed/bounds.ts";
import { seededRandom } from "../testbed/random.ts";
import type { Stall } from "../testbed/stalls.ts";
import { FINISHED, Testbed } from "../testbed/testbed.ts";
import type { Check } from "./check.ts";
import { type CheckConfig, configFor, houseFor } from "./config.ts";
import { CHECK_DEVICES, descriptionOf } from "./devices.ts";
import { playOnScene } from "./scenario-check.ts";
import { createScene } from "./scene/create-scene.ts";
import type { Admit } from "./scene/deps.ts";
import { CheckFailure, Expectations } from "./scene/expectations.ts";
import { Output } from "./scene/output.ts";
import { Traffic } from "./scene/traffic.ts";
import { SpecJudge } from "./spec-judge.ts";
import { Recorder } from "./timeline/recorder.ts";
import { TIMELINE_VERSION, type Timeline } from "./timeline/timeline.ts";
import { type RunEnding, verdictOf } from "./verdict.ts";

/** Bounds how many start-ups, which are heavy on the CPU, happen at once across runs. */
export type Gate = <T>(work: () => Promise<T>) => Promise<T>;

export interface RunOptions {
  /** A fresh or reset `runtime` sandbox with the build installed. */
  readonly sandbox: Sandbox;
  readonly recipe: Recipe;
  readonly tree: Tree;
  readonly seed: number;
  /** Whether the spec model judges the run as well. It knows only the bundled spec. */
  readonly isModelled?: boolean;
  /** The features that the build is held to, beside those of the check. */
  readonly features?: readonly string[];
  readonly gate: Gate;
  readonly signal: AbortSignal;
}

export type Run = Omit<RunRecord, "timeline"> & { readonly timeline: Timeline; readonly starved: boolean };

/** Every wait of the scene has its own bound, so only a check that waits for something else takes this long. */
const HUNG_AFTER_MS = 15 * 60_000;

const MOST_LOST_SHARE = 0.2;

/** Plays one check against a build. It throws only when `signal` is aborted. */
export async function runCheck(check: Check, options: RunOptions): Promise<Run> {
  const run = await new CheckRun(check, options).run();
  options.signal.throwIfAborted();
  return run;
}

/**
 * The model goes by what was on the wire, so a build that had to wait for a core has still earned a pass. The pass says
 * too little only if the harness stood still for so long that the events no longer met as they should.
 */
function wasMistimed({ seconds }: Scenario, stalls: readonly Stall[]): boolean {
  const lostMs = stalls.reduce((sum, { cause, lostMs }) => sum + (cause === "lateness" ? lostMs : 0), 0);
  return lostMs > MOST_LOST_SHARE * seconds * 1000;
}

class CheckRun {
  readonly #check: Check;
  readonly #options: RunOptions;
  readonly #recorder = new Recorder();
  #config: CheckConfig | undefined;

  constructor(check: Check, options: RunOptions) {
    this.#check = check;
    this.#options = options;
  }

  async run(): Promise<Run> {
    let testbed: Testbed;
    try {
      testbed = await this.#openTestbed();
    } catch (cause) {
      return this.#record({ cause, breaches: [], load: { stalls: [], latenessMs: 0, graceMs: GRACE_MS } }, false);
    }
    const expectations = new Expectations(testbed, this.#recorder);
    const hung = setTimeout(() => testbed.stop(new Error("it never came to an end")), HUNG_AFTER_MS);
    this.#play(testbed, expectations).then(
      () => testbed.stop(FINISHED),
      (error: unknown) => testbed.stop(error),
    );
    if (!testbed.stopped.aborted) await new Promise((resolve) => testbed.stopped.addEventListener("abort", resolve));
    clearTimeout(hung);
    this.#recorder.close();
    const result = await testbed.finish();
    await testbed.close();
    const { scenario } = this.#check;
    return this.#record(result, scenario ? wasMistimed(scenario, result.load.stalls) : expectations.timed);
  }

  #openTestbed(): Promise<Testbed> {
    const { clock, login } = this.#check;
    const house = houseFor(this.#check);
    return Testbed.open({
      ...this.#options,
      house: descriptionOf(house),
      devices: CHECK_DEVICES,
      baseTopic: house.base_topic ?? "heating",
      clock: Clock.startingAt(Date.now(), clock?.rate),
      login,
      withoutBoilerInvariant: this.#check.scenario !== undefined,
    });
  }

  async #play(testbed: Testbed, expectations: Expectations): Promise<void> {
    const [check, recorder] = [this.#check, this.#recorder];
    const config = configFor(check, testbed.place);
    this.#config = config;
    const traffic = new Traffic(recorder, testbed.baseTopic, config.zones);
    testbed.observe((event) => {
      traffic.take(event);
      if (event.kind !== "breach") return;
      recorder.add({ kind: "breach", text: event.text }, event.atMs);
      testbed.stop(new CheckFailure(event.text, { kind: "safety", timing: event.timing }));
    });
    const features = [...new Set([...(this.#options.features ?? []), ...(check.features ?? [])])];
    const specJudge = new SpecJudge(testbed, config, { features, own: check.scenario?.ownFeatures ?? [] });
    const output = new Output(testbed, expectations);
    const deps = { testbed, expectations, traffic, output, specJudge, admit: this.#admitFor(testbed) };
    const random = seededRandom(this.#options.seed, check.id);
    const scene = createScene(deps, { config, source: this.#options.tree, random, features });
    await testbed.powerUp(configText(config));
    if (check.needs.includes("start") && !check.startsItself) {
      await scene.controller.starts({ clock: check.clock, routine: true });
    }
    await (check.scenario ? playOnScene(check.scenario, scene, deps) : check.play(scene));
    if (this.#options.isModelled) await specJudge.judge();
  }

  #admitFor(testbed: Testbed): Admit {
    return (work) => {
      // Once a controller has been launched, the check's deadlines are running, and its work cannot wait for a turn.
      if (testbed.hasLaunched) return work(() => {});
      const queuedMs = performance.now();
      return new Promise((resolve, reject) => {
        const turn = (release: () => void): void => {
          this.#recorder.skip(performance.now() - queuedMs);
          work(release).then(resolve, reject).finally(release);
        };
        this.#options.gate(() => new Promise<void>(turn)).catch(reject);
      });
    };
  }

  #record(result: RunEnding, timed: boolean): Run {
    const recorder = this.#recorder;
    const { latenessMs, graceMs } = result.load;
    const verdict = verdictOf(result, timed);
    const { durationMs, entries } = recorder.close();
    const miss = result.cause instanceof CheckFailure ? result.cause : undefined;
    const atMs = miss ? recorder.elapsed(miss.atMs) : durationMs;
    const timeline: Timeline = {
      version: TIMELINE_VERSION,
      check: this.#check.id,
      seed: this.#options.seed,
      config: this.#config ? configText(this.#config) : "",
      zones: this.#config?.zones.map(({ name }) => name) ?? [],
      durationMs,
      entries,
      omitted: { ...recorder.omitted },
      timing: { graceMs, latenessMs, starved: verdict.starved },
      ...(verdict.reason !== undefined && { failure: { atMs, reason: verdict.reason, ...miss?.contrast } }),
    };
    return { ...verdict, latenessMs, seconds: Math.round(durationMs) / 1000, timeline };
  }
}
