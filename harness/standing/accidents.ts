/** Recognises failures in a record that were not the source's doing. Records are never rewritten, so they stay there. */
import type { LedgerEntry } from "../ledger/chain.ts";
import { isAmong } from "../ledger/features.ts";
import { type EntryOf, eventsOf, gradesOf } from "../ledger/history.ts";
import type { SoakFinished } from "../ledger/house-events.ts";
import { hasRedaction } from "../recipe/recipe.ts";

/** How version 0.1.0 worded a controller that did not come up. A password may have been redacted from the other words. */
const DID_NOT_START = /^The \S+ (was not online \d+ s after its start|ended by itself, with exit code [1-9])/;

/** A grade that read the README ran the true commands. One that reused a model's stored reading ran the blanked ones. */
export function ranRedactedCommands(
  { grade, at }: EntryOf<"grade.finished">,
  entries: readonly LedgerEntry[],
): boolean {
  if (!hasRedaction(grade.recipe)) return false;
  const [startMs, endMs] = [Date.parse(at) - grade.seconds * 1000, Date.parse(at)];
  // The grade's own clock stopped a little before its event was stamped.
  const isDuringGrade = (ms: number): boolean => ms >= startMs - 1000 && ms <= endMs;
  return !eventsOf(entries, "recipe.read").some(
    (read) => read.tree === grade.tree && isDuringGrade(Date.parse(read.at)),
  );
}

/** Why a failed soak is no evidence against its source, or `undefined` if it is evidence. */
export function soakAccident(soak: EntryOf<"soak.finished">, entries: readonly LedgerEntry[]): string | undefined {
  if (mayBeOfReference(soak) && eventsOf(entries, "soak.finished").some((later) => makesUpFor(later, soak))) {
    return "only differed from the reference, and one with another version of your features has passed since";
  }
  if (ranGivenCommands(soak, entries)) return "ran commands from a file (--recipe)";
  const controllerRan = soak.breaches.length > 0 || soak.rooms.some(({ hoursHeating }) => hoursHeating > 0);
  if (controllerRan) return undefined;
  if (hasRedaction(soak.recipe)) return "ran commands from which a password had been blanked";
  if (soak.rooms.length === 0 && (soak.recipe === undefined || /\binstall\b/i.test(soak.reason))) {
    return "ended before the build was installed";
  }
  // A soak that records the wiring also ran Validate first, and measured the machine's load during start-up.
  if (soak.wiring === undefined && DID_NOT_START.test(soak.reason)) {
    return "failed at start-up, which a busy machine or a refused house config may have caused";
  }
  return undefined;
}

/** The reference of an own feature may be mistaken, or be of a version that the house gives up. */
export function mayBeOfReference({ onlyComfort, ownReference }: SoakFinished): boolean {
  return onlyComfort === true && ownReference !== undefined;
}

/** Whether a later soak passed against another reference, and tried no less. */
function makesUpFor(later: EntryOf<"soak.finished">, failed: EntryOf<"soak.finished">): boolean {
  const roomsOf = ({ rooms }: SoakFinished): string[] => rooms.map(({ room }) => room);
  return (
    later.seq > failed.seq &&
    later.outcome === "passed" &&
    later.tree === failed.tree &&
    later.ownReference !== undefined &&
    later.ownReference !== failed.ownReference &&
    later.days >= failed.days &&
    isAmong(failed.features, later.features ?? []) &&
    isAmong(roomsOf(failed), roomsOf(later))
  );
}

/** A soak takes its commands from a grade, and version 0.1.0 took those of the last `grade --recipe`, typos and all. */
function ranGivenCommands({ tree, recipe }: SoakFinished, entries: readonly LedgerEntry[]): boolean {
  const alike = gradesOf(entries).filter(
    (grade) =>
      grade.tree === tree && grade.recipe?.install === recipe?.install && grade.recipe?.start === recipe?.start,
  );
  return alike.length > 0 && alike.every(({ recipeGiven }) => recipeGiven);
}
