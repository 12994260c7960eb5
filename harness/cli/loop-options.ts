import type { Agent } from "../agents/agent.ts";
import type { Config } from "../config.ts";
import type { ModelAccess } from "../gateway/model/config.ts";
import type { Suite } from "../grade/suite.ts";
import type { Concealed } from "../loop/cage.ts";
import type { LoopOptions } from "../loop/loop.ts";
import { setUpWorkshop } from "../loop/set-up.ts";
import type { Workshop } from "../loop/workshop.ts";
import type { Cage, Context } from "./context.ts";

/** Every file of checks imports this. */
export const CHECKS_MARK = "heating-harness/checks";

interface Choices {
  readonly cage: Cage;
  readonly config: Pick<Config, "limits" | "loop">;
  readonly suite: Suite;
  readonly agent: Agent;
  readonly access: Workshop["access"];
  readonly reader?: ModelAccess | undefined;
  readonly maxCostUsd?: number | undefined;
}

/** Hands the loop its spec. Of the checks it gets only names, which preflight must not find in a sandbox. */
export async function loopOptions(context: Context, choices: Choices): Promise<LoopOptions> {
  const { cage, config, suite, agent, access, reader, maxCostUsd = config.limits.build.usd } = choices;
  const { progress, signal } = context;
  const [provider, gateway] = await Promise.all([cage.provider(), cage.gateway()]);
  const { spec, clauses } = suite;
  const parts = { provider, gateway, agent, spec, clauses, access, sessionLimits: config.limits.session, progress };
  return {
    workshop: await setUpWorkshop(parts, signal),
    reader,
    limits: { ...config.limits.build, usd: maxCostUsd },
    rounds: config.loop.rounds,
    reviews: config.loop.reviews,
    concealed: concealed(context, suite),
    signal,
  };
}

export function concealed({ secrets }: Context, { checks }: Suite): Concealed {
  // A short id, such as "start", could be in any file.
  const distinctive = checks.map(({ id }) => id).filter((id) => id.length >= 16);
  return { secrets: secrets.values, hidden: [CHECKS_MARK, ...distinctive] };
}
