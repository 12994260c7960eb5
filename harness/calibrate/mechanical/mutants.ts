/** Lists the small changes that Stryker's instrumenter makes to the bundled reference. */
import { Instrumenter } from "@stryker-mutator/instrumenter";
import { fileIn, type Tree } from "../../ledger/tree.ts";
import { bundledReference } from "../virtual/core.ts";

export interface MechanicalMutant {
  /** The place and the kind of the change, as in `src/core/zone.ts:41:9 EqualityOperator`. Changes may share one. */
  readonly place: string;
  readonly file: string;
  readonly before: string;
  readonly after: string;
  /** The whole reference with this one change. */
  readonly tree: Tree;
}

/** The replacement may bind less tightly than what it replaces, as when `a && b` in `a && b && c` becomes `a || b`. */
const NEEDS_BRACKETS = ["LogicalOperator", "BooleanLiteral", "MethodExpression"];

const SILENT_LOGGER = { debug() {}, info() {}, warn() {}, isDebugEnabled: () => false };

/** Every mutant of the files whose paths begin with `prefix`, such as `src/core/`, always in the same order. */
export async function listMechanicalMutants(
  prefix: string,
  reference = bundledReference(),
): Promise<MechanicalMutant[]> {
  const textOf = (file: string): string => String(fileIn(reference, file));
  const names = [...reference.keys()].filter((path) => path.startsWith(prefix) && path.endsWith(".ts")).sort();
  const instrumenter = new Instrumenter(SILENT_LOGGER as unknown as ConstructorParameters<typeof Instrumenter>[0]);
  const { mutants } = await instrumenter.instrument(
    names.map((name) => ({ name, content: textOf(name), mutate: true })),
    { plugins: null, excludedMutations: [], ignorers: [] },
  );
  return mutants.map(({ fileName: file, location: { start, end }, mutatorName, replacement }) => {
    const text = textOf(file);
    const [from, to] = [offsetOf(start, text), offsetOf(end, text)];
    const inserted = NEEDS_BRACKETS.includes(mutatorName) ? `(${replacement})` : replacement;
    return {
      place: `${file}:${start.line + 1}:${start.column + 1} ${mutatorName}`,
      file,
      before: text.slice(from, to),
      after: replacement,
      tree: withFile(reference, file, text.slice(0, from) + inserted + text.slice(to)),
    };
  });
}

function withFile(tree: Tree, file: string, text: string): Tree {
  const entry = tree.get(file);
  if (entry?.kind !== "file") throw new Error(`The reference has no file ${file}.`);
  return new Map(tree).set(file, { ...entry, content: Buffer.from(text) });
}

/** Stryker counts lines and columns from 0. */
function offsetOf({ line, column }: { line: number; column: number }, text: string): number {
  return text.split("\n", line).reduce((offset, { length }) => offset + length + 1, column);
}
