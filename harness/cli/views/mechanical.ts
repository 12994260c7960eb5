import type { MechanicalMutant } from "../../calibrate/mechanical/mutants.ts";
import type { MechanicalFindings } from "../../calibrate/mechanical/score.ts";
import { shortDigest } from "../../ledger/digest.ts";
import type { Digest } from "../../ledger/events.ts";
import type { SandboxKind } from "../../sandbox/sandbox.ts";
import { duration, oneLine, plural } from "../../text.ts";
import { lines, paragraphs } from "./layout.ts";

interface MechanicalReport extends MechanicalFindings {
  readonly seed: number;
  readonly checksDigest: Digest;
  readonly sandbox: SandboxKind;
  readonly seconds: number;
}

type Drawn = MechanicalFindings["drawn"][number];

function outcomeOf({ result, grade }: Drawn): string {
  return grade?.outcome ?? result.kind;
}

function scoreOf({ drawn }: MechanicalFindings) {
  const having = (...outcomes: string[]): Drawn[] => drawn.filter((each) => outcomes.includes(outcomeOf(each)));
  const graded = having("caught", "survived", "undecided");
  return {
    total: graded.length,
    caught: having("caught").length,
    equivalent: having("equivalent").length,
    invalid: having("invalid").length,
    undecided: having("undecided").length,
    crashing: graded.filter(({ result }) => result.kind === "faulty" && result.clauses.length === 0).length,
  };
}

export function isAnswered(findings: MechanicalFindings): boolean {
  const { total, undecided } = scoreOf(findings);
  return total > 0 && undecided === 0;
}

export function mechanicalJson(report: MechanicalReport): object {
  const { drawn, ...facts } = report;
  return { ok: isAnswered(report), mechanical: scoreOf(report), ...facts, mutants: drawn.map(mutantJson) };
}

function mutantJson(each: Drawn): object {
  const { mutant, result, grade } = each;
  return {
    place: mutant.place,
    before: mutant.before,
    after: mutant.after,
    ...(result.kind === "faulty" && {
      fault: { scenario: result.check.id, clauses: result.clauses, reason: result.reason },
    }),
    ...(result.kind === "equivalent" && { differsIn: result.differsIn ?? null }),
    ...(result.kind === "invalid" && { reason: result.reason }),
    ...grade,
    outcome: outcomeOf(each),
  };
}

export function mechanicalText(report: MechanicalReport): string {
  const { drawn, scenarios, unfair, population, unsiftable, seed, checksDigest, sandbox, seconds } = report;
  const { total, caught, equivalent, invalid, undecided, crashing } = scoreOf(report);
  const list = (title: string, isListed: (each: Drawn) => boolean): string | false => {
    const listed = drawn.filter(isListed).toSorted((a, b) => byPlace(a.mutant, b.mutant));
    return listed.length > 0 && lines(title, ...listed.map(mutantText));
  };
  const isLeftOut = ({ result }: Drawn, differs: boolean): boolean =>
    result.kind === "equivalent" && (result.differsIn !== undefined) === differs;
  return paragraphs(
    list(`Left out, because they do just what the reference does in ${plural(scenarios, "scenario")}:`, (each) =>
      isLeftOut(each, false),
    ),
    list("Left out, because they act differently, but the spec model allows it:", (each) => isLeftOut(each, true)),
    list("Invalid:", (each) => outcomeOf(each) === "invalid"),
    list("Undecided:", (each) => outcomeOf(each) === "undecided"),
    list("Faulty, but not caught:", (each) => outcomeOf(each) === "survived"),
    lines(
      `The seed ${seed} drew ${drawn.length} of ${plural(population, "mutant")}: ${equivalent} left out, ` +
        `${invalid} invalid and ${total} faulty, of which ${crashing} crash or hang.`,
      `Another ${unsiftable} are in the reference's code for files, sockets and signals, and are never drawn.`,
      unfair.length > 0 && `! The reference itself fails these scenarios in virtual time: ${unfair.join(", ")}.`,
      sandbox === "local" && "! It ran in the local sandbox, with no isolation.",
      `${isAnswered(report) ? "✓" : "?"} The checks ${shortDigest(checksDigest)} catch ${caught} of ` +
        `${plural(total, "mechanical mutant")}${undecided > 0 ? `, with ${undecided} undecided` : ""} (${duration(seconds)}).`,
    ),
  );
}

function byPlace(a: MechanicalMutant, b: MechanicalMutant): number {
  return a.place.localeCompare(b.place, "en", { numeric: true });
}

function mutantText({ mutant, result, grade }: Drawn): string {
  const note = grade?.reason ?? (result.kind === "equivalent" ? undefined : result.reason);
  return lines(
    `  ${mutant.place}: ${oneLine(mutant.before, 60)} → ${oneLine(mutant.after, 60)}`,
    note !== undefined && `    ${oneLine(note, 200)}`,
  );
}
