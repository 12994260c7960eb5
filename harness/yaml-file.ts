import { readFileSync } from "node:fs";
import { closest, distance } from "fastest-levenshtein";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { codeOf, messageOf, UsageError } from "./errors.ts";
import { decodeText, oneLine } from "./text.ts";

type Path = readonly PropertyKey[];

/** Slips whose cause the YAML parser's own message would hide. */
const MISTAKES: readonly (readonly [RegExp, string])[] = [
  [/^\s*```/, "This is a Markdown fence. Remove it, and the one at the end"],
  [/^\s*\/\//, "A comment starts with #, not //"],
  [/\u00A0/, "This line has a no-break space, as text copied from a web page may. Type a plain space"],
];

/** Reads a file that the user named. */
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

/** Parses YAML, or JSON, which is YAML too. Throws one error that names every problem with its line and key. */
export function parseYaml<T>(schema: z.ZodType<T>, text: string, name: string): T {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true });
  const at = (offset: number): string => `${name}, line ${lines.linePos(offset).line}`;
  const [syntax] = [...document.errors, ...document.warnings];
  if (syntax) {
    const line = text.split("\n")[lines.linePos(syntax.pos[0]).line - 1] ?? "";
    const [, cause = syntax.message] = MISTAKES.find(([pattern]) => pattern.test(line)) ?? [];
    throw new UsageError(`${at(syntax.pos[0])}: ${cause}.`);
  }

  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    throw new UsageError(`${name}: ${messageOf(error)}.`);
  }
  const result = parseWithEmptySections(schema, value);
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap(problemsIn).map(({ path, message }) => {
    return `${at(offsetOf(document, path))}: ${path.length > 0 ? `${keyOf(path)}: ` : ""}${message}`;
  });
  throw new UsageError(problems.join("\n"));
}

/** A section whose every line is commented out is null in YAML, and means an empty section. */
function parseWithEmptySections<T>(schema: z.ZodType<T>, value: unknown): z.ZodSafeParseResult<T> {
  const result = schema.safeParse(value, { error: wordIssue, reportInput: true });
  const empty = result.error?.issues.find(
    (issue) => issue.code === "invalid_type" && issue.input === null && ["object", "record"].includes(issue.expected),
  );
  const key = empty?.path.at(-1);
  if (empty === undefined || typeof key !== "string") return result;
  const parent = empty.path.slice(0, -1).reduce((node, step) => Reflect.get(Object(node), step), value);
  if (Reflect.get(Object(parent), key) !== null) return result;
  Reflect.set(Object(parent), key, {});
  return parseWithEmptySections(schema, value);
}

/** The likeliest intended word, as a sentence to add to an error; empty if none is near. */
export function didYouMean(word: string, known: readonly string[]): string {
  const guess = known.length > 0 ? closest(word.toLowerCase(), [...known]) : undefined;
  const near = guess !== undefined && distance(word.toLowerCase(), guess) <= Math.max(2, word.length / 3);
  return near ? ` Did you mean "${guess}"?` : "";
}

function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type") {
    if (issue.input === undefined) return "is missing";
    const kinds: Record<string, string> = {
      object: "keys and values",
      array: "a list",
      string: "text",
      int: "a whole number",
    };
    return `must be ${kinds[issue.expected] ?? `a ${issue.expected}`}, not ${described(issue.input)}`;
  }
  if (issue.code === "invalid_value") return `must be ${issue.values.join(" or ")}, not ${described(issue.input)}`;
  if (issue.code !== "unrecognized_keys") return undefined;
  const known = Object.keys((issue.inst as Partial<z.ZodObject> | undefined)?.shape ?? {});
  // One line for each key, taken apart again in `problemsIn`.
  return issue.keys
    .map((key) => `unknown key.${didYouMean(key, known) || ` The keys here are ${known.join(", ")}.`}`)
    .join("\n");
}

function described(value: unknown): string {
  if (value === null) return "empty";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "keys and values";
  return typeof value === "string" ? JSON.stringify(oneLine(value, 60)) : String(value);
}

function problemsIn(issue: z.core.$ZodIssue): { path: Path; message: string }[] {
  if (issue.code !== "unrecognized_keys") return [issue];
  const messages = issue.message.split("\n");
  return issue.keys.map((key, index) => ({ path: [...issue.path, key], message: messages[index] ?? "unknown key." }));
}

function keyOf(path: Path): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${String(step)}`))
    .join("");
}

/** Where the key is written, or else the nearest key above it. */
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
