/**
 * The scripted model of `harness demo`. Its builder writes the reference controller with one fault: `tC: null` reads as
 * 0. Its commands really run, and what its reviewer finds depends on what they print.
 */
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Move, Script, Situation } from "../agents/script.ts";
import { readBundledReference } from "../ledger/reference.ts";
import { fileIn, type Tree } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { shellQuote } from "../text.ts";

export const FAULT = {
  file: "src/core/shelly.ts",
  right: "return finiteNumber(tC);",
  wrong: "return tC === null ? 0 : finiteNumber(tC);",
  test: "test/null-reading.test.ts",
};

/** As a real builder does, it thinks for tens of thousands of tokens before it acts. */
const PLANNING = { thinking: "I will keep the decisions apart from MQTT and the clock.", thinkingTokens: 40_000 };

export const INSTALL = "npm ci --no-audit --no-fund && node scripts/build.js";
export const OWN_TESTS = "npm test 2>&1 | tail -n 12";

export function demoScript(): Script {
  const reference = readBundledReference();
  const right = textOf(reference, FAULT.file);
  if (!right.includes(FAULT.right)) throw new Error(`The demo's fault no longer applies to ${FAULT.file}.`);
  const firstVersion = [...reference.keys()]
    .filter((path) => path !== FAULT.test)
    .map((path) =>
      writeCommand(path, path === FAULT.file ? right.replace(FAULT.right, FAULT.wrong) : textOf(reference, path)),
    );

  return (situation) => {
    const [task = ""] = situation.prompts;
    const turn = situation.results.length;
    if (task.startsWith("Review")) return reviewer(situation, task);
    // Only the trial call of `harness doctor` has no system prompt.
    if (situation.system === "") return { text: "Hello." };
    const specDir = /specification is in (\S+)\. /.exec(situation.system)?.[1];
    const moves: Move[] = task.startsWith("Build")
      ? [
          {
            ...PLANNING,
            text: "I will read the specification first.",
            run: `cat ${specDir}/README.md ${specDir}/b-readings.md`,
          },
          ...inBatches(firstVersion).map((run) => ({ text: "Writing the controller.", run })),
          { text: "Installing and testing.", run: `${INSTALL} && ${OWN_TESTS}` },
          { text: "The controller is written." },
        ]
      : [
          { text: "A missing reading must be ignored, not taken for 0.", run: writeCommand(FAULT.file, right) },
          { text: "Adding a test that guards it.", run: writeCommand(FAULT.test, textOf(reference, FAULT.test)) },
          { text: "A null reading is now ignored." },
        ];
    return moves[turn] ?? { text: "There is nothing more in my script." };
  };
}

/** Tests B1 only. For every other clause it cites the build's own tests, which a live reviewer is told not to trust. */
export function reviewer({ results }: Situation, task: string): Move {
  const probe = [
    'root=$PWD; mkdir "$TMPDIR/probe" && cd "$TMPDIR/probe" && npm install --silent --prefix . aedes@1',
    writeCommand("probe.mjs", readFileSync(bundled("harness/demo/probe.mjs"), "utf8")),
    'node probe.mjs "$root"',
  ];
  if (results.length === 0) return { text: "Installing it and running its tests.", run: `${INSTALL} && ${OWN_TESTS}` };
  if (results.length === 1)
    return { text: "Now a sensor that fails to read, on a real broker.", run: probe.join("\n") };
  if (results.length > 2) return { text: "The review is written." };

  const passed = /\bfail 0\b/.exec(results[0]?.output ?? "")?.[0];
  const seen = /after 21 and then null: .*/.exec(results[1]?.output ?? "")?.[0];
  const broken = seen !== undefined && !seen.endsWith("temperature 21, relay off");
  const clauses = (/one entry for each of these: (.*)\./.exec(task)?.[1] ?? "").split(", ").map((clause) => {
    const [command, quote] = clause === "B1" ? [probe.at(-1), seen] : [OWN_TESTS, passed];
    if (quote === undefined)
      return { clause, verdict: "untested", reason: "The command did not print what I hoped for." };
    return { clause, verdict: clause === "B1" && broken ? "broken" : "held", command, quote };
  });
  const finding = {
    severity: "high",
    clauses: ["B1"],
    title: "A sensor that fails to read (tC: null) is taken for 0 °C, and the heating comes on",
    detail: `I sent 21 and then {"tC": null}, with target 20. Expected: temperature 21, relay off. Seen, ${seen}.`,
  };
  const file = /writing this JSON to (\S+),/.exec(task)?.[1] ?? "";
  return { run: writeCommand(file, `${JSON.stringify({ clauses, findings: broken ? [finding] : [] })}\n`) };
}

export function textOf(tree: Tree, path: string): string {
  const content = fileIn(tree, path);
  if (content === undefined) throw new Error(`The demo needs ${path} in the reference controller.`);
  return content.toString();
}

export function writeCommand(path: string, content: string): string {
  return `mkdir -p ${shellQuote(posix.dirname(path))} && cat > ${shellQuote(path)} <<'END_OF_FILE'\n${content}END_OF_FILE`;
}

/** Joins commands into batches that each fit in one reply of a real model. */
function inBatches(commands: readonly string[]): string[] {
  const batches: string[] = [];
  for (const command of commands) {
    if (batches.length > 0 && `${batches.at(-1)}${command}`.length < 30_000)
      batches.push(`${batches.pop()}\n${command}`);
    else batches.push(command);
  }
  return batches;
}
