/** `npm run corpus`: rewrites checks/scenarios with the generated scenarios that cover the most situations. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { playVirtually } from "../../harness/calibrate/virtual/play.ts";
import { bundled } from "../../harness/paths.ts";
import { scenarioText } from "../../harness/scenario/format.ts";
import { generateScenario } from "../../harness/scenario/generate.ts";
import { situationsIn } from "./situations.ts";

const SECONDS = 60;
/** How many lives are tried for each zone of a house without a boiler. */
const TAKES = 8;
/**
 * A large house is many experiments for one start. A small one shows what goes unsaved while nothing else changes, and
 * a boiler can be in only one situation at a time.
 */
const GROUPS = [
  { chosen: 3, candidates: 12, fits: ({ boiler, zones }) => !boiler && zones.length === 8 },
  { chosen: 7, candidates: 110, fits: ({ boiler }) => boiler },
  { chosen: 1, candidates: 12, fits: ({ boiler, zones }) => !boiler && zones.length === 1 },
];

const [reached, covered] = [new Set(), new Set()];
const fresh = (sets, known = covered) => new Set(sets.flatMap((set) => [...set]).filter((each) => !known.has(each)));
/** The boiler's situations count most, since they are the hardest to reach, and three rules in a row the least. */
const worth = (situations) =>
  [...situations].reduce((sum, each) => sum + (each.startsWith("H") ? 3 : 1) / (/>.*>/.test(each) ? 2 : 1), 0);
const best = (items, setsOf, known) =>
  items.reduce((a, b) => (worth(fresh(setsOf(b), known)) > worth(fresh(setsOf(a), known)) ? b : a));

async function play(seed, takes = []) {
  const scenario = generateScenario(seed, "corpus", { seconds: SECONDS, takes });
  const { trace, violation } = await playVirtually(scenario, { tickMs: 100 });
  if (violation) throw new Error(`Seed ${seed} with takes ${takes} fails the reference: ${JSON.stringify(violation)}`);
  const sets = situationsIn(scenario, trace);
  for (const situation of fresh(sets, reached)) reached.add(situation);
  return { seed, scenario, sets };
}

/** Gives each zone in turn the life that adds the most. */
async function withBestTakes(first) {
  const { zones } = first.scenario.house;
  const runs = [first];
  for (let take = 1; take < TAKES; take++) runs.push(await play(first.seed, Array(zones.length).fill(take)));
  const known = new Set(covered);
  const takes = zones.map((_, index) => {
    const run = best(runs, ({ sets }) => [sets[index]], known);
    for (const situation of run.sets[index]) known.add(situation);
    return runs.indexOf(run);
  });
  return play(first.seed, takes);
}

const corpus = [];
for (const { chosen, candidates, fits } of GROUPS) {
  let runs = [];
  for (let seed = 0; runs.length < candidates; seed++) {
    if (fits(generateScenario(seed, "corpus", { seconds: 0 }).house)) runs.push(await play(seed));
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

const share = (clause) => [covered, reached].map((set) => [...set].filter((each) => each.includes(clause)).length);
const clauses = [...new Set([...reached].flatMap((situation) => situation.match(/\b[A-I]\d+(?= )/g)))].sort();
for (const clause of clauses) console.log(`${clause}: ${share(`${clause} `).join(" of ")}`);
console.log(`All: ${covered.size} of the ${reached.size} situations that any candidate reaches`);
