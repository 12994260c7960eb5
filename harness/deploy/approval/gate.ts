/** Reads the records, asks `standingOf` whether a build may go on, and records every refusal. */
import { existsSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { Refusal, UsageError } from "../../errors.ts";
import { type HouseFile, houseFileOf, type StoredHouse } from "../../house-config/house-file.ts";
import { wiringDigest } from "../../house-config/wiring.ts";
import type { Builds } from "../../ledger/builds.ts";
import type { LedgerEntry } from "../../ledger/chain.ts";
import { DamagedRecord } from "../../ledger/damage.ts";
import type { Digest } from "../../ledger/events.ts";
import { eventsOf } from "../../ledger/history.ts";
import type { HouseRefused } from "../../ledger/house-events.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { Tree } from "../../ledger/tree.ts";
import type { ApprovalBasis, PresentChecks, TargetHouse } from "../../standing/approval.ts";
import { type Evidence, evidenceIn } from "../../standing/evidence.ts";
import { type Standing, standingOf } from "../../standing/standing.ts";
import { isSealed } from "./seal.ts";

const NO_HOUSE =
  "There is no house.yaml. Run `harness house discover` first, since only a soak of your own house counts.";

export type Action = HouseRefused["action"];

export interface Admitted extends ApprovalBasis {
  readonly ledger: Ledger;
  readonly entries: readonly LedgerEntry[];
  /** The source, checked against its digest. */
  readonly tree: Tree;
  readonly standing: Standing;
}

/**
 * Throws a `Refusal`, and records it, unless the build may take this step in this house. `checks` lets a refusal say
 * whether a new grade would help. With it, a grade from before the last edit of an own feature does not count.
 */
export async function admit(
  action: Action,
  builds: Builds,
  ledger: Ledger,
  houseFile: HouseFile | undefined,
  checks?: PresentChecks,
): Promise<Admitted> {
  const entries = await ledger.entries();
  const house = houseFile && (await targetHouse(houseFile, ledger, entries, checks));
  const others = await readOthers(builds, ledger.id);
  const standing = standingOf({ id: ledger.id, entries }, { ...others, house, checks, isSealed });
  const decision = action === "approve" ? standing.approve : standing.deploy;
  if (!decision.ok) {
    const needsHouse = house === undefined && standing.blockers.length === 0;
    return refuse(ledger, { action, reasons: needsHouse ? [NO_HOUSE, ...decision.reasons] : decision.reasons });
  }
  try {
    return { ...decision, ledger, entries, standing, tree: await ledger.blobs.tree(decision.binding.tree) };
  } catch (error) {
    if (!(error instanceof DamagedRecord)) throw error;
    const reason = `Its stored source was altered: ${error.message} Restore that file from a backup.`;
    return refuse(ledger, { action, reasons: [reason] });
  }
}

async function readOthers(builds: Builds, own: string): Promise<{ evidence: Evidence[]; damaged: string[] }> {
  const evidence: Evidence[] = [];
  const damaged: string[] = [];
  for (const id of builds.ids().filter((other) => other !== own)) {
    try {
      evidence.push(...evidenceIn({ id, entries: await builds.open(id).entries() }));
    } catch (error) {
      if (!(error instanceof DamagedRecord)) throw error;
      damaged.push(id);
    }
  }
  return { evidence, damaged };
}

/** A soak that does not record its wiring may still be of a config that an approval stores, whose wiring can be read. */
async function targetHouse(
  house: HouseFile,
  ledger: Ledger,
  entries: readonly LedgerEntry[],
  checks: PresentChecks | undefined,
): Promise<TargetHouse> {
  const wiring = wiringDigest(house);
  const soaked = eventsOf(entries, "soak.finished").flatMap((soak) => (soak.wiring ? [] : soak.house));
  const earlierConfigs: Digest[] = [];
  for (const { binding, houseFile } of eventsOf(entries, "approval.given")) {
    if (binding.house === house.digest || !soaked.includes(binding.house)) continue;
    try {
      const earlier = houseFileOf(await ledger.blobs.json<StoredHouse>(houseFile), "the approved house config");
      if (wiringDigest(earlier) === wiring) earlierConfigs.push(earlier.digest);
    } catch (error) {
      // A config that cannot be read shows nothing of its wiring, so its soak does not count.
      if (!(error instanceof DamagedRecord || error instanceof UsageError)) throw error;
    }
  }
  const features = house.config.features.map(
    (name) => checks?.features?.find((each) => each.name === name) ?? { name },
  );
  return { digest: house.digest, wiring, earlierConfigs, features };
}

/** Records a refusal, and throws it. */
export async function refuse(ledger: Ledger, refusal: Omit<HouseRefused, "type">): Promise<never> {
  await ledger.append({ type: "house.refused", ...refusal });
  const what = { approve: "approve", deploy: "deploy", rollback: "roll back to" }[refusal.action];
  throw new Refusal([`✗ Refused to ${what} ${ledger.id}.`, ...refusal.reasons].join("\n").replaceAll("\n", "\n  "));
}

/** Refuses a project folder inside the build's source, whose writer could have made up its settings and records. */
export function refuseOwnFolder(build: string, projectDir: string): void {
  if (!existsSync(build) || !existsSync(projectDir)) return;
  if (relative(realpathSync(build), realpathSync(projectDir)).split(sep)[0] === "..") return;
  throw new Refusal(
    `✗ ${projectDir} lies within the build's source, so its settings and records may be the build's own work.\n` +
      "  Keep harness.yaml and builds/ in a folder of their own, and name it with --dir.",
  );
}
