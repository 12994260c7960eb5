/**
 * Gives each check a digest of its own, which changes with whatever can change how that check behaves, and not with the
 * checks beside it. Where that cannot be told apart, the digest covers more: a needless run costs only time.
 */
import { createRequire } from "node:module";
import { inspect, isDeepStrictEqual } from "node:util";
import { compileFunction } from "node:vm";
import * as api from "../../checking/api.ts";
import type { Check } from "../../checking/check.ts";
import { API_NAME } from "../../checking/load.ts";
import type { Suite } from "../../grade/suite.ts";
import { digestOf } from "../../ledger/digest.ts";
import type { Digest } from "../../ledger/events.ts";
import { API_VARIABLE, type Statement, statementsIn } from "./statements.ts";

/** Code with one of these names can read what no digest covers, such as a file or the environment. */
const WAYS_OUT = ["require", "process", "globalThis", "global", "eval", "Function", "fetch"];

type Variables = Readonly<Record<string, unknown>>;

/** A statement, and what was seen when it ran. */
interface LoadedStatement extends Statement {
  /** Itself, and the declarations of all that it uses, directly or not. */
  readonly uses: ReadonlySet<Statement>;
  readonly checkIds: readonly string[];
  /** The values that it could reach, as they were before it ran. */
  readonly inputs: string;
}

/** Returns the digests of the checks and the corpus. A check that can read files or the environment gets none. */
export async function digestEachCheck(
  suite: Pick<Suite, "checksFolder" | "checks" | "corpus">,
): Promise<Map<Check, Digest>> {
  const { statements, variables } = load(await statementsIn(suite.checksFolder));
  const stateful = statements.filter((statement) => holdsState(statement, statements, variables));
  const sharersOfState = stateful.map(({ declares }) =>
    statements.filter(({ uses }) => [...uses].some((used) => used.declares.some((name) => declares.includes(name)))),
  );
  // A statement that declares neither a name nor a check is there for its effects, which any check may feel.
  const effects = statements.filter(({ isDeclaration, checkIds }) => !isDeclaration && checkIds.length === 0);
  const needsOf = (statement: LoadedStatement): LoadedStatement[] => [
    ...declarationsFor(statement, statements),
    ...(sharersOfState[stateful.indexOf(statement)] ?? []),
  ];

  const digests = new Map(suite.corpus.map((scenario) => [scenario, digestOf(textOf(scenario))]));
  for (const check of suite.checks) {
    const own = statements.find(({ checkIds }) => checkIds.includes(check.id));
    const needed = reachable(own ? [own, ...effects] : [], needsOf);
    const parts = statements.filter((statement) => needed.has(statement));
    if (!own || parts.some(({ mentions }) => WAYS_OUT.some((name) => mentions.has(name)))) continue;
    // The values show what loading did to a shared object, by whatever route.
    const code = parts.map(({ code, inputs }) => [code, inputs]);
    digests.set(check, digestOf(JSON.stringify([textOf(check), code, valuesOf(parts, variables)])));
  }
  return digests;
}

/** Runs the statements one at a time, and returns the top-level variables as the last one leaves them. */
function load(all: readonly Statement[]): { statements: LoadedStatement[]; variables: Variables } {
  const ids: string[] = [];
  const check = (...args: Parameters<typeof api.check>): Check => {
    ids.push(args[0]);
    return api.check(...args);
  };
  const watchedApi = { ...api, check };
  const builtIn = createRequire(import.meta.url);
  const require = (name: string): unknown => (name === API_NAME ? watchedApi : builtIn(name));
  const pause = `;yield {${all.flatMap(({ declares }) => declares).join()}};`;
  const program = `return (function* () {${pause}${all.map(({ code }) => code + pause).join("")}})()`;
  const steps: Iterator<Variables> = compileFunction(program, [API_VARIABLE, "require"])(watchedApi, require);

  let variables: Variables = steps.next().value;
  const statements = all.map((statement) => {
    const uses = reachable([statement], (used) => declarationsFor(used, all));
    const inputs = valuesOf([...uses], variables);
    variables = steps.next().value;
    return { ...statement, uses, inputs, checkIds: ids.splice(0) };
  });
  return { statements, variables };
}

/**
 * Whether a declaration has state that its value does not show: the inside of a closure or an instance, or a change
 * that some check makes while it runs. Whoever uses such state depends on all its other users.
 */
function holdsState({ declares, isFunction }: Statement, all: readonly Statement[], variables: Variables): boolean {
  return declares.some(
    (name) => all.some(({ changes }) => changes.has(name)) || !(isFunction || isPlainData(variables[name])),
  );
}

function isPlainData(value: unknown): boolean {
  try {
    return isDeepStrictEqual(structuredClone(value), value);
  } catch {
    return false; // It holds a function.
  }
}

function declarationsFor<T extends Statement>({ mentions }: Statement, all: readonly T[]): T[] {
  return all.filter(({ declares }) => declares.some((name) => mentions.has(name)));
}

function reachable<T>(starts: readonly T[], nextOf: (item: T) => readonly T[]): Set<T> {
  const reached = new Set(starts);
  for (const item of reached) for (const next of nextOf(item)) reached.add(next);
  return reached;
}

function valuesOf(statements: readonly Statement[], variables: Variables): Digest {
  return digestOf(textOf(statements.flatMap(({ declares }) => declares.map((name) => variables[name]))));
}

function textOf(value: unknown): string {
  return inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null, customInspect: false });
}
