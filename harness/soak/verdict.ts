import { BuildFault, messageOf } from "../errors.ts";
import type { Breach } from "../judge/invariants.ts";
import type { RoomFigures, SoakOutcome } from "../ledger/house-events.ts";
import { hogsCpu, isExcused, type Stall } from "../testbed/stalls.ts";
import { FINISHED, type TestbedResult } from "../testbed/testbed.ts";
import { firstLasting, type TimedViolation } from "./conformance.ts";
import type { Comfort } from "./excluded-periods.ts";
import { NotOnline } from "./shared-clock.ts";

/**
 * A room is clearly worse off above the reference's degree-hours times `factor`, plus `degreeHours`, plus `degrees` for each hour.
 * The last covers a sleeping sensor's steps of 0.5 °C, which can hold equal controllers apart for days.
 */
const WORSE = { factor: 1.25, degreeHours: 1.5, degrees: 0.2 };
/** A room counts as never heated if it was heated for under this share of the reference's time, where that was at least `hours`. */
const UNHEATED = { share: 0.1, hours: 0.2 };
/** With more than this share of the time lost to stalls, comfort cannot be compared. */
const COMPARABLE_SHARE = 0.1;
/** With up to this share of the time lost, a controller that wants to heat still gets to. */
const HEATABLE_SHARE = 0.5;

const EXCESSES = {
  degreeHoursCold: "too cold",
  degreeHoursWarm: "too warm",
  degreeHoursFloor: "above its floor's limit",
} as const;

type JudgedRoom = RoomFigures & Comfort;

export interface SoakFigures {
  readonly rooms: readonly RoomFigures[];
  /** For each room, without the excluded periods. */
  readonly compared: readonly Comfort[];
}

export interface SoakObservations {
  readonly build: SoakFigures & TestbedResult;
  readonly reference: SoakFigures & TestbedResult;
  /** What the spec model found in the build. */
  readonly violations: readonly TimedViolation[];
  /** Simulated. */
  readonly hours: number;
}

interface SoakVerdict {
  readonly outcome: SoakOutcome;
  readonly reason: string;
  /** Those that no stall explains. */
  readonly breaches: string[];
  readonly onlyComfort?: true;
}

/** The comfort of the `uncompared` rooms decides nothing. Their floors, the invariants and the spec model still do. */
export function verdictOf(observed: SoakObservations, uncompared: readonly string[] = []): SoakVerdict {
  const { build, reference, violations, hours } = observed;
  // A build that takes the machine for itself may have caused the stalls, so none of them counts for it.
  const hogging = hogsCpu(build.load.cpu, reference.load.cpu);
  const stalls = hogging ? [] : [...build.load.stalls, ...reference.load.stalls];
  const share = hogging ? 0 : lostShare(observed);
  const breaches = unexcused(build.breaches, stalls);
  const failed = (reason: string): SoakVerdict => ({ outcome: "failed", reason, breaches });
  const undecided = (reason: string): SoakVerdict => ({ outcome: "undecided", reason, breaches });
  const { cause } = build;

  if (breaches[0]) return failed(`A safety invariant was broken. ${breaches[0]}`);
  if (cause instanceof BuildFault) return failed(cause.message);
  if (cause !== FINISHED && !(cause instanceof NotOnline)) return undecided(messageOf(cause));
  if (hogging && reference.cause instanceof NotOnline) {
    return failed("The controller used so much of the processor that the reference could not run beside it.");
  }
  if (reference.cause !== FINISHED) {
    return undecided(`The reference did not last, so nothing can be compared. ${messageOf(reference.cause)}`);
  }
  if (cause instanceof NotOnline) {
    if (!isExcused(cause, stalls)) return failed(cause.message);
    return undecided(`${cause.message} The machine was starved meanwhile. Soak again when it is idle.`);
  }

  const judged = ({ rooms, compared }: SoakFigures, index: number) =>
    ({ ...rooms[index], ...compared[index] }) as JudgedRoom;
  const all = build.rooms.map((_, index) => [judged(build, index), judged(reference, index)] as const);
  const pairs = all.filter(([{ room }]) => !uncompared.includes(room));
  const [unheated] = pairs.flatMap((pair) => whyUnheated(...pair) ?? []);
  const violated = firstLasting(violations, stalls);
  const [hotFloor] = all.flatMap((pair) => whyWorse(...pair, hours, "degreeHoursFloor") ?? []);
  const differed = (reason: string): SoakVerdict =>
    violated || hotFloor ? failed(reason) : { ...failed(reason), onlyComfort: true };
  if (unheated && share <= HEATABLE_SHARE) return differed(unheated);
  if (violated) return failed(violated);
  if (share > COMPARABLE_SHARE) {
    return undecided(
      `The machine stood still for ${Math.round(share * 100)} % of the soak. Try again when it is idle.`,
    );
  }
  if (hotFloor) return failed(hotFloor);
  const [worse] = pairs.flatMap(
    (pair) => whyWorse(...pair, hours, "degreeHoursCold") ?? whyWorse(...pair, hours, "degreeHoursWarm") ?? [],
  );
  if (worse) return differed(worse);
  const excused = build.breaches[0]?.text ?? firstLasting(violations, []);
  if (excused) return undecided(`A stall of the machine may explain this, so soak again: ${excused}`);
  if (reference.rooms.every(({ hoursHeating }) => hoursHeating < UNHEATED.hours)) {
    return undecided("Even the reference hardly heated, so this soak shows nothing. Give it more --days.");
  }
  if (pairs.length === 0 && build.rooms.every(({ hoursHeating }) => hoursHeating === 0)) {
    return undecided("The build never heated, so this soak shows nothing. Give it more --days, or check its keys.");
  }
  return { outcome: "passed", reason: passedText(build.rooms, uncompared), breaches };
}

function passedText(rooms: readonly RoomFigures[], uncompared: readonly string[]): string {
  if (uncompared.length === 0)
    return "No invariant was broken, and no room was clearly worse off than with the reference.";
  const labels = rooms.filter(({ room }) => uncompared.includes(room)).map(({ room, label }) => label ?? room);
  const which =
    labels.length === rooms.length ? "No room's comfort was" : `The comfort of ${labels.join(", ")} was not`;
  return `No invariant was broken. ${which} judged, because a feature of this project has no reference to compare it with.`;
}

/** The share of the soak's time that was lost to stalls, in the testbed that lost most. */
export function lostShare({ build, reference }: SoakObservations): number {
  return Math.max(build.load.lostShare, reference.load.lostShare);
}

/** Returns the text of each breach that no stall excuses, once. */
export function unexcused(breaches: readonly Breach[], stalls: readonly Stall[]): string[] {
  return [...new Set(breaches.filter((breach) => !isExcused(breach, stalls)).map(({ text }) => text))];
}

function whyUnheated(ours: RoomFigures, theirs: RoomFigures): string | undefined {
  if (theirs.hoursHeating < UNHEATED.hours || ours.hoursHeating >= UNHEATED.share * theirs.hoursHeating)
    return undefined;
  return `${ours.label ?? ours.room} was heated for ${ours.hoursHeating} h, against the reference's ${theirs.hoursHeating} h.`;
}

function whyWorse(ours: JudgedRoom, theirs: JudgedRoom, hours: number, key: keyof Comfort): string | undefined {
  const [own, referenced] = [ours[key] ?? 0, theirs[key] ?? 0];
  const limit = WORSE.factor * referenced + WORSE.degreeHours + WORSE.degrees * hours;
  if (own <= limit) return undefined;
  return `${ours.label ?? ours.room} was ${own} degree-hours ${EXCESSES[key]} in the hours compared, against the reference's ${referenced}. The limit is ${limit.toFixed(2)}.`;
}
