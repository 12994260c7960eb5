/** One cap covers a change's own sessions and all of its builds. */
import { Budget } from "../gateway/model/budget.ts";
import type { Builds } from "../ledger/builds.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import { callsOf, totalUsd } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { buildsOf } from "./records.ts";

/** The change's own record, and then its builds'. */
export async function recordsOf(builds: Builds, change: Ledger): Promise<(readonly LedgerEntry[])[]> {
  return [await change.entries(), ...(await buildsOf(builds, change.id)).map(({ entries }) => entries)];
}

export async function budgetOf(builds: Builds, change: Ledger, capUsd: number): Promise<Budget> {
  const calls = (await recordsOf(builds, change)).flatMap((entries) => callsOf(entries));
  const estimated = calls.some((call) => call.estimated);
  return new Budget({ name: "the change", capUsd, spentUsd: totalUsd(calls), estimated });
}
