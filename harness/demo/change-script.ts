/** The scripted model of `harness demo --change`. It can grant one wish, with the files in `price/`. */
import type { Move, Script } from "../agents/script.ts";
import { edited } from "../features/edits.ts";
import { referenceFileSchema } from "../features/reference.ts";
import { readFolder } from "../ledger/folder.ts";
import { readBundledReference } from "../ledger/reference.ts";
import type { Tree } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { parseYaml } from "../yaml-file.ts";
import { textOf, writeCommand } from "./script.ts";

export const PRICE_WISH =
  "From 17:00 to 20:00, when the price on energy/price is above 0.40, lower every target by 2 degrees, but never below 16";

export function priceFiles(): Tree {
  return readFolder(bundled("harness/demo/price"));
}

/** It leaves reviews and mends to `withRejection`. */
export function changeScript(files: Tree = priceFiles()): Script {
  const written = (from: string, to: string): string[] =>
    [...files.keys()]
      .filter((path) => path.startsWith(from))
      .map((path) => writeCommand(path.replace(from, to), textOf(files, path)));
  const implementation = implementationOf(textOf(files, "edits.yaml"));
  const author = [...written("author/", ""), "cat house-edit.yaml >> house.yaml && rm house-edit.yaml"].join("\n");

  return ({ prompts: [task = ""], results }) => {
    const check = /Run `(bash \S+)`/.exec(task)?.[1] ?? "";
    const moves: Move[] = task.startsWith("Draft")
      ? [
          { text: "The controller has to learn something new, so I draft a feature.", run: author },
          { text: "Having the harness validate it.", run: check },
          { text: "The draft is ready." },
        ]
      : task.startsWith("Write the checks")
        ? [
            { text: "Implementing the clauses in the reference.", run: implementation },
            { text: "Writing scenarios, configs and mutants.", run: written("checker/", "feature/").join("\n") },
            { text: "The checks are ready." },
          ]
        : [
            { text: "Adding the price to the controller.", run: implementation },
            { text: "The controller is written." },
          ];
    return moves[results.length] ?? { text: "There is nothing more in my script." };
  };
}

function implementationOf(editsText: string): string {
  const { edits } = parseYaml(referenceFileSchema, editsText, "edits.yaml");
  const mutation = edited(readBundledReference(), edits);
  if (mutation.kind === "invalid") throw new Error(`The demo's edits no longer fit the reference. ${mutation.reason}`);
  const paths = new Set(edits.map(({ file }) => file));
  return [...paths].map((path) => writeCommand(path, textOf(mutation.tree, path))).join("\n");
}
