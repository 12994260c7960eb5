/** A scenario as a check: its events are played on the testbed, and its own expectations and the spec model judge it. */
import { featuresOf, houseOf, type Scenario } from "../scenario/format.ts";
import { playScenario } from "../scenario/player.ts";
import { STOP_MS } from "../testbed/bounds.ts";
import { type Check, clauseOf } from "./check.ts";
import type { SceneDeps } from "./scene/deps.ts";
import { CheckFailure } from "./scene/expectations.ts";
import type { Scene } from "./scene/scene.ts";

/** As seldom as the run queue's memory allows, since dozens of scenarios are measured at once. */
const LOAD_SAMPLE_MS = 3500;

/** A generated scenario names no clause until it fails. */
export function scenarioCheck(id: string, scenario: Scenario): Check {
  const { clauses = [], seconds: expectedSeconds } = scenario;
  const features = featuresOf(scenario);
  return {
    id,
    clauses,
    ...(features.length > 0 && { features }),
    needs: ["start"],
    startsItself: true,
    expectedSeconds,
    scenario,
    play: async () => {},
  };
}

export async function playOnScene(scenario: Scenario, scene: Scene, deps: SceneDeps): Promise<void> {
  const { testbed, expectations, specJudge } = deps;
  const { controller, stateFile, broker, commands } = scene;
  const overrunMs = houseOf(scenario).boiler?.overrunMs ?? 0;
  if (scenario.stateFile !== undefined) await stateFile.isReplacedBy(scenario.stateFile);
  await playScenario(scenario, {
    house: testbed.house,
    broker: testbed.broker,
    note: (text) => expectations.recorder.add({ kind: "step", text }),
    sleepUntil: (atMs) => testbed.sleepUntil(atMs),
    stopBroker: broker.stops.bind(broker),
    startBroker: broker.returns.bind(broker),
    setNetwork(isUp) {
      specJudge.note({ kind: isUp ? "network-back" : "network-lost" });
      testbed.link.setUp(isUp);
    },
    async startFirst(clockReads) {
      await controller.starts({ clockReads, routine: true });
      void testbed.load.sampleEvery(LOAD_SAMPLE_MS);
      return controller.clockSetMs;
    },
    startAgain: () => controller.startsShutOut(),
    async stop(signal) {
      await (signal === "SIGKILL" ? controller.isKilled() : controller.isTerminated());
      await controller.ends({ by: performance.now() + STOP_MS + overrunMs });
    },
    missed({ clauses, expected, seen }) {
      const contrast = { expected: clauses.length > 0 ? `by ${clauses.join(", ")}, ${expected}` : expected, seen };
      testbed.stop(new CheckFailure(contrast, { timing: true, clauses: [...new Set(clauses.map(clauseOf))] }));
    },
    runStatus: () => commands.runStatus(),
    async readStateFile() {
      const sinceMs = performance.now();
      specJudge.note({ kind: "state-file", sinceMs, text: (await stateFile.read())?.toString() });
    },
  });
}
