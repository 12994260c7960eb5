import { SessionCutShort } from "../agents/metered-session.ts";
import { BuildFault } from "../errors.ts";
import type { ReviewFinished } from "../ledger/events.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import type { Clause } from "../spec/clauses.ts";
import { prepareReview } from "./mending.ts";
import type { RunningBuild } from "./options.ts";
import { auditReview, REVIEW_FILE, type ReviewAudit } from "./review-audit.ts";
import { type AgentSession, withSession } from "./session.ts";
import { untestedMusts } from "./severity.ts";

const MAX_UNSOUND = 3;
const MAX_PROBLEMS_TOLD = 40;

export function mustsOf(clauses: readonly Clause[]): string[] {
  return clauses.filter(({ level }) => level === "MUST").map(({ id }) => id);
}

/** Runs one reviewer's session on a copy of the source. Returns a review that has passed its audit, or throws. */
export function review(build: RunningBuild, tree: Tree, round: number): Promise<ReviewFinished> {
  const { prompts, clauses } = build;
  const clauseIds = clauses.map(({ id }) => id);
  return withSession(build, { role: "reviewer", round, tree }, async (session) => {
    const reviewFile = `${session.sandbox.scratchDir}/${REVIEW_FILE}`;
    const { text: scope, clauseIds: asked } = await prepareReview(build, tree, session.sandbox);
    await session.say(prompts.fill("reviewer", { scope, reviewFile, clauseIds: asked.join(", ") }));
    let unsound = 0;
    let toldOfUntested = false;
    for (let sentBack = 0; ; sentBack++) {
      const sendBack = (problems: readonly string[]): Promise<void> =>
        session.say(prompts.fill("review-sent-back", { reviewFile, problems: bulletList(problems) }));
      const audit = await readReview(session, reviewFile, clauseIds, asked);
      if (audit.kind === "unsound") {
        if (++unsound > MAX_UNSOUND) {
          const detail = `The review was sent back ${sentBack} times, and is still unsound. ${audit.problems[0]}`;
          throw new SessionCutShort("gave-up", detail);
        }
        await sendBack(audit.problems);
        continue;
      }
      // An untested MUST gets one more chance here, where it costs less than a round would.
      const untested = untestedMusts([audit.review], mustsOf(clauses)).filter((id) => asked.includes(id));
      if (untested.length > 0 && !toldOfUntested) {
        toldOfUntested = true;
        await sendBack([`These MUST clauses are untested: ${untested.join(", ")}. Test them if there is any way.`]);
        continue;
      }
      const event = {
        type: "review.finished",
        session: session.name,
        round,
        tree: treeDigest(tree),
        ...audit.review,
        sentBack,
      } as const;
      await build.ledger.append(event);
      return event;
    }
  }).catch((error: unknown) => {
    // A reviewer that breaks its sandbox has harmed only its own copy, so the build is not at fault.
    throw error instanceof BuildFault ? new SessionCutShort("gave-up", error.message) : error;
  });
}

async function readReview(
  { sandbox, steps }: AgentSession,
  reviewFile: string,
  clauseIds: readonly string[],
  asked: readonly string[],
): Promise<ReviewAudit> {
  try {
    const written = await sandbox.readFile(reviewFile);
    return written
      ? auditReview(written.toString(), clauseIds, steps, asked)
      : { kind: "unsound", problems: ["There is no such file."] };
  } catch (error) {
    if (error instanceof BuildFault && !sandbox.lost.aborted) return { kind: "unsound", problems: [error.message] };
    throw error;
  }
}

export function bulletList(problems: readonly string[]): string {
  const more = problems.length - MAX_PROBLEMS_TOLD;
  return [...problems.slice(0, MAX_PROBLEMS_TOLD), ...(more > 0 ? [`And ${more} more like these.`] : [])]
    .map((problem) => `- ${problem}`)
    .join("\n");
}
