/** Creates and finds the records of changes, and the builds that belong to them. */
import { randomBytes } from "node:crypto";
import { UsageError } from "../errors.ts";
import type { Builds } from "../ledger/builds.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import { CHANGE_PREFIX, changeStateOf, isChange } from "../ledger/changes.ts";
import type { Setup } from "../ledger/events.ts";
import { creationOf } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { setupOf } from "../loop/builds.ts";
import type { LoopOptions } from "../loop/options.ts";
import { evidenceIn } from "../standing/evidence.ts";
import { type State, standingOf } from "../standing/standing.ts";

/** A source in one of these states has an accepted grade, and nothing that bars it. */
const ACCEPTED: readonly State[] = ["accepted", "soaked", "approved", "retired"];

export interface OpenRecord {
  readonly ledger: Ledger;
  readonly entries: readonly LedgerEntry[];
}

export interface NewChange {
  readonly wish: string;
  readonly base: string;
  readonly houseText: string;
}

export function createChange(builds: Builds, { wish, base, houseText }: NewChange, loop: LoopOptions): Promise<Ledger> {
  const id = `${CHANGE_PREFIX}${randomBytes(4).toString("hex")}`;
  return builds.create(
    async ({ blobs }) => ({
      episode: id,
      scripted: isScripted(loop),
      origin: { kind: "change", wish, base, house: await blobs.putJson(houseText) },
      setup: changeSetupOf(loop),
      capUsd: loop.limits.usd,
    }),
    id,
  );
}

export function changeSetupOf(loop: LoopOptions): Setup {
  const setup = setupOf(loop);
  return {
    ...setup,
    models: { author: loop.access.author?.model, checker: loop.access.checker?.model, ...setup.models },
  };
}

export function isScripted({ access }: Pick<LoopOptions, "access">): boolean {
  return Object.values(access).some(({ scripted }) => scripted);
}

/** Finds a change by its id, with or without the prefix, by the start of that, or as `latest`. */
export async function findChange(builds: Builds, name: string): Promise<Ledger> {
  const ids = builds.ids().filter((id) => id.startsWith(CHANGE_PREFIX));
  const changes = (await openAll(builds, ids)).filter(({ entries }) => isChange(entries));
  const start = name.startsWith(CHANGE_PREFIX) ? name : `${CHANGE_PREFIX}${name}`;
  const [found, ...more] =
    name === "latest" ? changes.slice(-1) : changes.filter(({ ledger }) => name !== "" && ledger.id.startsWith(start));
  if (found && more.length === 0) return found.ledger;
  if (found) throw new UsageError(`"${name}" is the start of several changes. \`harness list\` shows them.`);
  // A damaged record is not among `changes`, and says what is wrong with it here.
  if (ids.includes(start)) changeStateOf(await builds.open(start).entries());
  const which = name === "latest" ? "yet" : `"${name}"`;
  throw new UsageError(
    `There is no change ${which} in ${builds.folder}. \`harness list\` shows the changes and builds.`,
  );
}

/** The builds of a change, oldest first. They are found by their episode, so a kill cannot lose one. */
export async function buildsOf(builds: Builds, change: string): Promise<OpenRecord[]> {
  const all = await openAll(builds, builds.distinctIds());
  return all.filter(({ entries }) => creationOf(entries).episode === change && !isChange(entries));
}

/** The change that a build was made by, or for which it was found to be enough. */
export async function changesLeadingTo(builds: Builds, build: string): Promise<OpenRecord[]> {
  const ids = builds.ids().filter((id) => id.startsWith(CHANGE_PREFIX));
  const changes = (await openAll(builds, ids)).filter(({ entries }) => isChange(entries));
  return changes.filter(({ entries }) => changeStateOf(entries).finished?.build === build);
}

/** The deployed build, or else the latest accepted one, by the records alone. */
export async function startingBuild(builds: Builds): Promise<{ ledger: Ledger; isDeployed: boolean } | undefined> {
  const all = await openAll(builds, builds.distinctIds());
  const evidence = all.flatMap(({ ledger, entries }) => evidenceIn({ id: ledger.id, entries }));
  const states = all.map((record) => ({
    ...record,
    state: standingOf({ id: record.ledger.id, entries: record.entries }, { evidence }).state,
  }));
  const lastAt = ({ entries }: OpenRecord): string =>
    entries.findLast(({ type }) => type === "deploy.finished")?.at ?? "";
  const deployed = states.filter(({ state }) => state === "deployed").sort((a, b) => (lastAt(a) < lastAt(b) ? -1 : 1));
  const chosen = deployed.at(-1) ?? states.findLast(({ state }) => ACCEPTED.includes(state));
  return chosen && { ledger: chosen.ledger, isDeployed: deployed.length > 0 };
}

/** Oldest first. A damaged record is left out: `approve` refuses every build while there is one. */
async function openAll(builds: Builds, ids: readonly string[]): Promise<OpenRecord[]> {
  const records: OpenRecord[] = [];
  for (const ledger of ids.map((id) => builds.open(id))) {
    const { entries, damage } = await ledger.inspect();
    if (damage === undefined && entries.length > 0) records.push({ ledger, entries });
  }
  return records.sort((a, b) => (creationOf(a.entries).at < creationOf(b.entries).at ? -1 : 1));
}
