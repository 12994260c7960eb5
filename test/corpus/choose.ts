/** `npm run corpus`: rewrites checks/scenarios with the generated scenarios that cover the most situations. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { readVisible } from "../../harness/calibrate/mutants.ts";
import { playVirtually } from "../../harness/calibrate/virtual/play.ts";
import { bundled } from "../../harness/paths.ts";
import { scenarioText } from "../../harness/scenario/format.ts";
import { generateScenario } from "../../harness/scenario/generate.ts";
import { mutatedCore } from "../support/mutated-core.ts";
import { situationsIn } from "./situations.ts";

const SECONDS = 55;
/** How many lives are tried for each zone of a house without a boiler. */
const TAKES = 8;
/**
 * A large house is many experiments for one start. A small one shows what goes unsaved while nothing else changes, and
 * a boiler can be in only one situation at a time.
 */
const GROUPS = [
  { chosen: 3, candidates: 9, focus: "rules", zones: [8] },
  { chosen: 1, candidates: 10, focus: "devices", zones: [8] },
  { chosen: 5, candidates: 130, focus: "boiler", zones: [1, 2, 3] },
  { chosen: 1, candidates: 10, focus: "rules", zones: [1] },
];

const [reached, covered] = [new Set(), new Set()];
const fresh = (sets, known = covered) => new Set(sets.flatMap((set) => [...set]).filter((each) => !known.has(each)));
/** The boiler's situations are the hardest to reach, and shared probes and schedules are settled once for each house. */
const WEIGHTS = [
  [/^catches /, 100],
  [/^(H7|B7|E2) /, 8],
  [/^H/, 3],
  [/^D3 /, 3],
  [/>.*>|then.*then/, 0.5],
];
const worth = (situations) =>
  [...situations].reduce((sum, each) => sum + (WEIGHTS.find(([pattern]) => pattern.test(each))?.[1] ?? 1), 0);
const best = (items, setsOf, known) =>
  items.reduce((a, b) => (worth(fresh(setsOf(b), known)) > worth(fresh(setsOf(a), known)) ? b : a));

async function play(seed, focus, takes = []) {
  const scenario = generateScenario(seed, "corpus", { seconds: SECONDS, focus, takes });
  const { trace, violation } = await playVirtually(scenario, { tickMs: 200 });
  if (violation)
    console.error(`Seed ${seed}, on ${focus}, with takes ${takes} fails the reference: ${JSON.stringify(violation)}`);
  const sets = situationsIn(scenario, trace).map((set) => (violation ? new Set() : set));
  for (const situation of fresh(sets, reached)) reached.add(situation);
  if (!violation) await addCatches(scenario, sets);
  return { seed, focus, scenario, sets };
}

/** These mutants have no check, and show only if situations meet with the right timing. */
const MUTANTS = readVisible(bundled("checks"))
  .filter(({ targets }) => targets.includes("corpus"))
  .map(({ id, clauses, edits }) => ({
    situation: `catches ${id}`,
    needsBoiler: clauses[0].startsWith("H"),
    core: mutatedCore(edits),
  }));

/** A catch counts for the zone in which it was seen, or else for the last set. */
async function addCatches(scenario, sets) {
  for (const { situation, needsBoiler, core } of MUTANTS) {
    if (covered.has(situation) || needsBoiler !== "boiler" in scenario.house) continue;
    const { violation } = await playVirtually(scenario, { core, tickMs: 200 });
    const zone = scenario.house.zones.findIndex(({ name }) => violation?.subject.split(" ").includes(name));
    if (violation) sets.at(zone).add(situation);
  }
}

/** Gives each zone in turn the life that adds the most. */
async function withBestTakes(first) {
  const { zones } = first.scenario.house;
  const runs = [first];
  for (let take = 1; take < TAKES; take++)
    runs.push(await play(first.seed, first.focus, Array(zones.length).fill(take)));
  const known = new Set(covered);
  const takes = zones.map((_, index) => {
    const run = best(runs, ({ sets }) => [sets[index]], known);
    for (const situation of run.sets[index]) known.add(situation);
    return runs.indexOf(run);
  });
  return play(first.seed, first.focus, takes);
}

const corpus = [];
for (const { chosen, candidates, focus, zones } of GROUPS) {
  let runs = [];
  for (let seed = 0; runs.length < candidates; seed++) {
    const { house } = generateScenario(seed, "corpus", { seconds: 0, focus });
    if (zones.includes(house.zones.length)) runs.push(await play(seed, focus));
  }
  for (let count = 0; count < chosen; count++) {
    const run = best(runs, ({ sets }) => sets);
    runs = runs.filter((other) => other !== run);
    const { scenario, sets } = run.scenario.house.boiler ? run : await withBestTakes(run);
    for (const situation of fresh(sets)) covered.add(situation);
    corpus.push(scenario);
  }
}

const folder = bundled("checks/scenarios");
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const [index, scenario] of corpus.entries()) {
  writeFileSync(`${folder}/scenario-${String(index + 1).padStart(2, "0")}.yaml`, scenarioText(scenario));
}

for (const { situation } of MUTANTS) {
  if (!covered.delete(situation)) console.error(`No scenario ${situation}`);
}

const share = (clause) => [covered, reached].map((set) => [...set].filter((each) => each.includes(clause)).length);
const clauses = [...new Set([...reached].flatMap((situation) => situation.match(/\b[A-I]\d+(?= )/g)))].sort();
for (const clause of clauses) console.log(`${clause}: ${share(`${clause} `).join(" of ")}`);
console.log(`All: ${covered.size} of the ${reached.size} situations that any candidate reaches`);
