import { readFileSync } from "node:fs";
import { distance } from "fastest-levenshtein";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, type Pair, parseDocument, visit } from "yaml";
import { z } from "zod";
import { codeOf, messageOf, UsageError } from "./errors.ts";
import { decodeText, oneLine } from "./text.ts";

type Path = readonly PropertyKey[];
type Problem = { path: Path; message: string };
type LocatedProblem = { offset: number; message: string };

/** Marks the issue of a union that has no message of its own, so that `problemsIn` looks into its alternatives. */
const NO_ALTERNATIVE = "matches none of the forms that are allowed here";

/** Reads a file that the user named. Throws a `UsageError` that says why if it cannot be read. */
export function readUserFile(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const causes: Record<string, string> = { ENOENT: "does not exist", EISDIR: "is a folder, not a file" };
    throw new UsageError(`${path} ${causes[codeOf(error) ?? ""] ?? `cannot be read: ${messageOf(error)}`}.`);
  }
}

export function readYamlFile<T>(schema: z.ZodType<T>, path: string): T {
  return parseYaml(schema, decodeText(readUserFile(path), path), path);
}

/** A YAML file that is not what its schema asks for. */
export class YamlError extends UsageError {
  /** One line for each, with the file's name, the line and the key. */
  readonly problems: readonly string[];

  constructor(problems: readonly string[]) {
    super(problems.join("\n"));
    this.problems = problems;
  }
}

/**
 * Parses YAML, or JSON, which is YAML too. Throws a `YamlError` that names every problem with its line and key.
 * `adjust` may change the document before the schema judges it.
 */
export function parseYaml<T>(
  schema: z.ZodType<T>,
  text: string,
  name: string,
  adjust?: (document: Document) => void,
): T {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true, logLevel: "error" });
  const errorOf = (problems: readonly LocatedProblem[]): YamlError =>
    new YamlError(problems.map(({ offset, message }) => `${name}, line ${lines.linePos(offset).line}: ${message}`));
  const [syntax] = [...document.errors, ...document.warnings];
  if (syntax) {
    const [offset] = syntax.pos;
    const line = text.split("\n")[lines.linePos(offset).line - 1] ?? "";
    throw errorOf([{ offset, message: `${syntax.message}. The line reads: ${withBlanksNamed(line)}` }]);
  }
  const flaws = [...strayKeysIn(document), ...endlessAliasesIn(document)];
  if (flaws.length > 0) throw errorOf(flaws);

  adjust?.(document);
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    throw new YamlError([`${name}: ${messageOf(error)}.`]);
  }
  const shape = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  const result = schema.safeParse(withEmptySections(value, shape), { error: wordIssue, reportInput: true });
  if (result.success) return result.data;
  const problems = result.error.issues
    .flatMap(problemsIn)
    .map(({ path, message }) => ({
      offset: offsetOf(document, path),
      message: path.length > 0 ? `${withBlanksNamed(z.core.toDotPath(path))}: ${message}` : message,
    }))
    .sort((a, b) => a.offset - b.offset);
  throw errorOf(problems);
}

/** Judges a part of a file by a schema of its own. The problems are worded as those of `parseYaml` are. */
export function parsePart<T>(schema: z.ZodType<T>, value: unknown): { data: T | undefined; problems: Problem[] } {
  const { data, error } = schema.safeParse(value, { error: wordIssue, reportInput: true });
  return { data, problems: error?.issues.flatMap(problemsIn) ?? [] };
}

/** Finds each word inside `{ }` that YAML took for a key without a value, and explains how it came to be one. */
function strayKeysIn(document: Document): LocatedProblem[] {
  const strays: LocatedProblem[] = [];
  visit(document, {
    Map(_, { items }) {
      for (const [index, { key, value }] of items.entries()) {
        if (value !== null || !isScalar(key)) continue;
        const before = items[index - 1];
        if (before?.value === null) continue;
        strays.push({ offset: key.range?.[0] ?? 0, message: strayKeyCause(oneLine(key.source ?? "", 60), before) });
      }
    },
  });
  return strays;
}

/** Finds each alias that makes a value hold itself, which a recursive schema would follow for ever. */
function endlessAliasesIn(document: Document): LocatedProblem[] {
  const endless: LocatedProblem[] = [];
  visit(document, {
    Alias(_, alias, path) {
      const { source, range } = alias;
      if (!path.some((outer) => isNode(outer) && outer.anchor === source && outer === alias.resolve(document))) return;
      endless.push({ offset: range?.[0] ?? 0, message: `*${source} stands inside the value that it names.` });
    },
  });
  return endless;
}

function strayKeyCause(stray: string, before: Pair | undefined): string {
  if (/^[a-z]\w*:/i.test(stray)) return `"${stray}" needs a space after its colon.`;
  if (!isScalar(before?.value)) return `"${stray}" has no value.`;
  const first = oneLine(before.value.source ?? "", 60);
  const decimal = /\d$/.test(first) && /^\d/.test(stray);
  const advice = decimal ? `Write ${first}.${stray}` : "Put a list in [ ], and text with a comma in quotes";
  return `${before.key}: a comma ends a value inside { }, so "${stray}" is cut off from "${first}". ${advice}.`;
}

/** Shows each tab, no-break space or other blank that looks like a plain space as its code point. */
function withBlanksNamed(line: string): string {
  const named = (blank: string): string => `<U+${blank.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  return oneLine(line.replace(/[^\S ]/g, named), 100);
}

/** Puts `{}` for each null where `shape` has a section. YAML gives null when all of a section's lines are commented out. */
function withEmptySections(value: unknown, shape: z.core.JSONSchema._JSONSchema | undefined): unknown {
  if (typeof shape !== "object" || shape.type !== "object") return value;
  if (value === null) return {};
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      key,
      withEmptySections(inner, shape.properties?.[key] ?? shape.additionalProperties),
    ]),
  );
}

/** Returns a sentence that suggests the nearest known word, to add to an error. It is empty if no word is near. */
export function didYouMean(word: string, known: readonly string[]): string {
  const distanceTo = (other: string): number => distance(word.toLowerCase(), other.toLowerCase());
  const [guess] = known.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  return guess !== undefined && distanceTo(guess) <= Math.max(2, word.length / 3) ? ` Did you mean "${guess}"?` : "";
}

function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type") {
    const kinds: Record<string, string> = {
      object: "keys and values",
      array: "a list",
      string: "text",
      int: "a whole number",
    };
    const expected = `must be ${kinds[issue.expected] ?? `a ${issue.expected}`}`;
    return issue.input === null ? expected : `${expected}, not ${described(issue.input)}`;
  }
  if (issue.code === "invalid_union" && issue.errors.length > 0) return NO_ALTERNATIVE;
  if (issue.code === "invalid_value") return `must be ${issue.values.join(" or ")}, not ${described(issue.input)}`;
  if (issue.code !== "unrecognized_keys") return undefined;
  const known = Object.keys((issue.inst as Partial<z.ZodObject> | undefined)?.shape ?? {});
  // The message has one line for each key, which `problemsIn` splits again.
  return issue.keys
    .map((key) => `unknown key.${didYouMean(key, known) || ` The keys here are ${known.join(", ")}.`}`)
    .join("\n");
}

function described(value: unknown): string {
  if (value === null) return "empty";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "keys and values";
  return typeof value === "string" ? JSON.stringify(withBlanksNamed(value)) : String(value);
}

function problemsIn(issue: z.core.$ZodIssue): Problem[] {
  const { path } = issue;
  if (issue.code === "invalid_type" && issue.input === undefined) return [{ path, message: "is missing" }];
  if (issue.code === "invalid_type" && issue.input === null) {
    return [{ path, message: `has no value, and ${issue.message}` }];
  }
  if (issue.code === "unrecognized_keys") {
    const messages = issue.message.split("\n");
    return issue.keys.map((key, index) => ({ path: [...path, key], message: messages[index] ?? "unknown key." }));
  }
  if (issue.code !== "invalid_union" || issue.message !== NO_ALTERNATIVE) return [issue];
  // Of the alternatives of the right type, the one with the fewest problems is what the writer most likely meant.
  const ofRightType = issue.errors.filter(([first]) => first?.code !== "invalid_type" || first.path.length > 0);
  const [nearest] = (ofRightType.length > 0 ? ofRightType : issue.errors)
    .map((issues) => issues.flatMap(problemsIn))
    .sort((a, b) => a.length - b.length);
  return nearest?.map((problem) => ({ ...problem, path: [...path, ...problem.path] })) ?? [issue];
}

/** Returns the offset at which the key is written, or else that of the nearest key above it. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const written = pair?.key ?? node;
    if (isNode(written) && written.range) offset = written.range[0];
  }
  return offset;
}
