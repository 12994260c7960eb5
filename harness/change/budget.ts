/** One cap covers a change's own sessions and all of its builds. */
import { Budget } from "../gateway/model/budget.ts";
import type { Builds } from "../ledger/builds.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import { changeStateOf } from "../ledger/changes.ts";
import { callsOf, creationOf, eventsOf, totalUsd } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { buildsOf } from "./records.ts";

/** The change's own record, and then its builds'. */
export async function recordsOf(builds: Builds, change: Ledger): Promise<(readonly LedgerEntry[])[]> {
  return [await change.entries(), ...(await buildsOf(builds, change.id)).map(({ entries }) => entries)];
}

/** The calls of the README reader for the earlier build while the change was open. They are in that build's record. */
export async function readingsOf(builds: Builds, change: Ledger): Promise<LedgerEntry[]> {
  const own = await change.entries();
  const { base, finished } = changeStateOf(own);
  const { entries } = await builds.open(base).inspect();
  const sessions = eventsOf(entries, "session.started")
    .filter(({ role, at }) => role === "reader" && at >= creationOf(own).at && at <= (finished?.at ?? at))
    .map(({ session }) => session);
  return entries.filter((entry) => "session" in entry && sessions.some((session) => session === entry.session));
}

export async function budgetOf(builds: Builds, change: Ledger, capUsd: number): Promise<Budget> {
  const records = [...(await recordsOf(builds, change)), await readingsOf(builds, change)];
  const calls = records.flatMap((entries) => callsOf(entries));
  const estimated = calls.some((call) => call.estimated);
  return new Budget({ name: "the change", capUsd, spentUsd: totalUsd(calls), estimated });
}
