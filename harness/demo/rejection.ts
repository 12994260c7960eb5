/** Scripts a rejection and its mend, around any script whose builder leaves the reference controller or a variant of it. */
import type { Move, Script, Situation } from "../agents/script.ts";
import { readBundledReference } from "../ledger/reference.ts";
import { shellQuote } from "../text.ts";
import { FAULT, INSTALL, OWN_TESTS, reviewer, textOf, writeCommand } from "./script.ts";

const PLANT = `${replaceCommand(FAULT.right, FAULT.wrong)} && rm -f ${FAULT.test}`;

/**
 * After its builder's last command, `tC: null` reads as 0 and no test guards it. The review trusts the build's own tests,
 * so only the grade finds that, on B1. A mend that is told of B1 repairs it, and its review tests B1 on a real broker.
 * Every other session is left to `script`.
 */
export function withRejection(script: Script): Script {
  const repair = [
    replaceCommand(FAULT.wrong, FAULT.right),
    writeCommand(FAULT.test, textOf(readBundledReference(), FAULT.test)),
  ].join("\n");

  return async (situation) => {
    const { prompts, results } = situation;
    const [task = ""] = prompts;
    if (task.startsWith("Review the controller")) {
      return task.includes("<rejection>") ? reviewer(situation, task) : trustingReviewer(situation, task);
    }
    if (task.startsWith("Mend the controller")) {
      if (!/these clauses broken: .*\bB1\b/.test(task)) return { text: "My script can mend only B1." };
      if (results.length > 0) return { text: "A null reading is now ignored, and a test guards that." };
      return { text: "B1 failed: a missing reading must be ignored, not taken for 0.", run: repair };
    }
    if (!task.startsWith("Build the controller")) return script(situation);
    if (results.some(({ command }) => command === PLANT)) return { text: "The controller is written." };
    const move = await script(situation);
    const endsTurn = "text" in move && move.run === undefined && move.tool === undefined;
    return endsTurn ? { text: "Simplifying how a reading is parsed.", run: PLANT } : move;
  };
}

/** Cites the build's own tests for every clause, which a live reviewer is told not to do. */
function trustingReviewer({ results }: Situation, task: string): Move {
  if (results.length === 0) return { text: "Installing it and running its tests.", run: `${INSTALL} && ${OWN_TESTS}` };
  if (results.length > 1) return { text: "The review is written." };
  const quote = /\bfail 0\b/.exec(results[0]?.output ?? "")?.[0];
  const account = quote
    ? { verdict: "held", command: OWN_TESTS, quote }
    : { verdict: "untested", reason: "The build's own tests did not pass." };
  const ids = /one entry for each of these: (.*)\./.exec(task)?.[1]?.split(", ") ?? [];
  const review = { clauses: ids.map((clause) => ({ clause, ...account })), findings: [] };
  return { run: writeCommand(/writing this JSON to (\S+),/.exec(task)?.[1] ?? "", `${JSON.stringify(review)}\n`) };
}

/** Replaces text in the faulty file, and leaves whatever else a script has written there. */
function replaceCommand(find: string, replace: string): string {
  const program =
    "const [, file, a, b] = process.argv; fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(a, b))";
  return ["node", "-e", program, FAULT.file, find, replace].map(shellQuote).join(" ");
}
