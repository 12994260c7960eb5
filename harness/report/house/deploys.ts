/** Finds the deploys and rollbacks in the records, and in the house machine's journal. */
import { join } from "node:path";
import { type HouseJournal, houseOf, type Release } from "../../deploy/machine/journal.ts";
import { houseFileOf, type StoredHouse } from "../../house-config/house-file.ts";
import type { HouseConfig } from "../../house-config/resolve.ts";
import type { Builds } from "../../ledger/builds.ts";
import { eventsOf } from "../../ledger/history.ts";
import { HEAD_FILE, type Ledger, LOG_FILE } from "../../ledger/ledger.ts";
import type { HouseOutline, PastDeploy } from "../../watch/history/history.ts";
import { type DamagedBuild, openCache, readEach } from "../records.ts";

export function outlineOf({ timezone, zones }: HouseConfig): HouseOutline {
  return { timezone, rooms: zones.map(({ name, label }) => ({ name, label })) };
}

/** The journal adds the last releases that another computer made, whose records are not here. Oldest first. */
export async function readDeploys(
  builds: Builds,
  journal: HouseJournal | undefined,
): Promise<{ deploys: PastDeploy[]; damaged: readonly DamagedBuild[] }> {
  const cache = openCache(builds, "deploys");
  const ids = builds.distinctIds();
  const { builds: recorded, damaged } = await readEach(builds, ids, (ledger) =>
    cache.get(ledger.id, [join(ledger.folder, LOG_FILE), join(ledger.folder, HEAD_FILE)], () => deploysIn(ledger)),
  );
  await cache.save(ids);
  const byRelease = new Map([...recorded.flat(), ...deploysOf(journal)].map((deploy) => [deploy.release, deploy]));
  return { deploys: [...byRelease.values()].sort((a, b) => a.atMs - b.atMs), damaged };
}

/** A release whose outcome was unknown at first is given twice, and the later one holds. */
async function deploysIn(ledger: Ledger): Promise<PastDeploy[]> {
  const entries = await ledger.entries();
  const deploys: PastDeploy[] = [];
  for (const { release, action, outcome, detail, approval, at } of eventsOf(entries, "deploy.finished")) {
    // The outcome may be written days later, by the command that settles the switch.
    const lastStep = eventsOf(entries, "deploy.stepped").findLast((step) => step.release === release);
    const given = eventsOf(entries, "approval.given").find(({ digest }) => digest === approval);
    const file = given && (await ledger.blobs.json<StoredHouse>(given.houseFile));
    const house = file ? outlineOf(houseFileOf(file, `the house config of release ${release}`).config) : null;
    const atMs = Date.parse(lastStep?.at ?? at);
    deploys.push({ release, action, outcome, atMs, build: ledger.id, reason: firstLine(detail), house });
  }
  return deploys;
}

function deploysOf({ previous, current, failed }: Partial<HouseJournal> = {}): PastDeploy[] {
  const deployOf = (release: Release, reason?: string): PastDeploy => ({
    release: release.id,
    action: release.action,
    outcome: reason === undefined ? "deployed" : "rolled-back",
    atMs: release.sinceMs,
    build: release.build,
    reason: firstLine(reason),
    house: outlineOf(houseOf(release).config),
  });
  const all = [
    previous && deployOf(previous),
    current && deployOf(current),
    failed && deployOf(failed.release, failed.reason),
  ];
  return all.filter((deploy) => deploy !== undefined);
}

/** The lines after the first quote the controller's output. */
function firstLine(reason: string | undefined): string | null {
  return reason?.split("\n")[0] ?? null;
}
