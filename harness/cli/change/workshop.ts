/** The models, sandboxes and cap of one run of `harness change`. None is touched until a step needs it. */
import type { Agent } from "../../agents/agent.ts";
import { agentNamed } from "../../agents/index.ts";
import { budgetOf } from "../../change/budget.ts";
import type { Project, RunningChange } from "../../change/options.ts";
import { changeSetupOf, isScripted } from "../../change/records.ts";
import type { Config } from "../../config.ts";
import { UsageError } from "../../errors.ts";
import { loadSuite, type Suite } from "../../grade/suite.ts";
import { lazy } from "../../lazy.ts";
import { changeStateOf } from "../../ledger/changes.ts";
import { capOf, creationOf, eventsOf } from "../../ledger/history.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { harnessStamp } from "../../ledger/stamp.ts";
import { endKilledSessions } from "../../loop/builds.ts";
import { requireIsolation } from "../../loop/isolation.ts";
import type { LoopOptions } from "../../loop/options.ts";
import type { Context } from "../context.ts";
import { loopOptions } from "../loop-options.ts";

export interface WorkshopChoices {
  readonly config: Config;
  readonly capUsd: number;
  /** The soak's length, and when it begins if that is not the usual time. */
  readonly soak: { readonly days: number; readonly start?: string };
  /** They take the place of those in `harness.yaml`. */
  readonly agent?: Agent | undefined;
  readonly access?: LoopOptions["access"] | undefined;
}

export class Workshop {
  readonly context: Context;
  readonly choices: WorkshopChoices;
  readonly project: Project;
  #isProbed = false;

  constructor(context: Context, choices: WorkshopChoices) {
    this.context = context;
    this.choices = choices;
    this.project = { ...choices.config, dir: context.dir };
  }

  /** Every role's key and price is looked up at once, so that a missing one shows before anything is spent. */
  readonly access: () => Promise<LoopOptions["access"]> = lazy(
    async () =>
      this.choices.access ?? {
        author: await this.context.access("author"),
        checker: await this.context.access("checker"),
        builder: await this.context.access("builder"),
        reviewer: await this.context.access("reviewer"),
        fixer: await this.context.access("fixer"),
      },
  );

  /** The loop's options with the core's spec. */
  readonly coreLoop: () => Promise<LoopOptions> = lazy(async () => this.loop(await loadSuite(this.project)));

  async loop(suite: Suite): Promise<LoopOptions> {
    const { context, choices } = this;
    const { config, capUsd: maxCostUsd, agent = agentNamed(config.agent) } = choices;
    const [access, reader] = [await this.access(), await context.reader()];
    return loopOptions(context, { sandboxes: context.docker, config, suite, agent, access, reader, maxCostUsd });
  }

  /** Records a new cap, so that it holds for later runs even if this one pays for nothing. It needs the change's lock. */
  async keepCap(ledger: Ledger): Promise<void> {
    const entries = await ledger.entries();
    const { capUsd } = this.choices;
    const { setup } = eventsOf(entries, "build.resumed").at(-1) ?? creationOf(entries);
    if (setup === undefined || capUsd === capOf(entries) || changeStateOf(entries).finished) return;
    await ledger.append({ type: "build.resumed", harness: harnessStamp(), setup, capUsd });
  }

  /** Call it before any step that may be paid for, with the change's lock. It records a new cap or setup. */
  async resume(ledger: Ledger): Promise<void> {
    const loop = await this.coreLoop();
    const entries = await ledger.entries();
    const created = creationOf(entries);
    if (isScripted(loop) !== created.scripted) {
      throw new UsageError(`${ledger.id} cannot be partly scripted and partly live. Start a new change.`);
    }
    await endKilledSessions(ledger);
    const [setup, capUsd] = [changeSetupOf(loop), loop.limits.usd];
    const last = entries.findLast((entry) => entry.type === "build.resumed") ?? created;
    if (capUsd === capOf(entries) && JSON.stringify(setup) === JSON.stringify(last.setup)) return;
    await ledger.append({ type: "build.resumed", harness: harnessStamp(), setup, capUsd });
  }

  /** Makes ready for the author or the checker. Throws a `Refusal` if the sandbox is not isolated. */
  async running(ledger: Ledger, signal: AbortSignal): Promise<RunningChange> {
    await this.resume(ledger);
    const budget = await budgetOf(this.context.builds, ledger, this.choices.capUsd);
    const change = { ...(await this.coreLoop()), project: this.project, ledger, budget, signal };
    if (!this.#isProbed) await requireIsolation(change);
    this.#isProbed = true;
    return change;
  }
}
