/** Starting and resuming a build. */
import { join } from "node:path";
import { EnvironmentFault, Refusal, UsageError } from "../errors.ts";
import type { Builds } from "../ledger/builds.ts";
import { digestOf } from "../ledger/digest.ts";
import type { LoopEnding, Origin, Setup } from "../ledger/events.ts";
import { creationOf, currentTree, endingOf, leftOutOf } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { isLoss, leftOutText } from "../ledger/left-out.ts";
import { STALE_MS, tryLock } from "../ledger/lock.ts";
import type { MendBrief } from "../ledger/mend-brief.ts";
import { sessionsOf } from "../ledger/sessions.ts";
import { harnessStamp } from "../ledger/stamp.ts";
import { isResumable } from "../ledger/state.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import { runLoop } from "./loop.ts";
import type { LoopOptions } from "./options.ts";

export interface BuildStart {
  /** The default is named after the setup, so that builds which were made alike share an episode. */
  readonly episode?: string | undefined;
  readonly from?: StartingSource | undefined;
  readonly series?: string | undefined;
}

export interface StartingSource {
  readonly build: string;
  readonly tree: Tree;
  readonly note?: string | undefined;
  readonly mend?: MendBrief | undefined;
}

export interface FinishedBuild {
  readonly ledger: Ledger;
  readonly ending: LoopEnding;
}

export function setupOf(options: LoopOptions): Setup {
  const { agent, access, reader, provider, image, spec, prompts, features, kit } = options;
  return {
    agent: agent.name,
    models: {
      builder: access.builder.model,
      reviewer: access.reviewer.model,
      fixer: access.fixer.model,
      reader: reader?.model,
    },
    sandbox: provider.kind,
    image: image.id,
    spec: treeDigest(spec),
    prompts: prompts.digest,
    ...(features?.length && { features }),
    ...(kit && { kit: treeDigest(kit) }),
  };
}

function isScripted({ access }: LoopOptions): boolean {
  return Object.values(access).some(({ scripted }) => scripted);
}

export async function startBuild(builds: Builds, start: BuildStart, options: LoopOptions): Promise<FinishedBuild> {
  const { episode, from, series } = start;
  const setup = setupOf(options);
  const named = episode ?? `${setup.models.builder}-${digestOf(JSON.stringify([setup, harnessStamp()])).slice(0, 6)}`;
  const ledger = await builds.create(async ({ blobs }) => {
    const note = from?.note === undefined ? undefined : await blobs.putJson(from.note);
    const origin: Origin = from
      ? { kind: "from", build: from.build, tree: await blobs.putTree(from.tree), note, mend: from.mend }
      : { kind: "scratch" };
    return { episode: named, scripted: isScripted(options), origin, setup, capUsd: options.limits.usd, series };
  });
  options.progress.line(`${ledger.id}  ${from?.mend ? `Mend of ${from.build}` : "New build"} in episode ${named}`);
  return { ledger, ending: await withBuildLock(ledger, options, (signal) => runLoop(ledger, { ...options, signal })) };
}

/** Continues a build. Finished sessions are not repeated, and one that was cut short starts again from its saved source. */
export function resumeBuild(ledger: Ledger, options: LoopOptions): Promise<LoopEnding> {
  return withBuildLock(ledger, options, async (signal) => {
    const entries = await ledger.entries();
    const { id, setup: original, origin, scripted } = creationOf(entries);
    if (origin.kind === "change") throw new UsageError(`${id} is a change. Use \`harness change --resume ${id}\`.`);
    if (original === undefined || origin.kind === "calibration") {
      throw new UsageError(`${id} was not made by \`harness build\`, so there is nothing to resume. Use --from ${id}.`);
    }
    const ending = endingOf(entries)?.ending;
    if (ending !== undefined && !isResumable(ending)) return ending;
    const setup = setupOf(options);
    if (setup.spec !== original.spec)
      throw new UsageError(`The spec has changed since ${id} began. Use --from ${id} to follow it.`);
    if (isScripted(options) !== scripted)
      throw new UsageError(`${id} cannot be partly scripted and partly live. Use --from ${id}.`);

    await endKilledSessions(ledger);
    const losses = leftOutOf(entries, currentTree(entries)).filter(isLoss);
    if (losses.length > 0) options.progress.line(`! ${id}  It resumes without:\n${leftOutText(losses)}`);
    await ledger.append({ type: "build.resumed", harness: harnessStamp(), setup, capUsd: options.limits.usd });
    return runLoop(ledger, { ...options, signal });
  });
}

/** Records the end of each session that a killed process left open. Call it with the build's lock. */
export async function endKilledSessions(ledger: Ledger): Promise<void> {
  for (const { session, role, outcome, seconds } of sessionsOf(await ledger.entries())) {
    if (outcome !== "unfinished" || role === "reader") continue;
    await ledger.append({
      type: "session.finished",
      session,
      outcome: "interrupted",
      detail: "The harness was killed, or could not write its record.",
      seconds,
    });
  }
}

/** Runs `work` as the build's only loop, since two would each spend the whole cap. It waits out a killed process's lock. */
export async function withBuildLock<T>(
  ledger: Ledger,
  { progress, signal }: Pick<LoopOptions, "progress" | "signal">,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const taken = new AbortController();
  const release = await tryLock(join(ledger.folder, "loop"), {
    waitMs: STALE_MS + 3000,
    signal,
    onWait: () => progress.line(`${ledger.id}  Waiting to see whether another process still runs this build`),
    onLost() {
      const reason = new EnvironmentFault(`Another process took ${ledger.id} over while this one was suspended.`);
      // What this process would still record is older than the other's work, and must not replace it.
      ledger.close(reason);
      taken.abort(reason);
    },
  });
  if (!release) throw new Refusal(`Another process is at work on ${ledger.id}.`);
  return work(AbortSignal.any([signal, taken.signal])).finally(release);
}
