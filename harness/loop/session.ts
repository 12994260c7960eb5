import { type MeteredSession, meteredSession, SessionCutShort } from "../agents/metered-session.ts";
import { EnvironmentFault } from "../errors.ts";
import { Budget } from "../gateway/model/budget.ts";
import type { ChangeRole } from "../ledger/change-events.ts";
import type { Step } from "../ledger/events.ts";
import { eventsOf } from "../ledger/history.ts";
import type { LeftOut } from "../ledger/left-out.ts";
import { costLine, sessionsOf } from "../ledger/sessions.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { dollars, oneLine } from "../text.ts";
import { giveKit } from "./kit.ts";
import type { AgentRole, RunningBuild } from "./options.ts";
import { SourceSaver } from "./source-saver.ts";

/** A sandbox outlives its session's time limit by this much, so that the source can still be saved. */
const SPARE_MS = 10 * 60_000;

export interface SessionTask {
  readonly role: AgentRole | ChangeRole;
  readonly round: number;
  /** What the repository holds at the start. */
  readonly tree: Tree;
}

/** One conversation with a model, in a new sandbox that holds only the spec, the kit and the task's source. */
export interface AgentSession {
  readonly name: string;
  readonly sandbox: Sandbox;
  /** The transcript so far. */
  readonly steps: readonly Step[];
  /** Lets the model work until it stops. Throws a `SessionCutShort` if a limit stopped it, or it gave up. */
  say(prompt: string): Promise<void>;
  /** Stores the repository as this session's result, and returns what was left out of it. */
  saveSource(): Promise<readonly LeftOut[]>;
}

/** Runs `work` in a new session, which is recorded and cleaned up however it ends. */
export async function withSession<T>(
  build: RunningBuild,
  task: SessionTask,
  work: (session: AgentSession) => Promise<T>,
): Promise<T> {
  const { ledger, provider, image, sessionLimits: limits, progress } = build;
  const { role, round, tree } = task;
  const access = build.access[role] ?? build.access.builder;
  if (provider.kind === "local" && !access.scripted) {
    throw new Error("A live model's commands never run in a local sandbox.");
  }

  const earlier = eventsOf(await ledger.entries(), "session.started").filter((start) => start.role !== "reader");
  const name = `${earlier.length + 1}-${role}`;
  const budget = new Budget({
    name: `session ${name}`,
    capUsd: limits.usd,
    maxTurns: limits.turns,
    parent: build.budget,
  });
  const sandbox = await provider.open({ mode: "writable", image, lifetimeMs: limits.minutes * 60_000 + SPARE_MS });
  const timer = timeLimit(
    limits.minutes * 60_000,
    `session ${name} has reached its limit of ${limits.minutes} minutes`,
  );
  const saveFailed = new AbortController();
  const signal = AbortSignal.any([build.signal, sandbox.lost, timer.signal, saveFailed.signal]);
  const saver = new SourceSaver(ledger, name, sandbox, tree);

  function onStep(step: Step): void {
    const cost = access.scripted ? "scripted" : `${build.budget.spentText} of ${dollars(build.budget.capUsd)}`;
    progress.status(ledger.id, `${ledger.id}  ${name} (${cost}): ${describeStep(step)}`);
    if (role === "reviewer" || (step.kind !== "command" && step.kind !== "tool")) return;
    // Work that cannot be saved is not worth paying for, so a failed checkpoint ends the session.
    saver.checkpoint().catch((error: unknown) => saveFailed.abort(error));
  }

  async function converse(metered: MeteredSession): Promise<T> {
    const { endpoint, steps } = metered;
    const specDir = await seedRepository(sandbox, build.spec, tree);
    const aboutKit = await giveKit(build, role, sandbox);
    const network = await build.gateway.attach(sandbox, { source: name, record: (event) => ledger.note(event) });
    try {
      const conversation = await build.agent.start({
        sandbox,
        env: network.env,
        endpoint,
        system: build.prompts.fill("system", { specDir, workDir: sandbox.workDir }) + aboutKit,
        signal,
        onStep(step) {
          steps.push(step);
          onStep(step);
        },
      });
      return await work({
        name,
        sandbox,
        steps,
        async say(prompt) {
          // An earlier result must not outrank the checkpoints of the turns that follow.
          metered.left = undefined;
          const end = await conversation.say(prompt);
          if (end.kind !== "done") throw new SessionCutShort(end.kind, end.detail);
        },
        async saveSource() {
          const saved = await saver.save();
          metered.left = saved.tree;
          return saved.leftOut;
        },
      }).finally(() => conversation.close());
    } finally {
      await network.close();
    }
  }

  try {
    return await meteredSession(
      { ledger, session: name, role, round, tree: treeDigest(tree), access, budget, signal },
      converse,
    );
  } finally {
    timer.cancel();
    progress.status(ledger.id, undefined);
    await sandbox.close();
    const summary = sessionsOf(await ledger.entries()).find(({ session }) => session === name);
    if (summary) progress.line(`${ledger.id}  ${costLine(summary)}`);
  }
}

/** Puts the spec and the source in the sandbox, and returns the spec's folder. The git repository has no history. */
async function seedRepository(sandbox: Sandbox, spec: Tree, tree: Tree): Promise<string> {
  const specDir = sandbox.kind === "docker" ? "/spec" : `${sandbox.scratchDir}/spec`;
  await sandbox.put(spec, specDir);
  await sandbox.put(tree);
  const init = "git init -q && git config user.name agent && git config user.email agent@sandbox.invalid";
  const commit = "git add -A && git commit -q --allow-empty -m 'As found'";
  const script = tree.size > 0 ? `${init} && ${commit}` : init;
  const { exitCode, stderr } = await sandbox.exec(script, { timeoutMs: 120_000 });
  if (exitCode === 0) return specDir;
  throw new EnvironmentFault(`git could not make a repository in the sandbox: ${oneLine(stderr, 300)}`);
}

function describeStep(step: Step): string {
  if (step.kind === "prompt") return "reading its task";
  if (step.kind === "command") return `$ ${oneLine(step.command, 100)}`;
  return oneLine(step.kind === "tool" ? `${step.name} ${step.input}` : step.text, 100);
}

/** Returns a signal that aborts with a `SessionCutShort` after `ms`. */
export function timeLimit(ms: number, detail: string): { readonly signal: AbortSignal; cancel(): void } {
  const controller = new AbortController();
  const expire = (): void => controller.abort(new SessionCutShort("limit", detail));
  const timer = setTimeout(expire, Math.max(0, ms));
  if (ms <= 0) expire();
  return { signal: controller.signal, cancel: () => clearTimeout(timer) };
}
