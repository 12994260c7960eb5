/**
 * Judges what a command says of configs that take many steps at once.
 *
 * The spec demands only a key's name, and many keys share one. Whole paths (F8) are a SHOULD, so a path that is not
 * printed fails nothing. It makes its step a suspect, which is tried again where no other step has its name.
 */
import type { Scene } from "heating-harness/checks";
import { type KeyPath, shuffled } from "./keys.ts";
import { areIndependent, type ConfigStep, type ConfigTrial, configOf, describeStep, pathText } from "./steps.ts";

type Command = "validate" | "start";
type Judge = Pick<Scene, "commands" | "expect" | "random">;

interface Finding {
  readonly valid: ConfigTrial["valid"];
  readonly step: ConfigStep;
  readonly isNamed: boolean;
  readonly isPlaced: boolean;
}

/** Whether the spec wants the step reported in the same run as others. A missing key or a conflict may hide the rest. */
function isReportedWithOthers({ clause }: ConfigStep): boolean {
  return clause === "F1.AC2" || clause === "F2.AC1";
}

async function runTrial({ commands, expect }: Judge, command: Command, trial: ConfigTrial): Promise<Finding[]> {
  const { valid, steps } = trial;
  const others = steps.length > 1 ? `, with ${steps.length - 1} more faults` : "";
  const about = `a config in which ${steps.slice(0, 1).map(describeStep)}${others}`;
  const { printed } = await commands.refuses(command, configOf(trial), about);
  // Only words are compared, so that `zones.0.name` counts as `zones[0].name`.
  const words = ` ${printed.split(/\W+/).join(" ")} `;
  const has = (path: KeyPath): boolean => words.includes(` ${path.join(" ")} `);
  const findings = steps.map((step) => ({
    valid,
    step,
    isNamed: step.key === undefined || has([step.key]),
    isPlaced: [step.path, ...(step.alsoAt ?? [])].some(has),
  }));
  if (steps.length === 1 || steps.every(isReportedWithOthers)) {
    const { step } = findings.find(({ isNamed }) => !isNamed) ?? {};
    const what = step ? `${step.key} when ${describeStep(step)}` : "every key at fault";
    expect(`the ${command} command names ${what}`, !step, step ? `it does not name ${step.key}` : "so it does");
  }
  return findings;
}

/** Lists the steps that may have gone unnoticed, the likeliest first. */
function suspectsIn(findings: readonly Finding[], { random }: Judge): Finding[] {
  const placed = new Set(findings.filter(({ isPlaced }) => isPlaced).map(({ step }) => pathText(step.path)));
  // A path that is printed for one value and not for another is not just written in some other way.
  const rank = ({ step, isNamed }: Finding): number => (!isNamed ? 0 : placed.has(pathText(step.path)) ? 1 : 2);
  const suspects = findings.filter(({ isNamed, isPlaced }) => !isNamed || !isPlaced);
  return shuffled(suspects, random).sort((a, b) => rank(a) - rank(b));
}

function canShareRun(a: Finding, b: Finding): boolean {
  const areApart = a.valid === b.valid && a.step.key !== b.step.key && areIndependent(a.step, b.step);
  return areApart && isReportedWithOthers(a.step) && isReportedWithOthers(b.step);
}

/** Expects each trial to be refused, and then spends at most `followUps` more runs on the suspects. */
export async function expectRefusals(
  scene: Judge,
  command: Command,
  trials: readonly ConfigTrial[],
  followUps: number,
): Promise<void> {
  const findings: Finding[] = [];
  for (const trial of trials) findings.push(...(await runTrial(scene, command, trial)));
  let suspects = suspectsIn(findings, scene);
  for (let run = 0; run < followUps && suspects[0]; run++) {
    const chosen: Finding[] = [];
    for (const suspect of suspects) if (chosen.every((other) => canShareRun(suspect, other))) chosen.push(suspect);
    await runTrial(scene, command, { valid: suspects[0].valid, steps: chosen.map(({ step }) => step) });
    suspects = suspects.filter((suspect) => !chosen.includes(suspect));
  }
}
