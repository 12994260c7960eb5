/** Checks a review against the spec's clauses, against itself, and against the commands that its session really ran. */
import { z } from "zod";
import { messageOf } from "../errors.ts";
import type { ClauseAccount, Finding, Step } from "../ledger/events.ts";
import { oneLine } from "../text.ts";
import { isTrivialCommand } from "./trivial-command.ts";

export const REVIEW_FILE = "review.json";
/** Anything shorter, such as "ok", is in almost any output. */
const MIN_QUOTE_LENGTH = 4;

const text = z.string().trim().min(1);
const optionalText = z
  .string()
  .nullish()
  .transform((value) => value?.trim() || undefined);

const reviewSchema = z.object({
  clauses: z.array(
    z.object({
      clause: text,
      verdict: z.enum(["held", "broken", "untested"]),
      command: optionalText,
      quote: optionalText,
      reason: optionalText,
    }),
  ),
  findings: z.array(
    z.object({
      severity: z.enum(["high", "medium", "low"]),
      // A criterion, such as F1.AC2, stands for its clause.
      clauses: z.array(text.transform((id) => id.replace(/\.AC\d+$/, ""))).default([]),
      title: text,
      detail: text,
    }),
  ),
});

export interface Review {
  readonly clauses: readonly ClauseAccount[];
  readonly findings: readonly Finding[];
}

export type ReviewAudit =
  | { readonly kind: "sound"; readonly review: Review }
  | { readonly kind: "unsound"; readonly problems: readonly string[] };

/** The review must account for the clauses that it was `asked` to test, and may for any other. */
export function auditReview(
  written: string,
  clauseIds: readonly string[],
  steps: readonly Step[],
  asked: readonly string[] = clauseIds,
): ReviewAudit {
  let json: unknown;
  try {
    json = JSON.parse(written);
  } catch (error) {
    return { kind: "unsound", problems: [`It is not JSON: ${messageOf(error)}.`] };
  }
  const parsed = reviewSchema.safeParse(json);
  if (!parsed.success) {
    return {
      kind: "unsound",
      problems: parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}.`),
    };
  }
  const findings = parsed.data.findings.map((finding) => ({ ...finding, by: "reviewer" as const }));
  const review = { clauses: parsed.data.clauses, findings };
  const ran = commandsIn(steps);
  const problems = [
    ...coverageProblems(review, clauseIds, asked),
    ...review.clauses.flatMap((account) => evidenceProblem(account, ran) ?? []),
    ...contradictions(review),
  ];
  return problems.length > 0 ? { kind: "unsound", problems } : { kind: "sound", review };
}

function coverageProblems(
  { clauses, findings }: Review,
  clauseIds: readonly string[],
  asked: readonly string[],
): string[] {
  const accounted = clauses.map(({ clause }) => clause);
  const named = [...accounted, ...findings.flatMap((finding) => finding.clauses)];
  const faulty = {
    "These clauses have no entry": clauseIds.filter(
      (id) => !accounted.includes(id) && (asked.includes(id) || named.includes(id)),
    ),
    "These have more than one entry": clauseIds.filter((id) => accounted.indexOf(id) !== accounted.lastIndexOf(id)),
    "These are no clauses of the specification": named.filter((id) => !clauseIds.includes(id)),
  };
  return Object.entries(faulty)
    .filter(([, ids]) => ids.length > 0)
    .map(([what, ids]) => `${what}: ${[...new Set(ids)].join(", ")}.`);
}

interface CommandRun {
  readonly command: string;
  readonly output: string;
  readonly trivial: boolean;
}

function commandsIn(steps: readonly Step[]): CommandRun[] {
  return steps
    .filter((step) => step.kind === "command")
    .map(({ command, output }) => ({
      command: collapseSpaces(command),
      output: collapseSpaces(output),
      trivial: isTrivialCommand(command, REVIEW_FILE),
    }));
}

function evidenceProblem(
  { clause, verdict, command, quote, reason }: ClauseAccount,
  ran: readonly CommandRun[],
): string | undefined {
  if (verdict === "untested") return reason ? undefined : `${clause} is untested, with no reason.`;
  if (!command || !quote) return `${clause} is ${verdict}, but lacks a command or a quote.`;
  if (collapseSpaces(quote).length < MIN_QUOTE_LENGTH) return `${clause}: the quote is too short to show anything.`;
  const cited = ran.filter((step) => step.command.includes(collapseSpaces(command)));
  if (cited.length === 0) return `${clause}: the command "${oneLine(command, 100)}" was not run in this session.`;
  const quoted = cited.filter(({ output }) => output.includes(collapseSpaces(quote)));
  if (quoted.length === 0) return `${clause}: "${oneLine(quote, 100)}" is not in what that command printed.`;
  return quoted.every(({ trivial }) => trivial)
    ? `${clause}: that command only prints your own words or the specification's, which is no test.`
    : undefined;
}

function contradictions({ clauses, findings }: Review): string[] {
  return clauses.flatMap(({ clause, verdict }) => {
    const finding = findings.find((each) => each.clauses.includes(clause));
    if (finding && verdict !== "broken")
      return [`${clause} is ${verdict}, yet the finding "${oneLine(finding.title, 100)}" says that it is broken.`];
    return !finding && verdict === "broken" ? [`${clause} is broken, yet no finding names it.`] : [];
  });
}

function collapseSpaces(words: string): string {
  return words.replace(/\s+/g, " ").trim();
}
