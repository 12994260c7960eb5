/** A planted fault that needs three things to coincide: a zone that is away, calls for heat, and is given an override. */
import { playVirtually } from "../../harness/calibrate/virtual/play.ts";
import { generateScenario } from "../../harness/scenario/generate.ts";
import { mutatedCore } from "./mutated-core.ts";

export const THREE_THINGS = {
  file: "src/core/zone.ts",
  find: 'if (command.kind === "override")',
  replace: 'if (command.kind === "override" && !(this.#mode === "away" && this.#decision.calling))',
};

const core = mutatedCore([THREE_THINGS]);

export async function showsThreeThings(scenario) {
  return (await playVirtually(scenario, { core, tickMs: 100 })).violation?.clauses.includes("D4") === true;
}

/** The first seed whose scenario of this name shows the fault, and is long enough to need shrinking. */
export async function seedShowingThreeThings(name) {
  const mayShow = ({ events }) =>
    events.length > 20 && events.length < 40 && events.some(({ payload }) => payload?.trim() === "away");
  for (let seed = 0; seed < 1000; seed++) {
    const scenario = generateScenario(seed, name);
    if (mayShow(scenario) && (await showsThreeThings(scenario))) return seed;
  }
  throw new Error("No generated scenario shows the fault.");
}
