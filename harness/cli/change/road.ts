/** Takes a change as far as it can go: to a draft that waits for the person, or to the approval sheet. */
import { setMaxListeners } from "node:events";
import { SessionCutShort } from "../../agents/metered-session.ts";
import { author } from "../../change/author.ts";
import { writeChecks } from "../../change/checker.ts";
import type { Draft } from "../../change/draft.ts";
import { keepAuthorsDraft, presentDraft } from "../../change/draft-folder.ts";
import { changedHouse } from "../../change/install.ts";
import { EnvironmentFault, Interrupted, messageOf, Refusal, UsageError } from "../../errors.ts";
import type { ChangeAgreed } from "../../ledger/change-events.ts";
import { type ChangeState, changeStateOf } from "../../ledger/changes.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { treeDigest } from "../../ledger/tree.ts";
import { withBuildLock } from "../../loop/builds.ts";
import { type BuildEnding, buildAndSoak } from "./build-and-soak.ts";
import type { Workshop } from "./workshop.ts";

export type Reply = { readonly agrees: ChangeAgreed["by"] } | { readonly answer: string } | undefined;

export interface Person {
  /** What the command line said of the draft that the person has seen. */
  readonly agree?: string | undefined;
  readonly answer?: string | undefined;
  /** Shows a draft and waits. Without a reply, the change stops there. */
  ask?: ((state: ChangeState, draft: Draft) => Promise<Reply>) | undefined;
}

export type RoadEnding =
  /** The draft is refused, objected to, or not agreed. `wasShown` is set if the person has just read it. */
  | { readonly kind: "draft"; readonly draft: Draft; readonly wasShown: boolean }
  | { readonly kind: "stopped"; readonly error: Error }
  | BuildEnding;

/** Every step is recorded before the next begins, so a later call goes on where this one ended, even after a kill. */
export function travel(workshop: Workshop, ledger: Ledger, person: Person): Promise<RoadEnding> {
  const { context } = workshop;
  return withBuildLock(ledger, context, async (signal) => {
    setMaxListeners(0, signal); // Every run of a check listens to it.
    await workshop.keepCap(ledger);
    await takeReply(workshop, ledger, person);
    try {
      return await takeSteps(workshop, ledger, person, signal);
    } catch (thrown) {
      const error = context.signal.aborted ? context.signal.reason : thrown;
      const canGoOn = [SessionCutShort, Interrupted, EnvironmentFault].some((kind) => error instanceof kind);
      if (canGoOn) return { kind: "stopped", error };
      if (!(error instanceof UsageError)) throw error;
      throw new UsageError(`${messageOf(error)}\nThe change is kept. To go on: harness change --resume ${ledger.id}`);
    }
  });
}

async function takeReply({ project }: Workshop, ledger: Ledger, { agree, answer }: Person): Promise<void> {
  if (agree === undefined && answer === undefined) return;
  const { id, draft: recorded, answers, awaitsAuthor, finished } = changeStateOf(await ledger.entries());
  if (finished && answer !== undefined) throw new UsageError(`${id} is finished. Make a new wish to change more.`);
  if (finished) return;
  if (recorded === undefined || (awaitsAuthor && answer === undefined)) {
    throw new UsageError(`The author of ${id} has not finished. First run \`harness change --resume ${id}\`.`);
  }
  if (answer !== undefined) {
    // The same command, given again after a kill, must not start the author's work anew.
    if (awaitsAuthor && answers.at(-1) === answer) return;
    if (!awaitsAuthor) await presentDraft(ledger, project);
    return ledger.append({ type: "change.answered", answer });
  }
  const draft = await presentDraft(ledger, project);
  if (draft.proposal.outcome === "refused")
    throw new Refusal("✗ The wish was refused, so there is nothing to agree to.");
  if (agree !== treeDigest(draft.files)) {
    const advice = `\`harness change --resume ${id}\` shows it.`;
    throw new Refusal(`✗ Nothing is agreed: --agree is not the digest of the draft as it now stands. ${advice}`);
  }
  if (changeStateOf(await ledger.entries()).isAgreed) return;
  await ledger.append({ type: "change.agreed", tree: agree, by: "digest" });
}

async function takeSteps(workshop: Workshop, ledger: Ledger, person: Person, signal: AbortSignal): Promise<RoadEnding> {
  const { project, context } = workshop;
  const stateNow = async (): Promise<ChangeState> => changeStateOf(await ledger.entries());
  for (;;) {
    signal.throwIfAborted();
    const { finished, awaitsAuthor } = await stateNow();
    if (finished) return { kind: "finished", build: finished.build };
    if (awaitsAuthor) await keepAuthorsDraft(ledger, project, await author(await workshop.running(ledger, signal)));

    const draft = await presentDraft(ledger, project);
    const state = await stateNow();
    if (!state.isAgreed) {
      const ask = draft.proposal.outcome === "refused" ? undefined : person.ask;
      const reply = await ask?.(state, draft);
      if (reply === undefined) return { kind: "draft", draft, wasShown: ask !== undefined };
      await ledger.append(
        "answer" in reply
          ? { type: "change.answered", answer: reply.answer }
          : { type: "change.agreed", tree: treeDigest(draft.files), by: reply.agrees },
      );
      // The draft is read again, in case the person edited it while they were being asked.
      continue;
    }

    const { features } = changedHouse(project, ledger.id, draft).config;
    if (draft.feature === undefined || state.proof) return buildAndSoak(workshop, ledger, draft);
    context.say("\nWriting the checks, and proving them");
    const change = await workshop.running(ledger, signal);
    const base = await context.builds.find(state.base);
    await writeChecks(change, { feature: draft.feature, features, base });
  }
}
