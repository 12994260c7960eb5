import { outcomeOf } from "../agents/metered-session.ts";
import { messageOf, Refusal, UsageError } from "../errors.ts";
import { Budget } from "../gateway/model/budget.ts";
import type { Finding, LoopEnding } from "../ledger/events.ts";
import { callsOf, creationOf, currentTree, eventsOf, totalUsd } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { briefOf } from "../ledger/mend-brief.ts";
import { sessionsOf } from "../ledger/sessions.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import { sum } from "../lists.ts";
import { oneLine } from "../text.ts";
import { requireIsolation } from "./isolation.ts";
import { clausesToReview, failuresText } from "./mending.ts";
import { nextStep } from "./next-step.ts";
import type { LoopOptions, RunningBuild } from "./options.ts";
import { runOwnTests } from "./own-tests.ts";
import { findingsText } from "./prompts.ts";
import { mustsOf, review } from "./review.ts";
import type { Review } from "./review-audit.ts";
import { timeLimit } from "./session.ts";
import { joinFindings } from "./severity.ts";
import { writeSource } from "./write-source.ts";

/** Continues a build from wherever its ledger stands, and records how the loop ends. */
export async function runLoop(ledger: Ledger, options: LoopOptions): Promise<LoopEnding> {
  const { limits } = options;
  const before = await ledger.entries();
  const calls = callsOf(before);
  const usedSeconds = sum(sessionsOf(before), ({ seconds }) => seconds);
  const remainingMs = (limits.minutes * 60 - usedSeconds) * 1000;
  const timer = timeLimit(remainingMs, `the build has reached its limit of ${limits.minutes} minutes`);
  const budget = new Budget({
    name: "the build",
    capUsd: limits.usd,
    spentUsd: totalUsd(calls),
    estimated: calls.some(({ estimated }) => estimated),
    maxTurns: limits.turns,
    turnsTaken: calls.length,
  });
  const build = { ...options, ledger, budget, signal: AbortSignal.any([options.signal, timer.signal]) };
  try {
    await requireIsolation(build);
    const ending = await takeSteps(build);
    await ledger.append({ type: "loop.finished", ending });
    return ending;
  } catch (error) {
    const ending = error instanceof Refusal ? "refused" : outcomeOf(error);
    await ledger.append({ type: "loop.finished", ending, detail: messageOf(error) });
    if (error instanceof UsageError) throw error;
    return ending;
  } finally {
    timer.cancel();
  }
}

async function takeSteps(build: RunningBuild): Promise<LoopEnding> {
  const { ledger, prompts } = build;
  for (;;) {
    const entries = await ledger.entries();
    const step = nextStep(entries, build.rounds);
    if (step.kind === "end") return step.ending;
    build.signal.throwIfAborted();
    const digest = currentTree(entries);
    const tree: Tree = digest === undefined ? new Map() : await ledger.blobs.tree(digest);
    if (step.kind === "build") {
      await writeSource(build, { role: "builder", round: 0, tree }, await builderPrompt(build, tree));
    } else if (step.kind === "review") {
      await reviewRound(build, tree, step.round);
    } else {
      const prompt = prompts.fill("fixer", { findings: findingsText(step.findings) });
      await writeSource(build, { role: "fixer", round: step.round, tree }, prompt);
    }
  }
}

async function builderPrompt({ prompts, ledger }: RunningBuild, tree: Tree): Promise<string> {
  const { origin } = creationOf(await ledger.entries());
  const task =
    origin.kind === "from" && origin.mend
      ? prompts.fill("mender", { failures: failuresText(prompts, origin.mend) })
      : prompts.fill(tree.size === 0 ? "builder" : "builder-continue", {});
  if (origin.kind !== "from" || origin.note === undefined) return task;
  return `${task}\n${prompts.fill("note", { note: await ledger.blobs.json<string>(origin.note) })}`;
}

async function reviewRound(build: RunningBuild, tree: Tree, round: number): Promise<void> {
  const { ledger, progress } = build;
  progress.status(ledger.id, `${ledger.id}  Installing the build and running its own tests`);
  const own = await runOwnTests(build, tree).finally(() => progress.status(ledger.id, undefined));

  const finished = eventsOf(await ledger.entries(), "review.finished");
  const reviews: Review[] = finished.filter((earlier) => earlier.round === round);
  while (reviews.length < build.reviews) reviews.push(await review(build, tree, round));
  const asked = clausesToReview(build, briefOf(await ledger.entries()));
  const findings = joinFindings(own, reviews, mustsOf(build.clauses), asked);
  await ledger.append({ type: "round.reviewed", round, tree: treeDigest(tree), findings });
  progress.line(roundText(ledger.id, round, findings));
}

function roundText(id: string, round: number, findings: readonly Finding[]): string {
  const having = (severity: string): Finding[] => findings.filter((finding) => finding.severity === severity);
  const counts = ["high", "medium", "low"].map((severity) => `${having(severity).length} ${severity}`).join(", ");
  const highs = having("high").map(
    ({ clauses, title }) => `  ✗ ${oneLine([clauses.join(", "), title].filter(Boolean).join(": "), 140)}`,
  );
  return [`${id}  Review ${round}: ${counts}`, ...highs].join("\n");
}
