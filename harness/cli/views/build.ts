import type { LedgerEntry } from "../../ledger/chain.ts";
import { shortDigest } from "../../ledger/digest.ts";
import type { Digest, Finding, LoopEnding, Origin } from "../../ledger/events.ts";
import type { GradeRecord } from "../../ledger/grade-record.ts";
import { creationOf, currentTree, endingOf, eventsOf, gradesOf, leftOutOf } from "../../ledger/history.ts";
import { isLoss, leftOutText } from "../../ledger/left-out.ts";
import { briefOf, briefText } from "../../ledger/mend-brief.ts";
import { costLine, sessionsOf, spendText, spendUsd } from "../../ledger/sessions.ts";
import { isResumable } from "../../ledger/state.ts";
import { treeDigest } from "../../ledger/tree.ts";
import { explorationsOf, shrunkFailuresIn } from "../../report/scenario-checks.ts";
import type { Money } from "../../report/totals.ts";
import { moneyText } from "../../report/words.ts";
import { gradeOfTree } from "../../standing/grades.ts";
import { type Standing, standingOf } from "../../standing/standing.ts";
import { oneLine, plural } from "../../text.ts";
import { checksText, gradeJson, gradeText } from "./grade.ts";
import { lines, paragraphs, table } from "./layout.ts";
import { setAsideText, standingText } from "./standing.ts";

const ENDINGS: Record<LoopEnding, string> = {
  clean: "The last review has no high finding.",
  "fix-changed-nothing": "High findings remain: the fixer changed nothing.",
  "out-of-rounds": "The rounds ran out with no clean review.",
  broken: "A session broke its sandbox.",
  refused: "Preflight found that the sandbox is not isolated, so no model was called.",
  limit: "A limit stopped it.",
  "gave-up": "The model gave no usable answer.",
  fault: "The environment failed.",
  interrupted: "It was interrupted.",
};

function gradeOf(entries: readonly LedgerEntry[], tree: Digest | undefined): GradeRecord | undefined {
  return (
    gradeOfTree(entries, tree) ??
    gradesOf(entries).findLast((grade) => grade.tree === tree && grade.explored === undefined)
  );
}

export function buildJson(
  entries: readonly LedgerEntry[],
  tree: Digest | undefined = currentTree(entries),
  standing: Standing = standingOf({ id: creationOf(entries).id, entries }),
): object {
  const { id, episode, scripted, origin, setup, harness, at } = creationOf(entries);
  const grade = gradeOf(entries, tree);
  return {
    id,
    episode,
    state: standing.state,
    features: standing.features,
    blockers: standing.blockers.map(({ kind, build, text }) => ({ kind, build, text })),
    scripted,
    assisted: origin.kind === "from" && origin.note !== undefined,
    mendOf: origin.kind === "from" && origin.mend ? origin.build : null,
    created: at,
    origin,
    setup: setup ?? null,
    harness,
    tree: tree ?? null,
    leftOut: leftOutOf(entries, tree),
    ending: endingOf(entries)?.ending ?? null,
    costUsd: spendUsd(entries),
    sessions: sessionsOf(entries).map((session) => ({ ...session, costUsd: session.scripted ? 0 : session.costUsd })),
    rounds: eventsOf(entries, "round.reviewed").map(({ round, tree, findings }) => ({ round, tree, findings })),
    grade: grade ? gradeJson(id, grade) : null,
    explored: explorationsOf(entries, tree).map((each) => gradeJson(id, each)),
  };
}

export function buildText(
  entries: readonly LedgerEntry[],
  tree: Digest | undefined,
  standing: Standing,
  whole?: Money,
): string {
  const { id, episode, scripted, origin, setup, at } = creationOf(entries);
  const requests = eventsOf(entries, "request.judged").filter(({ source }) => source !== "preflight");
  const facts = [
    ["state", standing.state],
    ["features", standing.features.join(", ") || "none, only the core"],
    ["episode", episode],
    ["created", at],
    ["origin", originText(origin)],
    ...(origin.kind === "from" && origin.mend ? [["told", briefText(origin.mend)]] : []),
    ...(setup ? [["agent", `${setup.agent}, with ${[...new Set(Object.values(setup.models))].join(", ")}`]] : []),
    ...(setup ? [["kit", setup.kit ? shortDigest(setup.kit) : "none"]] : []),
    ["source", tree ? shortDigest(tree) : "none yet"],
    [
      "requests",
      `${requests.length} through the gateway, ${requests.filter(({ allowed }) => !allowed).length} refused`,
    ],
    ["cost", scripted ? "scripted, nothing spent" : spendText(entries)],
    ...(whole && briefOf(entries) ? [["whole cost", `${moneyText(whole)}, with the builds that it mends`]] : []),
  ];
  const leftOut = leftOutOf(entries, tree);
  const sessions = sessionsOf(entries).map((session) => `  ${costLine(session)}`);
  const grade = gradeOf(entries, tree);
  const isOwnSource = tree !== undefined && tree === currentTree(entries);
  return paragraphs(
    `Build ${id}${scripted ? " (scripted)" : ""}\n${table(facts, "  ")}`,
    leftOut.length > 0 && `Left out of the source\n${leftOutText(leftOut)}`,
    sessions.length > 0 && ["Sessions", ...sessions].join("\n"),
    ...eventsOf(entries, "round.reviewed").map(({ round, findings }) =>
      [`Round ${round}: ${plural(findings.length, "finding")}`, ...findings.map(findingText)].join("\n"),
    ),
    setup !== undefined && endingText(entries),
    grade && gradeText(id, grade, isOwnSource && standing.blockers.length > 0),
    isOwnSource && exploredText(id, explorationsOf(entries, tree), grade),
    isOwnSource && setAsideText(standing),
    isOwnSource && standingText(id, standing),
  );
}

/** Leaves out a failure that `grade` has too, since that is told already. */
function exploredText(build: string, explorations: readonly GradeRecord[], grade?: GradeRecord): string | false {
  const told = shrunkFailuresIn(grade ? [grade] : []).map(({ id }) => id);
  const failures = shrunkFailuresIn(explorations).filter(({ id }) => !told.includes(id));
  const [first] = failures;
  if (!first) return false;
  return lines("Found by explore", checksText(failures), `The evidence: harness show ${build} ${first.id}`);
}

export function endingText(entries: readonly LedgerEntry[]): string {
  const { id } = creationOf(entries);
  const end = endingOf(entries);
  const what = end
    ? [ENDINGS[end.ending], end.detail].filter(Boolean).join("\n  ")
    : "The loop is running, or was killed.";
  if (end?.ending === "clean") return `✓ ${id}: ${what}`;
  if (!isResumable(end?.ending)) return `✗ ${id}: ${what}`;
  const next = end?.ending === "limit" ? "To go on, raise that limit, then" : "To go on";
  return `${end?.ending === "refused" ? "✗" : "?"} ${id}: ${what}\n  ${keptText(entries)}\n  ${next}: harness build --resume ${id}`;
}

/** Says how much of a stopped build's work is in its record. */
function keptText(entries: readonly LedgerEntry[]): string {
  const tree = currentTree(entries);
  if (tree === undefined || tree === treeDigest(new Map())) return "It has no source yet.";
  const writer = eventsOf(entries, "session.started").findLast(({ role }) => role === "builder" || role === "fixer");
  const ending = eventsOf(entries, "session.finished").find(({ session }) => session === writer?.session);
  const kept =
    writer && !ending?.tree ? "The work is kept up to the last turn that was saved" : "The work so far is kept";
  const losses = leftOutOf(entries, tree).filter(isLoss);
  return losses.length > 0 ? `${kept}, except for:\n${leftOutText(losses).replace(/^/gm, "  ")}` : `${kept}.`;
}

function findingText({ severity, clauses, title }: Finding): string {
  return `  ${severity.padEnd(6)}  ${clauses.length > 0 ? `${oneLine(clauses.join(", "), 40)}: ` : ""}${oneLine(title, 200)}`;
}

function originText(origin: Origin): string {
  switch (origin.kind) {
    case "scratch":
      return "the spec alone";
    case "from":
      return `${origin.mend ? "a mend of " : ""}build ${origin.build}${origin.note ? ", assisted by a note" : ""}`;
    case "folder":
      return `the folder ${origin.name}`;
    case "change":
      return "a wish";
    case "calibration":
      return "reviews of mutants";
  }
}
