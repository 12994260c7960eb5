import type { Config } from "../config.ts";
import type { Concealed } from "../gateway/preflight.ts";
import type { Suite } from "../grade/suite.ts";
import { packKit } from "../loop/kit.ts";
import { type LoopOptions, prepareLoop } from "../loop/options.ts";
import type { Context, Sandboxes } from "./context.ts";

/** Every file of checks imports this. */
export const CHECKS_MARK = "heating-harness/checks";

interface Choices extends Pick<LoopOptions, "agent" | "access" | "reader"> {
  readonly sandboxes: Sandboxes;
  readonly config: Pick<Config, "limits" | "loop">;
  readonly suite: Suite;
  readonly maxCostUsd?: number | undefined;
}

/** Hands the loop its spec. Of the checks it gets only names, which preflight must not find in a sandbox. */
export async function loopOptions(context: Context, choices: Choices): Promise<LoopOptions> {
  const { sandboxes, config, suite, maxCostUsd = config.limits.build.usd, ...models } = choices;
  const [provider, gateway, kit] = await Promise.all([
    sandboxes.provider(),
    sandboxes.gateway(),
    config.loop.kit ? packKit(suite.features.map(({ declaration }) => declaration)) : undefined,
  ]);
  return prepareLoop({
    ...models,
    provider,
    gateway,
    spec: suite.spec,
    clauses: suite.clauses,
    features: suite.features.map(({ name, digest }) => ({ name, digest })),
    kit,
    limits: { ...config.limits.build, usd: maxCostUsd },
    sessionLimits: config.limits.session,
    rounds: config.loop.rounds,
    reviews: config.loop.reviews,
    concealed: concealed(context, suite),
    progress: context.progress,
    signal: context.signal,
  });
}

export function concealed({ secrets }: Context, { checks, features }: Suite): Concealed {
  // A short id, such as "start", could be in any file.
  const all = [...checks, ...features.flatMap((feature) => feature.checks)];
  const distinctive = all.map(({ id }) => id).filter((id) => id.length >= 16);
  return { secrets: secrets.values, hidden: [CHECKS_MARK, ...distinctive] };
}
