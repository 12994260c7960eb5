/** `npm run corpus`: rewrites checks/scenarios with the generated scenarios that cover the most situations. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { playVirtually } from "../../harness/calibrate/virtual/play.ts";
import { bundled } from "../../harness/paths.ts";
import { scenarioText } from "../../harness/scenario/format.ts";
import { generateScenario } from "../../harness/scenario/generate.ts";
import { situationsIn } from "./situations.ts";

const [CANDIDATES, CHOSEN] = [600, 16];

const candidates = [];
for (let seed = 0; seed < CANDIDATES; seed++) {
  const scenario = generateScenario(seed, "corpus");
  const { trace, violation } = await playVirtually(scenario);
  if (violation) console.log(`Seed ${seed} fails the reference:`, violation);
  else candidates.push({ scenario, situations: situationsIn(scenario, trace) });
}

const folder = bundled("checks/scenarios");
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
const covered = new Set();
for (let number = 1; number <= CHOSEN; number++) {
  const gain = ({ situations }) => [...situations].filter((situation) => !covered.has(situation)).length;
  const best = candidates.reduce((a, b) => (gain(b) > gain(a) ? b : a));
  for (const situation of best.situations) covered.add(situation);
  writeFileSync(`${folder}/scenario-${String(number).padStart(2, "0")}.yaml`, scenarioText(best.scenario));
}

const reached = new Set(candidates.flatMap(({ situations }) => [...situations]));
const share = (clause) => [covered, reached].map((set) => [...set].filter((each) => each.includes(clause)).length);
const clauses = [...new Set([...reached].flatMap((situation) => situation.match(/\b[A-I]\d+/g)))].sort();
for (const clause of clauses) console.log(`${clause}: ${share(`${clause} `).join(" of ")}`);
console.log(`All: ${covered.size} of the ${reached.size} situations that ${CANDIDATES} scenarios reach`);
