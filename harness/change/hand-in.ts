/** Has the author or the checker work until its files hold. */
import { SessionCutShort } from "../agents/metered-session.ts";
import { BuildFault, EnvironmentFault, Interrupted, messageOf, Refusal } from "../errors.ts";
import type { ChangeRole } from "../ledger/change-events.ts";
import { workSoFar } from "../ledger/changes.ts";
import type { Tree } from "../ledger/tree.ts";
import { bulletList } from "../loop/review.ts";
import { type AgentSession, withSession } from "../loop/session.ts";
import { oneLine, plural } from "../text.ts";
import { offerCheck } from "./check-command.ts";
import type { RunningChange } from "./options.ts";
import { prompt } from "./prompts.ts";
import { Unsound } from "./unsound.ts";

const MAX_SENT_BACK = 3;
const MAX_PROBLEM_CHARACTERS = 3000;

export interface Assignment<T> {
  readonly role: ChangeRole;
  /** The number of the event that set this task. Work from before it was for another. */
  readonly afterSeq: number;
  /** What the repository holds at first. */
  readonly tree: Tree;
  prompt(checkCommand: string): string;
  /** Throws an `Unsound` unless the files hold. For the model's own check, `isFinal` is false, and it may do less. */
  examine(tree: Tree, isFinal: boolean): Promise<T>;
}

type Judged<T> = { readonly result: T } | { readonly problems: readonly string[] };

/**
 * Goes on from whatever the record holds. Files that were handed in are judged before any model is called, and a
 * session that was cut short is followed by one that starts from its last saved turn.
 */
export async function handIn<T>(change: RunningChange, assignment: Assignment<T>): Promise<T> {
  const { ledger } = change;
  const { role, afterSeq } = assignment;
  const work = workSoFar(await ledger.entries(), role, afterSeq);
  const tree = work.tree === undefined ? assignment.tree : await ledger.blobs.tree(work.tree);
  const earlier = work.isHandedIn ? await judgeAgain(change, assignment, tree) : work;
  if ("result" in earlier) return earlier.result;

  const addenda = [
    work.tree !== undefined && prompt("continue", {}),
    earlier.problems.length > 0 && sentBack(earlier.problems),
  ].filter((text) => text !== false);
  return withSession(change, { role, round: 0, tree }, (session) =>
    converse(change, assignment, session, addenda),
  ).catch((error: unknown) => {
    // A session that breaks its sandbox has harmed no build, and another can go on from its last saved turn.
    throw error instanceof BuildFault ? new SessionCutShort("gave-up", error.message) : error;
  });
}

async function converse<T>(
  change: RunningChange,
  assignment: Assignment<T>,
  session: AgentSession,
  addenda: readonly string[],
): Promise<T> {
  const { ledger } = change;
  const { role } = assignment;
  const check = await offerCheck(session.sandbox, (tree) => assignment.examine(tree, false));
  let next = [assignment.prompt(check.command), ...addenda].join("\n");
  for (let times = 0; ; times++) {
    await session.say(next).catch(async (error: unknown) => {
      // If this fails too, the last checkpoint stands.
      await session.saveSource().catch(() => {});
      throw error;
    });
    await session.saveSource();
    const { tree } = await session.sandbox.take();
    await ledger.append({ type: "change.handed-in", role, tree: await ledger.blobs.putTree(tree) });
    await check.idle();
    const judged = await judge(change, assignment, tree);
    if ("result" in judged) return judged.result;
    if (times === MAX_SENT_BACK) {
      const detail = `The ${role}'s files were sent back ${times} times, and still do not hold:\n${bulletList(judged.problems)}`;
      throw new SessionCutShort("gave-up", detail);
    }
    next = sentBack(judged.problems);
  }
}

/**
 * An error that is no `Unsound` stops the change the first time, since its cause may be the person's to mend. If it comes
 * on a resume, the files are sent back with it, or else they would stop every later resume too.
 */
function judgeAgain<T>(change: RunningChange, assignment: Assignment<T>, tree: Tree): Promise<Judged<T>> {
  const examine = (): Promise<T> =>
    assignment.examine(tree, true).catch((error: unknown) => {
      if (error instanceof Unsound || change.signal.aborted || !mayComeOfFiles(error)) throw error;
      throw new Unsound([`The harness could not examine your files: ${messageOf(error)}`]);
    });
  return judge(change, { ...assignment, examine }, tree);
}

function mayComeOfFiles(error: unknown): boolean {
  return ![EnvironmentFault, Interrupted, SessionCutShort, BuildFault, Refusal].some((kind) => error instanceof kind);
}

async function judge<T>(
  { ledger, progress }: RunningChange,
  assignment: Assignment<T>,
  tree: Tree,
): Promise<Judged<T>> {
  const { role } = assignment;
  try {
    return { result: await assignment.examine(tree, true) };
  } catch (error) {
    if (!(error instanceof Unsound)) throw error;
    const problems = error.problems.map((problem) => problem.slice(0, MAX_PROBLEM_CHARACTERS));
    await ledger.append({ type: "change.sent-back", role, problems });
    const first = oneLine(problems[0] ?? "", 160);
    progress.line(`${ledger.id}  Sent back to the ${role} with ${plural(problems.length, "problem")}: ${first}`);
    return { problems };
  }
}

function sentBack(problems: readonly string[]): string {
  return prompt("sent-back", { problems: bulletList(problems) });
}
