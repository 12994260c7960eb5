import type { HouseConfig, ZoneConfig } from "../../house-config/resolve.ts";
import type { Incident } from "../entries.ts";

/** Something that is wrong at one moment, or that may be. Whatever has no condition is known to be well. */
export interface Condition extends Pick<Incident, "kind" | "subject"> {
  /** What is wrong, and why. It is `undefined` while nobody can tell, which neither begins nor ends an incident. */
  readonly text: string | undefined;
  /** When it began, if that could only be seen later. */
  readonly sinceMs?: number;
  /** It has waited out a time of its own, and does not wait for `alertAfter` as well. */
  readonly isOverdue?: boolean;
  /** The keys of conditions that follow from this one. They are not judged while it lasts. */
  readonly explains?: readonly string[];
  /** The keys of conditions that its text tells of. They get no incident of their own, and keep this one open. */
  readonly includes?: readonly string[];
}

/** How far the listening goes. Silence proves something only up to the last thing that was heard. */
export interface Hearing {
  /** When the last gap ended. */
  readonly sinceMs: number;
  readonly untilMs: number;
  /** Whether the broker was away in that gap, so that everything else has to connect again too. */
  readonly followsOutage: boolean;
}

/** The longest that a controller may wait for a reply. */
export const RPC_TIMEOUT_MS = 2000;

export function keyOf({ kind, subject }: Pick<Incident, "kind" | "subject">): string {
  return `${kind}:${subject}`;
}

/** The keys of all the conditions that an incident has told of. */
export function keysOf(incident: Incident): string[] {
  return [keyOf(incident), ...(incident.covers ?? [])];
}

/** The keys of all that follows when these rooms get no heat. */
export function lackOfHeatIn(zones: readonly ZoneConfig[]): string[] {
  return zones.flatMap(({ name }) => [`no-heat:${name}`, `cold-room:${name}`, `room-fault:${name}:max_on`]);
}

/** The keys of all that follows when this room gets too much heat. */
export function excessOfHeatIn({ name, floor }: ZoneConfig): string[] {
  return [`too-hot:${name}`, ...(floor ? [`too-hot:${name}:floor`] : [])];
}

export function roomsOnBoiler({ zones }: HouseConfig): ZoneConfig[] {
  return zones.filter(({ isDirect }) => !isDirect);
}

/** Says who is left cold without the boiler, to end a sentence. */
export function boilerEffect(house: HouseConfig): string {
  const rooms = roomsOnBoiler(house);
  return rooms.length < house.zones.length ? `${labelsOf(rooms)} cannot get heat` : "no room can get heat";
}

const LIST = new Intl.ListFormat("en-GB");

export function labelsOf(zones: readonly ZoneConfig[]): string {
  return listed(zones.map(({ label }) => label));
}

export function listed(words: readonly string[]): string {
  return LIST.format(new Set(words));
}
