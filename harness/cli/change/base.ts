/** The build that a change starts from, unless the person names one. */
import { changesLeadingTo, startingBuild } from "../../change/records.ts";
import type { Builds } from "../../ledger/builds.ts";
import { changeStateOf } from "../../ledger/changes.ts";
import { gradedFeatures, isAmong } from "../../ledger/features.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { readSummaries } from "../../report/records.ts";
import { standingOf } from "../../standing/standing.ts";

export interface ChosenBase {
  readonly ledger: Ledger;
  readonly why: string;
}

/**
 * `needed` are the house's features. A finished change edits the house before its build is deployed. That build is then
 * preferred to one that lacks a feature, which a builder would otherwise be paid for again.
 */
export async function chooseBase(builds: Builds, needed: readonly string[]): Promise<ChosenBase | undefined> {
  const found = await startingBuild(builds);
  if (found === undefined) return undefined;
  const usual = { ledger: found.ledger, why: `the ${found.isDeployed ? "deployed" : "latest accepted"} build` };
  if (isAmong(needed, gradedFeatures(await found.ledger.entries()))) return usual;

  const { evidence } = await readSummaries(builds);
  let latest: { readonly ledger: Ledger; readonly at: string } | undefined;
  for (const ledger of builds.distinctIds().map((id) => builds.open(id))) {
    const { entries, damage } = await ledger.inspect();
    if (damage !== undefined || entries.length === 0 || !isAmong(needed, gradedFeatures(entries))) continue;
    if (standingOf({ id: ledger.id, entries }, { evidence }).blockers.length > 0) continue;
    for (const change of await changesLeadingTo(builds, ledger.id)) {
      const at = changeStateOf(change.entries).finished?.at ?? "";
      if (at > (latest?.at ?? "")) latest = { ledger, at };
    }
  }
  const why = `which an earlier change ended with, as ${usual.why} lacks a feature of your house`;
  return latest ? { ledger: latest.ledger, why } : usual;
}
