import type { Agent } from "../agents/agent.ts";
import type { Attachment, Gateway } from "../gateway/gateway.ts";
import type { Budget } from "../gateway/model/budget.ts";
import type { ModelAccess } from "../gateway/model/config.ts";
import type { Concealed } from "../gateway/preflight.ts";
import type { ChangeRole } from "../ledger/change-events.ts";
import type { FeatureId } from "../ledger/events.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Tree } from "../ledger/tree.ts";
import type { Progress } from "../progress.ts";
import type { Image, SandboxProvider } from "../sandbox/sandbox.ts";
import type { Clause } from "../spec/clauses.ts";
import { Prompts } from "./prompts.ts";

export type AgentRole = "builder" | "reviewer" | "fixer";

interface Limits {
  readonly usd: number;
  readonly minutes: number;
  readonly turns: number;
}

/** Everything that builds are made with. It holds no checks, so that none can reach a model. */
export interface LoopOptions {
  readonly provider: SandboxProvider;
  readonly gateway: Gateway;
  readonly agent: Agent;
  readonly image: Image;
  readonly spec: Tree;
  readonly clauses: readonly Clause[];
  /** Those whose clauses are in `spec`. */
  readonly features?: readonly FeatureId[];
  /** The files of the kit, if builders, reviewers and fixers get it. */
  readonly kit?: Tree | undefined;
  readonly prompts: Prompts;
  readonly access: Readonly<Record<AgentRole, ModelAccess> & Partial<Record<ChangeRole, ModelAccess>>>;
  /** The model that reads READMEs, if one is configured. */
  readonly reader?: ModelAccess | undefined;
  /** The limits of a whole build, including the parts before it was resumed. */
  readonly limits: Limits;
  readonly sessionLimits: Limits;
  /** The most rounds of review and fix. */
  readonly rounds: number;
  /** The number of independent reviews in each round. */
  readonly reviews: number;
  readonly concealed: Concealed;
  readonly progress: Progress;
  readonly signal: AbortSignal;
}

/** One build in progress: its options, the record that its sessions write to, and the budget that pays for them. */
export interface RunningBuild extends LoopOptions {
  readonly ledger: Ledger;
  readonly budget: Budget;
}

/** Adds the prompts and the agent's image to the options. The image is made the first time that an agent is used. */
export async function prepareLoop(options: Omit<LoopOptions, "image" | "prompts">): Promise<LoopOptions> {
  const { agent, provider, gateway, progress, signal } = options;
  const attachments: Attachment[] = [];
  try {
    const image = await agent.prepare?.({
      provider,
      signal,
      onProgress: (message) => progress.line(message),
      async connect(sandbox) {
        // These requests are not recorded: no build exists yet, and no model has chosen them.
        const attachment = await gateway.attach(sandbox, { source: "install", record: () => {} });
        attachments.push(attachment);
        return attachment.env;
      },
    });
    return { ...options, image: image ?? provider.toolchain, prompts: new Prompts() };
  } finally {
    await Promise.all(attachments.map((attachment) => attachment.close()));
  }
}
