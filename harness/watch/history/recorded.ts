/** Joins the scanned files of a recording into what happened in the house. */
import { appendInterval, type Interval } from "../../judge/entries.ts";
import { inOrder } from "./intervals.ts";
import { isUnbroken, type RoomValues, type ScannedEvent, type ScannedIncident } from "./scan.ts";

/** Watched time in which the controller was online, and said the same of a room. */
export interface RoomSpan extends Interval, RoomValues {}

export interface PastIncident extends ScannedIncident {
  /** `null` while it is open. */
  readonly endedMs: number | null;
}

export interface RecordedHouse {
  readonly watched: readonly Interval[];
  readonly rooms: ReadonlyMap<string, readonly RoomSpan[]>;
  readonly incidents: readonly PastIncident[];
}

type EventOf<Kind extends ScannedEvent["kind"]> = Extract<ScannedEvent, { kind: Kind }>;

/** `presentRooms` are the names in the house config that is in force now. */
export function recordedHouseOf(events: readonly ScannedEvent[], presentRooms: readonly string[]): RecordedHouse {
  const watched: Interval[] = [];
  const rooms = new RoomTracker(events, presentRooms);
  /** The end of the time that is being watched, or `undefined` in a gap. */
  let untilMs: number | undefined;
  for (const event of events) {
    if (event.kind === "availability") rooms.takeAvailability(event);
    if (event.kind === "room") rooms.takeRoom(event);
    if (event.kind === "gap") {
      rooms.forget(untilMs);
      untilMs = undefined;
    }
    if (event.kind === "watched") {
      if (untilMs !== undefined && isUnbroken(untilMs, event.atMs)) {
        appendInterval(watched, { fromMs: untilMs, toMs: event.atMs });
      } else if (untilMs !== undefined) rooms.forget(untilMs);
      appendInterval(watched, { fromMs: event.atMs, toMs: event.untilMs });
      untilMs = event.untilMs;
    }
  }
  rooms.forget(untilMs);
  return {
    watched: inOrder(watched),
    rooms: new Map([...rooms.spans].map(([name, spans]) => [name, inOrder(spans)])),
    incidents: incidentsOf(events),
  };
}

interface HeldState {
  readonly base: string;
  readonly values: RoomValues;
  sinceMs: number;
  /** Whether it was heard from the controller since that was last offline. */
  isLive: boolean;
}

/**
 * Follows the rooms' state topics. The broker keeps the last state of a room that a release has removed, and hands it
 * to every new watcher. So a state that was not heard live counts only if the room still exists.
 */
class RoomTracker {
  readonly spans = new Map<string, RoomSpan[]>();
  readonly #held = new Map<string, HeldState>();
  readonly #isOnline = new Map<string, boolean>();
  /** The rooms that the controller left out when it last connected. It must publish all that it has (I5). */
  readonly #leftOut = new Set<string>();
  /** The last moment at which each room is known to exist. */
  readonly #existsUntilMs = new Map<string, number>();

  constructor(events: readonly ScannedEvent[], presentRooms: readonly string[]) {
    for (const event of events) {
      if (event.kind === "room" && event.arrival === "live" && event.values)
        this.#existsUntilMs.set(event.room, event.atMs);
    }
    for (const room of presentRooms) this.#existsUntilMs.set(room, Number.POSITIVE_INFINITY);
  }

  takeAvailability({ atMs, base, arrival, isOnline }: EventOf<"availability">): void {
    if (arrival === "carried" && this.#isOnline.has(base)) return;
    for (const [room, state] of this.#held) {
      if (state.base !== base) continue;
      this.#closeSpan(room, atMs);
      if (!isOnline) state.isLive = false;
      if (isOnline && arrival === "live" && !state.isLive) {
        this.#held.delete(room);
        this.#leftOut.add(room);
      }
    }
    this.#isOnline.set(base, isOnline);
  }

  takeRoom({ atMs, base, arrival, room, values }: EventOf<"room">): void {
    const isLive = arrival === "live";
    if (arrival === "carried" && this.#held.has(room)) return;
    if (!isLive && (this.#leftOut.has(room) || atMs > (this.#existsUntilMs.get(room) ?? -1))) return;
    if (values === null && this.#held.get(room)?.base !== base) return;
    this.#closeSpan(room, atMs);
    this.#held.delete(room);
    if (values === null) return;
    this.#held.set(room, { base, values, sinceMs: atMs, isLive });
    this.#leftOut.delete(room);
    // After a gap within one connection, the broker does not repeat the availability.
    if (isLive && !this.#isOnline.has(base)) this.#isOnline.set(base, true);
  }

  /** Ends every span where the watching ended, since anything may change in a gap. */
  forget(watchedUntilMs: number | undefined): void {
    if (watchedUntilMs !== undefined) for (const room of this.#held.keys()) this.#closeSpan(room, watchedUntilMs);
    this.#held.clear();
    this.#isOnline.clear();
  }

  #closeSpan(room: string, toMs: number): void {
    const state = this.#held.get(room);
    if (state === undefined || toMs <= state.sinceMs) return;
    if (this.#isOnline.get(state.base)) {
      const { celsius, target, heating } = state.values;
      const span = { fromMs: state.sinceMs, toMs, celsius, target, heating };
      if (!this.spans.get(room)?.push(span)) this.spans.set(room, [span]);
    }
    state.sinceMs = toMs;
  }
}

/** An incident lasts until it is resolved. If that entry was lost, it ends with the first file that no longer has it. */
function incidentsOf(events: readonly ScannedEvent[]): PastIncident[] {
  const incidents = new Map<string, PastIncident>();
  const open = (incident: ScannedIncident): void => {
    incidents.set(incident.id, { ...(incidents.get(incident.id) ?? incident), endedMs: null });
  };
  const end = (incident: PastIncident | undefined, atMs: number): void => {
    if (incident) incidents.set(incident.id, { ...incident, endedMs: Math.max(atMs, incident.atMs) });
  };
  for (const event of events) {
    if (event.kind === "incident") open(event.incident);
    if (event.kind === "resolved") end(incidents.get(event.id), event.atMs);
    if (event.kind === "open") {
      for (const incident of incidents.values()) if (incident.endedMs === null) end(incident, event.atMs);
      event.incidents.forEach(open);
    }
  }
  return [...incidents.values()].sort((a, b) => a.atMs - b.atMs);
}
