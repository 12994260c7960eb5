import type { Calibration } from "../../calibrate/calibrate.ts";
import type { CheckResult } from "../../calibrate/check-result.ts";
import {
  type CalibrationStatus,
  catchersOf,
  checksWith,
  type MutantResult,
  outcomeOf,
  scoreOf,
} from "../../calibrate/findings.ts";
import type { Matrix } from "../../calibrate/matrix.ts";
import { ENOUGH_SEALED } from "../../calibrate/sealed.ts";
import { shortDigest } from "../../ledger/digest.ts";
import type { Digest } from "../../ledger/events.ts";
import type { SandboxKind } from "../../sandbox/sandbox.ts";
import { duration, oneLine, plural } from "../../text.ts";
import { lines, paragraphs, table } from "./layout.ts";

export interface CalibrationReport extends Calibration {
  readonly status: CalibrationStatus;
  readonly partial: boolean;
  /** Set with `--sealed`: the sealed mutants that were left out. */
  readonly spent: readonly string[] | undefined;
  readonly checksDigest: Digest;
  readonly sandbox: SandboxKind;
  /** Whether the legal variants apply to this suite, but the sandbox could not run them. */
  readonly lacksVariants: boolean;
  /** How many results came from earlier calibrations. */
  readonly reused: number;
  /** Why results could not be kept for later calibrations, if they could not. */
  readonly storeFault: string | undefined;
  /** A warning for each of the calibration's files that could not be written. */
  readonly writeWarnings: readonly string[];
  readonly seconds: number;
}

export function calibrationJson(report: CalibrationReport): Record<string, unknown> & { warnings: string[] } {
  const { status, partial, visible, sealed, reference, controls, checksDigest, sandbox, seconds } = report;
  return {
    ok: status === "proven",
    visible: scoreOf(visible),
    sealed: sealed ? { ...scoreOf(sealed), spent: report.spent, survivors: survivorsOf(sealed) } : null,
    standing: status,
    partial,
    checksDigest,
    sandbox,
    seconds,
    reused: report.reused,
    reference: passCount(reference),
    corpus: passCount(report.corpus),
    variants: report.variants.map(({ name, results }) => ({
      name,
      ...passCount(results),
      failing: results.filter(({ result }) => result !== "pass"),
    })),
    controls: controls.map(({ name, results }) => ({
      name,
      total: results.length,
      passing: checksWith("pass", results),
    })),
    mutants: visible.map((mutantResult) => ({
      id: mutantResult.mutant.id,
      clauses: mutantResult.mutant.clauses,
      outcome: outcomeOf(mutantResult),
      targets: mutantResult.results.filter(({ check }) => mutantResult.mutant.targets.includes(check)),
    })),
    leftOut: report.leftOut,
    matrix: report.matrix ?? null,
    problems: report.problems,
    warnings: warningsOf(report),
  };
}

export function calibrationText(report: CalibrationReport): string {
  const { problems, matrix, variants, visible, sealed, reused } = report;
  const passing = variants.filter(({ results }) => results.every(({ result }) => result === "pass"));
  const survivors = survivorsOf(sealed ?? []);
  return paragraphs(
    matrix && matrixText(matrix),
    problems.map(({ kind, text }) => `${kind === "failed" ? "✗" : "?"} ${oneLine(text, 400)}`).join("\n"),
    lines(
      variants.length > 0 && `Legal variants: ${passing.length} of ${variants.length} pass.`,
      `Visible mutants: ${scoreText(visible)}.`,
      `Sealed mutants: ${sealed ? scoreText(sealed) : withheld(report)}.`,
      survivors.length > 0 && `Sealed survivors: ${survivors.join(", ")}.`,
      reused > 0 && `Reused ${plural(reused, "result")} of earlier calibrations; --fresh plays everything again.`,
      ...warningsOf(report).map((warning) => `! ${warning}`),
      verdictText(report),
    ),
  );
}

function passCount(results: readonly CheckResult[]): { total: number; passed: number } {
  return { total: results.length, passed: checksWith("pass", results).length };
}

function survivorsOf(all: readonly MutantResult[]): string[] {
  return all.filter((mutantResult) => outcomeOf(mutantResult) === "survived").map(({ mutant }) => mutant.id);
}

function scoreText(all: readonly MutantResult[]): string {
  const { total, caught, invalid, undecided } = scoreOf(all);
  return `${caught} of ${total} caught, ${invalid} invalid${undecided > 0 ? `, ${undecided} undecided` : ""}`;
}

function withheld({ spent }: CalibrationReport): string {
  return spent ? "withheld until everything else is proven" : "withheld; --sealed scores them";
}

function warningsOf(report: CalibrationReport): string[] {
  const { visible, sealed, spent = [], leftOut, storeFault, writeWarnings, sandbox } = report;
  const missed = visible.flatMap((mutantResult) => {
    const { id, targets } = mutantResult.mutant;
    const catchers = catchersOf(mutantResult);
    const others = catchers.length > 0 ? targets.filter((target) => !catchers.includes(target)) : [];
    return others.map((target) => `${id} is caught, but not by its target ${target}.`);
  });
  const searched = visible.flatMap(({ mutant: { id, tryFirst }, results }) =>
    results
      .filter(({ result, scenario }) => result === "catch" && scenario !== undefined && scenario !== tryFirst)
      .map(({ scenario }) => `Give ${id} \`tryFirst: ${scenario}\`, so that no other scenario is played on it.`),
  );
  return [
    ...missed,
    ...searched,
    leftOut.length > 0 &&
      `The corpus is not played with this spec and these checks, so nothing catches: ${leftOut.join(", ")}.`,
    spent.length > 0 && `These sealed mutants are spent, and were not scored: ${spent.join(", ")}.`,
    sealed &&
      sealed.length < ENOUGH_SEALED &&
      `Fewer than ${ENOUGH_SEALED} sealed mutants are unspent. Write new ones.`,
    sandbox === "local" && "It ran in the local sandbox, with no isolation.",
    report.lacksVariants && "The legal variants were not played, because they need the sandbox image.",
    storeFault !== undefined && `The results cannot be kept for the next calibration: ${storeFault}.`,
    ...writeWarnings,
  ].filter((warning) => typeof warning === "string");
}

function verdictText({ status, partial, problems, checksDigest, seconds }: CalibrationReport): string {
  const checks = `the checks ${shortDigest(checksDigest)}`;
  const took = `(${duration(seconds)})`;
  if (status === "failed")
    return `✗ Calibration of ${checks} fails, with ${plural(problems.length, "problem")} ${took}.`;
  if (status === "undecided") return `? Calibration of ${checks} gives no answer ${took}.`;
  if (partial) return `✓ These mutants are caught ${took}. Only some were tried, so nothing is recorded.`;
  return `✓ Each of ${checks} passes the reference, fails the controls and catches a mutant ${took}.`;
}

function matrixText({ rows, nothingOfTheirOwn }: Matrix): string {
  const body = rows.flatMap(({ mutant, targets, collateral, undecided }) => {
    const cells = [
      ...targets.map((check) => ["target", check]),
      ...collateral.map((check) => ["collateral", check]),
      ...undecided.map((check) => ["undecided", check]),
    ];
    return (cells.length > 0 ? cells : [["none", ""]]).map((cell, index) => [index === 0 ? mutant : "", ...cell]);
  });
  return paragraphs(
    table([["Mutant", "Failure", "Check"], ...body]),
    nothingOfTheirOwn.length === 0
      ? "Every check catches a mutant that no other catches."
      : `These checks catch nothing of their own:\n${nothingOfTheirOwn.map((id) => `  ${id}`).join("\n")}`,
  );
}
